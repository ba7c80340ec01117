import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { advance, allHear, connect, finish } from "./client.js";

const pictures = process.argv.slice(4).map((file) => readFileSync(file));
const everyone = [];
const members = [];
for (const [n, team] of [..."AAABBB"].entries()) {
  const client = await connect("/sketch");
  everyone.push(client);
  members.push({ name: `P${n}`, team, sequence: (n % 3) + 1 });
  await client.hears("SUBMITNAME");
  await client.send("SUBMITNAME", `P${n}`);
  await client.hears("NAMEACCEPTED", "SUBMITTEAM");
  await client.send("SUBMITTEAM", team);
  await client.hears("GAMEFRAME");
  await allHear(everyone, ["TEAMVIEW", n + 1, members]);
}
const teams = { A: everyone.slice(0, 3), B: everyone.slice(3) };

async function getWord(team) {
  [team.word] = await team[0].one("GIVEWORD");
  await team[0].hears("SEND", "START");
}

async function begin() {
  for (const [n, client] of everyone.entries()) {
    await client.hears(["TEAMVIEW", 6, members], "ALLIN", ["SEQUENCE", members[n].sequence]);
    assert.equal((await client.one("GIVECATEGORY"))[1], members[n].team);
  }
  advance(3);
  await getWord(teams.A);
  await getWord(teams.B);
  assert.notEqual(teams.A.word, teams.B.word);
}

async function relay(letter, answer, verdict) {
  const team = teams[letter];
  for (const [place, png] of pictures.entries()) {
    await team[place].send("send");
    await team[place].hears(`${letter}CANVAS`);
    await team[place].send(`${letter}CANVAS`, png.length, png);
    const [count, received] = await team[place + 1].one(`${letter}RECEIVE`);
    assert.ok(count === png.length && png.equals(Buffer.from(received)));
    await team[place + 1].hears(...(place ? [`${letter}ANSWERSHEET`] : ["SEND", "START"]));
  }
  await team[2].send(`${letter}answer`, answer);
  await allHear(team, verdict);
  await allHear(everyone, ["SCORE", 0, 1]);
  await getWord(team);
}

await begin();
await relay("B", teams.B.word.toUpperCase(), "ANSWERCORRECT");
await relay("A", "no idea", ["ANSWERWRONG", teams.A.word]);
advance(100);
await allHear(everyone, ["OUT", { A: 0, B: 1, winner: "B" }], "RESTART");
for (const client of everyone) await client.send("RESTART", "YES");

await begin();
advance(100);
await allHear(everyone, ["OUT", { A: 0, B: 0, winner: null }], "RESTART");
await everyone[0].send("NO");
await allHear(everyone, "NORESTART");
await finish(everyone[0]);
