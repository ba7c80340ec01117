// Game Night beside a bare Node relay and boardgame.io, at one move rate and then at full speed.
import { timeFlushes } from "./disk.js";
import { interleave, warmFleet } from "./fleet.js";
import { LONG_TURNS, startGameNight, startNode } from "./processes.js";
import {
  all,
  errorsOf,
  MEMORY_ROWS,
  median,
  method,
  PLAY_ROWS,
  percentile,
  ratio,
  saturatedMethod,
  speedRows,
  sum,
  table,
} from "./report.js";
import { BoardgameRoom, UnoRoom } from "./rooms.js";

const GAME_NIGHT = {
  plain: ["Game Night"],
  changes: ["With views, as changes", { views: true, changes: true }],
  views: ["With whole views", { views: true }],
};
/** For a relay that runs with no Game Night beside it. */
const USUAL_CARDS = 5;

function meanCardsInHand(fleet) {
  const hands = fleet.rooms.flatMap((room) => room.seats.map((seat) => seat.hand));
  return Math.round(sum(hands.map((hand) => (hand.length + 1) / "R-5-".length)) / hands.length);
}

/** Game Night's latency beside its target: a multiple of the relay's, plus one flush. */
function targetRows(ours, relay, flush) {
  const row = (name, share, times) => {
    const latency = (fleet) => percentile(all(fleet, "latencies"), share);
    const target = times * latency(relay) + flush;
    const verdict = (ms) => `${ms.toFixed(2)}, ${ms <= target ? "met" : "missed"}`;
    return [
      `Paced: ${name} against ${times} × relay + flush = ${target.toFixed(2)} ms`,
      (fleet) => (ours.includes(fleet) ? verdict(latency(fleet)) : ""),
    ];
  };
  return Object.fromEntries([row("p50", 0.5, 2), row("p99", 0.99, 3)]);
}

export async function run(options) {
  const warm = (name, server, Room, door) => warmFleet(name, server, Room, options, door);
  const chosen = (key) => options.only.includes(key);
  const ours = [];
  for (const [name, door] of Object.keys(GAME_NIGHT)
    .filter(chosen)
    .map((key) => GAME_NIGHT[key])) {
    const server = await startGameNight(options.python, ...LONG_TURNS);
    ours.push(await warm(name, server, UnoRoom, door && { ...door, owner: server.url }));
  }
  const cards = ours.length ? meanCardsInHand(ours[0]) : USUAL_CARDS;
  const relay =
    chosen("relay") &&
    (await warm("Node relay", await startNode("relay-server.js", cards), UnoRoom));
  const boardgame =
    chosen("boardgame") &&
    (await warm("boardgame.io", await startNode("boardgame-server.js"), BoardgameRoom));

  const fleets = [...ours, relay, boardgame].filter(Boolean);
  await interleave(fleets, { ...options, saturated: true });
  const flushes = await timeFlushes();
  const sections = [
    table(fleets, {
      ...speedRows(relay),
      ...(relay && targetRows(ours, relay, median(flushes))),
      ...(boardgame && {
        "Paced: CPU per move, × boardgame.io": (fleet) => ratio(fleet, boardgame),
      }),
      ...MEMORY_ROWS,
      ...PLAY_ROWS,
    }),
    `One flush of 8 KB on the data's disk takes ${median(flushes).toFixed(2)} ms at the median, which the targets use, and ${percentile(flushes, 0.99).toFixed(2)} ms at p99.`,
    `${options.rooms} four-player UNO rooms. ${method(options)} ${saturatedMethod(options)}`,
    `The relay sends an ack, four hands of ${cards} cards (Game Night's mean) and four shared messages a move. Game Night also sends \`OK\`, and journals to SQLite. boardgame.io keeps its matches in memory. Both pay for ending and dealing matches. The driver does not inflate changes.`,
  ];
  return { sections, errors: errorsOf(fleets) };
}
