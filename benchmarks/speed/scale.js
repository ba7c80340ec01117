// Does a move cost more when one process holds ten times the rooms?
import { SEATS } from "./cards.js";
import { Fleet, interleave, STALL_MS } from "./fleet.js";
import { LONG_TURNS, startGameNight } from "./processes.js";
import {
  all,
  CPU_ROW,
  errorsOf,
  MEMORY_ROWS,
  method,
  PLAY_ROWS,
  percentiles,
  ratio,
  sum,
  table,
} from "./report.js";
import { UnoRoom } from "./rooms.js";

function stalledShare(fleet) {
  return (100 * (1 - all(fleet, "clearLatencies").length / sum(all(fleet, "moves")))).toFixed(1);
}

export async function run(options) {
  const fleets = [];
  for (const rooms of [options.rooms, Math.ceil(options.rooms / 10)]) {
    const server = await startGameNight(options.python, ...LONG_TURNS);
    const fleet = new Fleet(`${rooms} rooms`, server);
    await fleet.seat(rooms, UnoRoom, (room) => room.open(fleet, server.url));
    await fleet.stagger();
    await fleet.play(options.rate, 3);
    fleets.push(fleet);
  }
  await interleave(fleets, options);
  const small = fleets[1];
  const sections = [
    table(fleets, {
      Connections: (fleet) => fleet.rooms.length * SEATS,
      ...CPU_ROW,
      [`× ${small.name}`]: (fleet) => ratio(fleet, small),
      ...MEMORY_ROWS,
      ...PLAY_ROWS,
      [`Moves that met a driver stall over ${STALL_MS} ms, %`]: stalledShare,
      "Latency of the others p50 / p99, ms": percentiles("clearLatencies", 0.5, 0.99),
    }),
    `One process for each column. ${method(options)}`,
  ];
  return { sections, errors: errorsOf(fleets) };
}
