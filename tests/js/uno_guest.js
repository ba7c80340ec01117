// Joins the waiting UNO room by the game's own events, plays, and prints the winner's seat.
import { connect } from "./client.js";

const player = await connect("/uno");
await player.send("RR");
const [room] = (await player.one("RL"))[0].split("-");
await player.send("JG", room);
await player.hears("OK");
const [, seat] = (await player.one("GS"))[0].split("-");

let hand = [];
for (;;) {
  const [name, content] = await player.next();
  if (name === "PC") hand = content.match(/[RBGYW]-./g);
  if (name === "RI") {
    const [colour, value, turn] = content.split("-");
    if (turn !== seat) continue;
    const card = hand.find((held) => ["W", colour].includes(held[0]) || held[2] === value);
    await player.send(
      "SC",
      `${room}-${seat}-${card.replace("W", "B")}-${Number(hand.length === 2)}`,
    );
  }
  if (name === "GO") {
    console.log(content);
    break;
  }
}
player.socket.close();
