// Compiled against the installed package. tsc fails on an expected error that does not occur.
import { connect, GameError, type OwnGame } from "gamenight-client";
import { startServer } from "gamenight-client/testing";

const uno = await connect("http://localhost:8080", "uno");
const { room } = await uno.join({ name: "Ann" });
await uno.send("SC", `${room}-1-R-5-0`);
await uno.send("DC").catch((error) => error instanceof GameError && error.code === "not_your_turn");
uno.socket.on("room:view", ({ legal }) => legal[0] && uno.play(legal[0]));
await uno.send("SWAP", 3);
uno.socket.on("room:view", (view) => {
  if (view.phase !== "playing") return;
  if (view.state.rules?.catch && view.state.catchable) uno.send("CATCH");
  else if (view.state.owed) uno.send("CHALLENGE");
});

// @ts-expect-error: no such game
await connect("http://localhost:8080", "chess");
// @ts-expect-error: another game's event
await uno.send("JOIN_ROOM", room);
// @ts-expect-error: the card is missing
await uno.send("SC");
// @ts-expect-error: the seat is missing
await uno.send("SWAP");
// @ts-expect-error: misspelt
uno.socket.on("room:veiw", () => {});

const mankomania = await connect("http://localhost:8080", "mankomania");
await mankomania.send("ROLE_THE_DICE", room, [3, 4]);
// @ts-expect-error: the dice are one argument
await mankomania.send("ROLE_THE_DICE", room, 3, 4);

type ConnectFour = OwnGame<{ rows: number[][] }, { drop: [column: number] }>;
const four = await connect<ConnectFour>("http://localhost:8080", "connect4");
await four.send("drop", 4);
await four.send("room:chat", { text: "Hi" });
four.socket.on("room:view", (view) => {
  if (view.phase === "playing" && view.game === "connect4") view.state.rows[0]?.includes(1);
  // @ts-expect-error: not in this game's view
  if (view.phase === "playing") view.state.hand;
});
// @ts-expect-error: a column is a number
await four.send("drop", "4");
// @ts-expect-error: not a move of this game
await four.send("SC", "4");

await four.play(["draw"], new Uint8Array());
await four.chooseTeam("Red");
await four.endPause();
await four.pause(false);
await four.end();
await four.rename("Bob", "Bo");
await four.approve("Bo", false);
(await four.claim({ room, name: "Bo" })).seat?.toFixed();
four.socket.on("room:party", ({ claims, absent_host }) => claims.includes(absent_host ?? ""));
four.socket.on("room:view", ({ paused, result }) => paused || result?.reason === "ended");
// @ts-expect-error: a claim names its room
await four.claim({ name: "Bo" });
four.socket.on("room:view", ({ result }) => result?.scores?.[0]?.toFixed());
// @ts-expect-error: a blank takes text, a number or a PNG
await four.play(["write"], { text: "Hi" });

const loose = await connect<OwnGame>("http://localhost:8080", "connect4");
await loose.send("drop", 4);
// @ts-expect-error: the room's events keep their types
await loose.send("room:chat", "Hi");
const chosen = await connect("http://localhost:8080", String(room));
chosen.socket.on("room:view", ({ legal, table }) => table && legal[0] && chosen.play(legal[0]));

const server = await startServer({ flags: ["--game", "connect_four.py"] });
const table = await server.openRoom("uno", {
  position: { hands: [["R-5"], ["B-1"], ["B-2"]], top: "R-3" },
  opponents: [
    [{ card: "R-5" }, ["DC"]],
    (view) => (view.state.hand[1] ? view.legal[0] : undefined),
  ],
});
const [winner] = await table.record(uno.socket).waitFor("GO", { where: (seat) => seat > "1" });
winner.toUpperCase();
(await table.result()).winners.includes(1);
await (await table.join({ name: "Ann" })).send("DC");
// @ts-expect-error: another game's event
await table.waitFor("WINNER");
// @ts-expect-error: another game's move
await server.openRoom("uno", { opponents: [[{ type: "roll" }]] });
// @ts-expect-error: the top card is missing
await server.openRoom("uno", { position: { hands: [["R-5"], ["B-1"]] } });
// @ts-expect-error: no such game
await server.openRoom("chess");
const own = await server.openRoom<ConnectFour>("connect4", {
  opponents: [[{ column: 1 }], (view) => ["drop", view.state.rows.length]],
});
own.record(four.socket);
await server.openRoom(String(room), { opponents: [(view) => view.legal[0]] });
