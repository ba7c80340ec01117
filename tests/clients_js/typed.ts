// Compiled against the installed package. tsc fails on an expected error that does not occur.
import { connect, GameError } from "gamenight-client";

const uno = await connect("http://localhost:8080", "uno");
const { room } = await uno.join({ name: "Ann" });
await uno.send("SC", `${room}-1-R-5-0`);
await uno.send("DC").catch((error) => error instanceof GameError && error.code === "not_your_turn");
uno.socket.on("room:view", ({ legal }) => legal[0] && uno.play(legal[0]));

// @ts-expect-error: no such game
await connect("http://localhost:8080", "chess");
// @ts-expect-error: another game's event
await uno.send("JOIN_ROOM", room);
// @ts-expect-error: the card is missing
await uno.send("SC");
// @ts-expect-error: misspelt
uno.socket.on("room:veiw", () => {});

const mankomania = await connect("http://localhost:8080", "mankomania");
await mankomania.send("ROLE_THE_DICE", room, [3, 4]);
// @ts-expect-error: the dice are one argument
await mankomania.send("ROLE_THE_DICE", room, 3, 4);
