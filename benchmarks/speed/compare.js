// Game Night beside a bare Node relay and boardgame.io, at one move rate and then at full speed.
import { interleave, warmFleet } from "./fleet.js";
import { LONG_TURNS, startGameNight, startNode } from "./processes.js";
import {
  errorsOf,
  MEMORY_ROWS,
  method,
  PLAY_ROWS,
  ratio,
  saturatedMethod,
  speedRows,
  sum,
  table,
} from "./report.js";
import { BoardgameRoom, UnoRoom } from "./rooms.js";

function meanCardsInHand(fleet) {
  const hands = fleet.rooms.flatMap((room) => room.seats.map((seat) => seat.hand));
  return Math.round(sum(hands.map((hand) => (hand.length + 1) / "R-5-".length)) / hands.length);
}

export async function run(options) {
  const warm = (name, server, Room, door) => warmFleet(name, server, Room, options, door);
  const plain = await warm(
    "Game Night",
    await startGameNight(options.python, ...LONG_TURNS),
    UnoRoom,
  );
  const cards = meanCardsInHand(plain);
  const relay = await warm("Node relay", await startNode("relay-server.js", cards), UnoRoom);
  const boardgame = await warm(
    "boardgame.io",
    await startNode("boardgame-server.js"),
    BoardgameRoom,
  );
  const server = await startGameNight(options.python, ...LONG_TURNS);
  const views = await warm("Game Night with `room:view`", server, UnoRoom, {
    owner: server.url,
    views: true,
  });

  const fleets = [plain, views, relay, boardgame];
  await interleave(fleets, { ...options, saturated: true });
  const sections = [
    table(fleets, {
      ...speedRows(relay),
      "Paced: CPU per move, × boardgame.io": (fleet) => ratio(fleet, boardgame),
      ...MEMORY_ROWS,
      ...PLAY_ROWS,
    }),
    `${options.rooms} four-player UNO rooms. ${method(options)} ${saturatedMethod(options)}`,
    `The relay sends an ack, four hands of ${cards} cards (Game Night's mean) and four shared messages a move. Game Night also sends \`OK\`, and journals to SQLite. boardgame.io keeps its matches in memory. Both pay for ending and dealing matches.`,
  ];
  return { sections, errors: errorsOf(fleets) };
}
