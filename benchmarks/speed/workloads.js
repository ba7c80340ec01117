// What a party does, the same on every server. Each is measured, and then checked on every phone.
import { deepEqual, equal, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { choose } from "./cards.js";
import { seeded, shuffled } from "./chance.js";
import { until } from "./fleet.js";
import { UNO_SEATS } from "./parties.js";
import { cpuMicroseconds } from "./processes.js";
import { deliver, silence } from "./taps.js";

const PACK = new URL("../../server/gamenight/games/quiz/questions/en.json", import.meta.url);
const KNOWN = 0.5;
/** Colyseus sends patches on a timer, so a move must meet that timer at any point. */
const PATCH_MS = 50;
const QUIET_MS = { move: 10, crowd: 80 };

async function measure(party, moves, delivery) {
  const before = cpuMicroseconds(party.pid);
  const delivered = await deliver(party.phones, delivery);
  return { ...delivered, cpu: (cpuMicroseconds(party.pid) - before) / moves };
}

/** Has each phone act at a time of its own, and returns when the last one began to. */
async function inTurn(phones, seconds, seed, act) {
  const random = seeded(seed);
  const times = phones.map(() => random() * seconds * 1000).sort((a, b) => a - b);
  const began = performance.now();
  let last;
  for (const [index, phone] of phones.entries()) {
    const wait = began + times[index] - performance.now();
    if (wait > 0) await sleep(wait);
    last = performance.now();
    act(phone);
  }
  return last;
}

async function untilAll({ phones }, has) {
  if (!(await until(() => phones.every(has), 60))) throw new Error("A phone was left behind.");
  await silence(phones, QUIET_MS.move);
}

/** All see one table, each seat has as many cards as it shows, and the bench has none. */
function checkUno({ phones }) {
  const seen = phones.map((phone) => phone.uno());
  const table = ({ match, top, turn, counts }) => ({ match, top, turn, counts });
  for (const each of seen) {
    deepEqual(table(each), table(seen[0]));
    equal(each.hand.length, each.seat ? each.counts[each.seat - 1] : 0);
  }
  equal(new Set(seen.map(({ seat }) => seat).filter(Boolean)).size, UNO_SEATS);
}

export async function startMatch(party) {
  await party.start();
  await untilAll(party, (phone) => phone.uno().match && !phone.uno().over);
}

export async function endMatch(party) {
  if (party.phones[0].uno().over) return;
  await party.end();
  party.matches += 1;
  await untilAll(party, (phone) => phone.uno().over);
}

/** Has the host end and start matches until `count` lie behind the party. */
export async function skipTo(party, count) {
  await endMatch(party);
  for (; party.matches < count; party.matches++) {
    await party.start();
    await party.end();
  }
  await silence(party.phones, 4 * PATCH_MS);
  await startMatch(party);
}

export async function move(party) {
  if (party.phones[0].uno().over) await skipTo(party, ++party.matches);
  const before = new Map(party.phones.map((phone) => [phone, phone.uno()]));
  const [mover, { hand, top }] = [...before].find(([, { seat, turn }]) => seat === turn);
  const card = choose(hand, top);
  await sleep(Math.random() * (party.patches ? PATCH_MS : 0));
  const figures = await measure(party, 1, {
    act: () => inTurn([mover], 0, "move", () => party.play(mover, card)),
    has: (phone) => phone.uno().seq > before.get(phone).seq,
    quietMs: QUIET_MS.move,
  });
  checkUno(party);
  equal(mover.uno().top, card);
  return figures;
}

export async function vote(party, round) {
  await endMatch(party);
  const { match } = party.phones[0].uno();
  const voters = shuffled(party.phones, seeded(`voters ${round}`));
  // Game Night need not wait for the whole bench, so the last to vote has a seat.
  const seated = voters.findIndex((phone) => phone.uno().seat);
  voters.push(...voters.splice(seated, 1));
  const figures = await measure(party, voters.length, {
    act: () => inTurn(voters, 2, `votes ${round}`, (phone) => party.vote(phone)),
    has: (phone) => phone.uno().match !== match,
    quietMs: QUIET_MS.crowd,
  });
  checkUno(party);
  ok(figures.ms > 0, "The match began before the last vote.");
  return figures;
}

/** Questions of the starter pack, each with everybody's pick and the reveal that the relay sends. */
export function quizScripts(count, people) {
  const random = seeded("quiz");
  const pack = shuffled(Object.values(JSON.parse(readFileSync(PACK, "utf8"))), random);
  let points = Array(people).fill(0);
  return pack.slice(0, count).map(([question, ...given], index) => {
    const answers = shuffled(given, random);
    const right = answers.indexOf(given[0]) + 1;
    const guess = () => 1 + Math.floor(random() * answers.length);
    const picks = points.map(() => (random() < KNOWN ? right : guess()));
    const votes = answers.map((_, place) => picks.filter((pick) => pick === place + 1).length);
    const gain = (seat) => (picks[seat] === right ? 1000 - Math.floor(50 * random()) : 0);
    points = points.map((had, seat) => had + gain(seat));
    const asked = { question, answers, correct: [right] };
    return { asked, picks, reveal: { round: index + 1, ...asked, votes, points } };
  });
}

/** From the question's appearing to its reveal. The first question starts the match. */
export async function question(party, script, seconds) {
  const { phones } = party;
  const { picks, reveal } = script;
  const { round, correct, votes } = reveal;
  const had = round > 1 ? phones[0].quiz().points : picks.map(() => 0);
  const shown = await measure(party, phones.length, {
    act: async () => {
      const at = performance.now();
      // Not awaited: its ack is held back with all else.
      void (round > 1 ? party.next(script) : party.start(script));
      return at;
    },
    has: (phone) => phone.quiz().round === round,
    quietMs: QUIET_MS.move,
  });
  const order = shuffled(phones, seeded(`order ${round}`));
  const answer = (phone) => party.answer(phone, picks[phones.indexOf(phone)]);
  const revealed = await measure(party, phones.length, {
    act: () => inTurn(order, seconds, `answers ${round}`, answer),
    has: (phone) => phone.quiz().revealed,
    quietMs: QUIET_MS.crowd,
  });

  const { points } = phones[0].quiz();
  for (const [seat, phone] of phones.entries()) {
    const seen = phone.quiz();
    deepEqual(
      [seen.question, seen.picked, seen.correct, seen.votes, seen.points],
      [reveal.question, picks[seat], correct, votes, points],
    );
    equal(points[seat] > had[seat], correct.includes(picks[seat]));
  }
  return {
    bytes: revealed.bytes.map((bytes, seat) => bytes + shown.bytes[seat]),
    cpu: shown.cpu + revealed.cpu,
    ms: revealed.ms,
  };
}
