// Plays Relay Sketch in GAMENIGHT_ROOM, or in any waiting room. It draws and guesses only rings.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"sketch">} */
const socket = io(`${server.origin}/sketch`, {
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
// Play goes on after the other refusals: a taken name, or a picture sent as the time ran out.
socket.on("ERROR", (message, code) => {
  if (code === "no_such_room" || code === "room_full") fail(message);
  else console.error(message);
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

// The server asks again while the name is taken.
socket.on("SUBMITNAME", () => {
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
socket.on("ACANVAS", () => socket.emit("ACANVAS", RING_PNG.length, RING_PNG));
socket.on("BCANVAS", () => socket.emit("BCANVAS", RING_PNG.length, RING_PNG));
socket.on("AANSWERSHEET", () => socket.emit("Aanswer", "ring"));
socket.on("BANSWERSHEET", () => socket.emit("Banswer", "ring"));
socket.on("OUT", ({ A, B, winner }) => {
  clearTimeout(drawing);
  console.log(`${winner ? `Team ${winner} won` : "A draw"}, ${A} to ${B}.`);
});
socket.on("RESTART", () => socket.emit("RESTART", "NO", () => socket.close()));
