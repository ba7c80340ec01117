// A line that ends in "wrong" must fail tsc, and no other.
import { io, type Socket } from "socket.io-client";
import type { Games, LobbyServerEvents } from "../../clients/js/events";

type Client<Id extends keyof Games> = Socket<Games[Id]["server"], Games[Id]["client"]>;

const uno: Client<"uno"> = io("/uno");
uno.emit("SC", "48151623-2-R-5-0");
uno.emit("CS", "48151623-2-R-5-0"); // wrong
uno.emit("SC", 5); // wrong
uno.emit("DC", (ack) => ack.ok || ack.error === "not_your_turn");
uno.emit("DC", (ack) => ack.ok || ack.error === "not_my_turn"); // wrong
uno.emit("room:join", { name: "Ann" }, (ack) => ack.ok && ack.token.length);
uno.emit("room:join", { nick: "Ann" }); // wrong
uno.timeout(500).emit("room:leave", (error, ack) => error?.message ?? ack.ok);
uno.on("room:view", (view) => view.phase === "playing" && view.state.hand.length);
uno.on("room:view", (view) => view.phase === "over" && view.state.rematch.length);
uno.on("room:view", (view) => view.state.hand.length); // wrong

const mankomania: Client<"mankomania"> = io("/");
mankomania.emit("ROLE_THE_DICE", "48151623", [3, 4]);
mankomania.emit("ROLE_THE_DICE", "48151623", (ack) => ack.ok && ack.seq);
mankomania.emit("ROLL_THE_DICE", "48151623", [3, 4]); // wrong
mankomania.emit("ROLE_THE_DICE", "48151623", 3, 4); // wrong
mankomania.on("LOSE_MONEY", (id, amount) => id.length + amount);
mankomania.on("LOOSE_MONEY", () => {}); // wrong

const sketch: Client<"sketch"> = io("/sketch");
sketch.emit("ACANVAS", 8, new Uint8Array(8));
sketch.emit("ACANVAS", 8, "iVBORw0KGgo="); // wrong

const tictactoe: Client<"tictactoe"> = io("/tictactoe");
tictactoe.emitWithAck("BOARD", ["x", "", "", "", "", "", "", "", ""]);
tictactoe.emitWithAck("BOARD", "x........"); // wrong

const telephone: Client<"telephone"> = io("/telephone");
telephone.emit("draw", new Uint8Array(8));
telephone.emit("draw", "A cat"); // wrong
telephone.emit("room:hide", { text: "A cat" });
telephone.on("room:view", (view) => view.phase === "playing" && view.state.handed?.picture?.url);

const quips: Client<"quips"> = io("/quips");
quips.emit("write", "A cat");
quips.emit("vote", "A cat"); // wrong

const quiz: Client<"quiz"> = io("/quiz");
quiz.emit("answer", 1);
quiz.emit("vote", 1); // wrong

const lobby: Socket<LobbyServerEvents> = io("/lobby");
lobby.on("rooms", (page) => page.rooms.map((room) => room.taken));
