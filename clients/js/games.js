// Written by `make generate` from the server's games. Do not edit.

/**
 * `leaving` lists the game's own events that give up a seat.
 * @type {Map<string, {namespace: string, leaving: string[]}>}
 */
export const BUILT_IN = new Map([
  ["mankomania", {"namespace": "/", "leaving": ["LEAVE_ROOM"]}],
  ["uno", {"namespace": "/uno", "leaving": []}],
  ["sketch", {"namespace": "/sketch", "leaving": []}],
  ["tictactoe", {"namespace": "/tictactoe", "leaving": ["QUIT"]}],
  ["telephone", {"namespace": "/telephone", "leaving": []}],
  ["quips", {"namespace": "/quips", "leaving": []}],
  ["quiz", {"namespace": "/quiz", "leaving": []}],
]);
