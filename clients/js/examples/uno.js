// Plays UNO in GAMENIGHT_ROOM, or in the oldest waiting room, or in a new one for two.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"uno">} */
const socket = io(`${server.origin}/uno`, {
  path: server.pathname.replace(/\/?$/, "/socket.io/"),
  reconnection: false,
});

/** @param {string} why */
function fail(why) {
  console.error(why);
  process.exit(1);
}
socket.on("connect_error", (error) => fail(`Cannot connect to ${server}: ${error.message}`));
socket.on("disconnect", (reason) => {
  if (reason !== "io client disconnect") fail(`The connection ended: ${reason}`);
});
socket.on("ERROR", fail);

let room = process.env.GAMENIGHT_ROOM ?? "";
let seat = "";
/** @type {string[]} */
let hand = [];
// An opponent's leaving repeats RI, maybe while our card is still on its way.
let cardSent = false;

socket.on("connect", () => (room ? socket.emit("JG", room) : socket.emit("RR")));
socket.on("RL", (rooms) => {
  const [oldest] = rooms.split("-");
  if (oldest) socket.emit("JG", oldest);
  else socket.emit("CG", "2");
});
socket.on("GS", (content) => {
  [room, seat] = content.split("-");
});
socket.on("PC", (content) => {
  hand = content.match(/[RBGYW]-./g) ?? [];
});
socket.on("RI", (content) => {
  const [colour, value, turn] = content.split("-");
  if (turn !== seat || cardSent) return;
  // The server draws for a seat that cannot play, so there is always such a card.
  const card = hand.find((held) => held[0] === "W" || held[0] === colour || held[2] === value);
  const wish = hand.find((held) => held[0] !== "W")?.[0] ?? "R";
  const uno = hand.length === 2 ? 1 : 0;
  cardSent = true;
  socket.emit("SC", `${room}-${seat}-${card?.replace("W", wish)}-${uno}`);
});
socket.on("OK", () => {
  cardSent = false;
});
socket.on("GO", (winner) => {
  console.log(winner === seat ? "You won." : `Player ${winner} won.`);
  socket.close();
});
