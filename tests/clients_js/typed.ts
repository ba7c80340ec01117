// Compiled against the installed package. tsc fails on an expected error that does not occur.
import {
  type Client,
  connect,
  GameError,
  type GameId,
  type OwnGame,
  type RoomView,
} from "gamenight-client";
import { startServer } from "gamenight-client/testing";
import type { Games } from "./games.js";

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

await four.play(["drop"], new Uint8Array());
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
await four.play(["drop"], { text: "Hi" });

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

type Is<Got, Wanted> = 0 extends 1 & Got
  ? false
  : [Got, Wanted] extends [Wanted, Got]
    ? true
    : false;
/** Compiles only if the value has that very type, and so not `any`. */
const exactly =
  <Wanted>() =>
  <Got>(_: Got, ..._differs: Is<Got, Wanted> extends true ? [] : [never]) => {};
const url = "http://localhost:8080";

mankomania.socket.on("ROLE_THE_HIGHEST_DICE_AGAIN", (_, tied) => {
  tied.some((player) => player.socket === mankomania.socket.id);
  // @ts-expect-error: these are players, not ids
  tied.includes(mankomania.socket.id ?? "");
});
// @ts-expect-error: no such stock
mankomania.socket.on("STOCK", (_, { stockName }) => stockName === "Oil");

const back = await uno.resume("token", { bench: true });
exactly<number | null>()(back.seat);
exactly<number | undefined>()(back.last_move);
exactly<number>()((await uno.join({ name: "Ann", device: "mine" })).seat);
exactly<number | null>()((await uno.join({ name: "Ann", bench: true })).seat);
exactly<number | null | undefined>()(uno.seat?.seat);
exactly<number | undefined>()((await uno.send("room:resume", { token: "" })).last_move);
exactly<string>()((await uno.send("room:watch", { room })).room);
exactly<number | undefined>()((await uno.send("DC")).seq);
uno.socket.emit("room:resume", { token: "" }, (ack) => ack.ok && ack.last_move?.toFixed());
await connect(url, "uno", { patience: 0, onResumed: ({ last_move }) => last_move?.toFixed() });

await uno.createRoom({ bots: ["random"], options: { stack: true, start: "host" } });
// @ts-expect-error: another game's option
await uno.createRoom({ options: { money: 1 } });
await uno.switchGame("quiz", { options: { rounds: 3, questions: "Question,Answer" } });
await uno.switchGame("connect4", { options: { anything: 1 } });
// @ts-expect-error: a number of rounds
await uno.switchGame("quiz", { options: { rounds: "3" } });
exactly<boolean | undefined>()(uno.party?.options.stack);
exactly<"ended" | "left" | undefined>()(uno.party?.matches[0].reason);
exactly<number>()((await uno.rooms())[0].taken);
uno.socket.on("resident:ask", ({ view }) => exactly<string[]>()(view.hand));
for (const move of (await uno.watch(room)).legal) {
  if (move[0] === "SC") exactly<string>()(move[1]);
}
await uno.play(["DC"]);
await uno.play(uno.view?.legal[0] as RoomView["legal"][number]);
// @ts-expect-error: misspelt
await uno.play(["CD"]);

const party = await connect<GameId>(url, "uno");
party.socket.on("room:view", (view) => {
  if (view.phase !== "playing") return;
  if (view.game === "tictactoe") exactly<"" | "o" | "x">()(view.state.cells[0]);
  if (view.game === "quiz") exactly<"question" | "reveal" | "over">()(view.state.phase);
  // @ts-expect-error: only UNO has a hand
  view.state.hand;
  party.play(view.legal[0]);
});
party.socket.on("GO", (winner) => exactly<string>()(winner));
await party.send("SC", "card");
await party.send("answer", 1);
// @ts-expect-error: an answer is a number
await party.send("answer", "1");
uno.socket.on("room:moved", async ({ game, token }) => {
  const next = await connect(url, game);
  next.socket.on("room:view", (view) => {
    if (view.game === "uno" && view.phase === "playing") exactly<string[]>()(view.state.hand);
  });
  if (token) await next.resume(token);
});
const anyGame: Client<GameId>[] = [uno, mankomania, party];
anyGame.map((client) => client.close());

four.socket.on("room:view", ({ legal }) => exactly<number | undefined>()(legal[0][1]));
const generated = await connect<Games["connect4"]>(url, "connect4");
generated.socket.on("room:view", ({ legal }) => exactly<number>()(legal[0][1]));
// @ts-expect-error: no such option
await generated.createRoom({ options: { stack: true } });
const mixed = await connect<Games[keyof Games]>(url, "uno");
mixed.socket.on("room:view", (view) => {
  if (view.game === "show" && view.phase === "playing") exactly<number>()(view.state.played);
});
await server.openRoom("uno", { options: { stack: true } });
// @ts-expect-error: misspelt
await server.openRoom("uno", { options: { stak: true } });
// @ts-expect-error: the Quiz has no set positions
await server.openRoom("quiz", { position: {} });
