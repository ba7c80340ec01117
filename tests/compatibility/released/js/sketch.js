// Plays Relay Sketch in GAMENIGHT_ROOM, or in any waiting room. It draws and guesses only rings.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"sketch">} */
const socket = io(`${server.origin}/sketch`, {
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

let sendAgain = () => {};
/** @type {NodeJS.Timeout | undefined} */
let retry;
socket.onAnyOutgoing((event, ...rest) => {
  // The server itself asks again for a refused name, team or picture.
  clearTimeout(retry);
  sendAgain = () => socket.connected && socket.emit(event, .../** @type {[]} */ (rest));
});
// Play goes on after a taken name, or a picture that was sent as the time ran out.
socket.on("ERROR", (message, code) => {
  if (code === "rate_limited") retry = setTimeout(sendAgain, 200);
  else if (["name_taken", "not_your_turn", "illegal_move"].includes(code)) console.error(message);
  else fail(message);
});

const RING_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAADAAAAAwAQAAAAB/ecQqAAAAjUlEQVR42o3QsU0DQRhE4e9+WcIRex3gMsi4znwl" +
    "UBDBhZRhiQbWjhxYO2QIiC560kvmaaaAsgfXmeL9hgzOKaP1jfTzaJFL8pTyxYdy4KR88kxa0lNmjionDuu/hbFQ" +
    "276W36iNsfyV8pLcUzp3ZWVSXrkpDy5+cuc1R/Jo/S2lrvNCsk6JpLdk2v3SNxV/QaGCbl7tAAAAAElFTkSuQmCC",
  "base64",
);
const DRAWING_MS = 100;
const room = process.env.GAMENIGHT_ROOM;
let namesTried = 0;
/** @type {NodeJS.Timeout | undefined} */
let drawing;

// The server asks on every connection, and again while the name is taken.
socket.on("SUBMITNAME", () => {
  if (token) return;
  const name = `Example ${++namesTried}`;
  if (room) socket.emit("SUBMITNAME", name, room);
  else socket.emit("SUBMITNAME", name);
});
// If A is full the server puts us in B, so both teams' events are answered below.
socket.on("SUBMITTEAM", () => socket.emit("SUBMITTEAM", "A"));
socket.on("START", () => {
  clearTimeout(drawing);
  drawing = setTimeout(() => socket.emit("send"), DRAWING_MS);
});
/** @param {"ACANVAS" | "BCANVAS"} event */
function handOn(event) {
  clearTimeout(drawing);
  socket.emit(event, RING_PNG.length, RING_PNG);
}
socket.on("ACANVAS", () => handOn("ACANVAS"));
socket.on("BCANVAS", () => handOn("BCANVAS"));
socket.on("disconnect", () => clearTimeout(drawing));
socket.on("AANSWERSHEET", () => socket.emit("Aanswer", "ring"));
socket.on("BANSWERSHEET", () => socket.emit("Banswer", "ring"));
socket.on("OUT", ({ A, B, winner }) => {
  clearTimeout(drawing);
  console.log(`${winner ? `Team ${winner} won` : "A draw"}, ${A} to ${B}.`);
});
socket.on("RESTART", () => socket.emit("RESTART", "NO", () => socket.close()));
