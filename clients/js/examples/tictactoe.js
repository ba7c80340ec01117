// Plays tic-tac-toe against the server's bot: the first BOARD opens a private room.
import { io } from "socket.io-client";

const server = new URL(process.env.GAMENIGHT_URL || "http://127.0.0.1:8080");
/** @type {import("gamenight-client").GameSocket<"tictactoe">} */
const socket = io(`${server.origin}/tictactoe`, {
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

/** Marks the first free cell. @param {string[]} board */
function play(board = Array(9).fill("")) {
  const free = board.indexOf("");
  socket.emit(
    "BOARD",
    board.map((cell, index) => (index === free || cell === "x" ? "x" : cell ? "o" : "")),
  );
}

socket.on("connect", () => play());
socket.on("BOARD", (board) => {
  // A tenth item, "w", "l" or "t", ends the match.
  if (board.length === 9) play(board);
});
socket.on("SCORE", ({ wins, losses, ties }) => {
  console.log(`Won ${wins}, lost ${losses}, tied ${ties}.`);
  // If that match decided the game, GAME_OVER is right behind, and a board would begin another.
  setTimeout(() => socket.connected && play(), 50);
});
socket.on("GAME_OVER", ({ won }) => {
  console.log(won ? "You won." : "You did not win.");
  socket.close();
});
