// Plays tic-tac-toe against the server's bot: the first BOARD opens a private room.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"tictactoe">} */
const socket = io(`${server.origin}/tictactoe`, {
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

/** Marks the first free cell. @param {string[]} board */
function play(board = Array(9).fill("")) {
  const free = board.indexOf("");
  socket.emit(
    "BOARD",
    board.map((cell, index) => (index === free || cell === "x" ? "x" : cell ? "o" : "")),
  );
}

socket.on("connect", () => token || play());
socket.on("BOARD", (board) => {
  if (board.length === 9) play(board);
  // A tenth item, "w", "l" or "t", ends the match. If that decided the game, GAME_OVER is right
  // behind and a board would begin another, so wait for the answer to a ping.
  else socket.emit("room:ping", () => socket.connected && play());
});
socket.on("SCORE", ({ wins, losses, ties }) => {
  console.log(`Won ${wins}, lost ${losses}, tied ${ties}.`);
});
socket.on("GAME_OVER", ({ won }) => {
  console.log(won ? "You won." : "You did not win.");
  socket.close();
});
