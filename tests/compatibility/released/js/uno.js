// Plays UNO in GAMENIGHT_ROOM, or in the oldest waiting room, or in a new one for two.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"uno">} */
const socket = io(`${server.origin}/uno`, {
  path: server.pathname.replace(/\/?$/, "/socket.io/"),
  reconnectionDelay: 200,
  reconnectionAttempts: 20,
});

/** @param {string} why */
function fail(why) {
  console.error(why);
  process.exit(1);
}

// With the token we get our seat back after a drop, and the server tells the position again.
let token = "";
socket.on("room:seat", (ticket) => {
  token = ticket.token;
});
socket.on("connect", () => token && socket.emit("room:resume", { token }));
socket.on("connect_error", ({ message }) => {
  if (!token) fail(`Cannot connect to ${server}: ${message}`);
});
socket.io.on("reconnect_failed", () => fail("The server is gone."));

// A card can come too late, as when the clock has moved for us, or too fast. IN follows then.
socket.on("ERROR", (message, code) => {
  if (["not_your_turn", "illegal_move", "rate_limited"].includes(code)) console.error(message);
  else fail(message);
});

let room = process.env.GAMENIGHT_ROOM ?? "";
let seat = "";
/** @type {string[]} */
let hand = [];
/** @type {string[]} The top card's colour and value, and the seat on turn. */
let round = [];
// An opponent's leaving repeats RI, maybe while our card is still on its way.
let cardSent = false;

function playIfOnTurn() {
  const [colour, value, turn] = round;
  if (turn !== seat || cardSent) return;
  // The server draws for a seat that cannot play, so there is always such a card.
  const card = hand.find((held) => held[0] === "W" || held[0] === colour || held[2] === value);
  const wish = hand.find((held) => held[0] !== "W")?.[0] ?? "R";
  const uno = hand.length === 2 ? 1 : 0;
  cardSent = true;
  socket.emit("SC", `${room}-${seat}-${card?.replace("W", wish)}-${uno}`);
}

function awaitNextRound() {
  round = [];
  cardSent = false;
}

socket.on("connect", () => token || (room ? socket.emit("JG", room) : socket.emit("RR")));
socket.on("disconnect", awaitNextRound);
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
  round = content.split("-");
  playIfOnTurn();
});
socket.on("OK", awaitNextRound);
socket.on("IN", () => {
  cardSent = false;
  setTimeout(playIfOnTurn, 200);
});
socket.on("GO", (winner) => {
  console.log(winner === seat ? "You won." : `Player ${winner} won.`);
  socket.close();
});
