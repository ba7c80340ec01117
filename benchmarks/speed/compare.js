// Game Night beside a bare Node relay and boardgame.io, all at the same move rate.
import { Fleet, interleave } from "./fleet.js";
import { startGameNight, startNode } from "./processes.js";
import { CPU_ROW, errorsOf, MEMORY_ROWS, method, PLAY_ROWS, ratio, sum, table } from "./report.js";
import { BoardgameRoom, UnoRoom } from "./rooms.js";

const WARM_UP_SECONDS = 10;

function meanCardsInHand(fleet) {
  const hands = fleet.rooms.flatMap((room) => room.seats.map((seat) => seat.hand));
  return Math.round(sum(hands.map((hand) => (hand.length + 1) / "R-5-".length)) / hands.length);
}

export async function run(options) {
  async function warmFleet(name, server, Room, door) {
    const fleet = new Fleet(name, server);
    await fleet.seat(options.rooms, Room, (room) => room.open(fleet, server.url, door));
    await fleet.stagger();
    await fleet.play(options.rate, WARM_UP_SECONDS);
    return fleet;
  }

  const plain = await warmFleet("Game Night", await startGameNight(options.python), UnoRoom);
  const cards = meanCardsInHand(plain);
  const relay = await warmFleet("Node relay", await startNode("relay-server.js", cards), UnoRoom);
  const boardgame = await warmFleet(
    "boardgame.io",
    await startNode("boardgame-server.js"),
    BoardgameRoom,
  );
  const server = await startGameNight(options.python);
  const views = await warmFleet("Game Night with `room:view`", server, UnoRoom, {
    owner: server.url,
    views: true,
  });

  const fleets = [plain, relay, boardgame, views];
  await interleave(fleets, options);
  const sections = [
    table(fleets, {
      ...CPU_ROW,
      "× Node relay": (fleet) => ratio(fleet, relay),
      "× boardgame.io": (fleet) => ratio(fleet, boardgame),
      ...MEMORY_ROWS,
      ...PLAY_ROWS,
    }),
    `${options.rooms} four-player UNO rooms. ${method(options)}`,
    `The relay sends an ack, four hands of ${cards} cards (Game Night's mean) and four shared messages a move. Game Night also sends \`OK\`, and journals to SQLite. boardgame.io keeps its matches in memory. Both pay for ending and dealing matches.`,
  ];
  return { sections, errors: errorsOf(fleets) };
}
