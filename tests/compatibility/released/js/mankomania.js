// Plays Mankomania in GAMENIGHT_ROOM, or in any waiting room, once that is full.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"mankomania">} */
const socket = io(`${server.origin}/`, {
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
socket.onAnyOutgoing((event, ...rest) => {
  sendAgain = () => socket.connected && socket.emit(event, .../** @type {[]} */ (rest));
});
// A move can come too late, as when the clock has moved for us. Play goes on after that.
socket.on("ERROR", (message, code) => {
  if (code === "rate_limited") setTimeout(sendAgain, 200);
  else if (code === "not_your_turn" || code === "illegal_move") console.error(message);
  else fail(message);
});

let room = process.env.GAMENIGHT_ROOM ?? "";
const die = () => 1 + Math.floor(Math.random() * 6);

/** @param {string} id */
function rollIfOnTurn(id) {
  if (id === socket.id) socket.emit("ROLE_THE_DICE", room, [die(), die()]);
}

socket.on("connect", () => token || socket.emit("JOIN_ROOM", room));
socket.on("START_GAME", (code) => {
  room = code;
  socket.emit("CHOSE_STOCKS", room, { HardSteel_PLC: 1, ShortCircuit_PLC: 1, DryOil_PLC: 0 });
});
socket.on("ROLE_THE_HIGHEST_DICE", () => {
  socket.emit("ROLE_THE_HIGHEST_DICE", room, [die(), die()]);
});
// Everyone hears of a tie, but only the tied roll again. A room's options may list them as ids.
socket.on("ROLE_THE_HIGHEST_DICE_AGAIN", (_players, tied) => {
  if (tied.some((player) => (typeof player === "string" ? player : player.socket) === socket.id)) {
    socket.emit("ROLE_THE_HIGHEST_DICE_AGAIN", room, [die(), die()], tied.length);
  }
});
socket.on("START_ROUND", (_players, first) => rollIfOnTurn(first));
socket.on("NEXT_TURN", rollIfOnTurn);
socket.on("CHOOSE_PATH", (id, fields) => {
  if (id === socket.id) socket.emit("CHOOSE_PATH", room, fields[0]);
});
socket.on("CHOOSE_LOT", (id, prices) => {
  if (id === socket.id) socket.emit("CHOOSE_LOT", room, Math.max(...prices));
});
socket.on("WINNER", (id) => {
  console.log(id === socket.id ? "You won." : "Another player won.");
  socket.close();
});
