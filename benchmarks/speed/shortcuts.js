// What each shortcut past the Socket.IO libraries saves: one server with all, and one without each.
import { setTimeout as sleep } from "node:timers/promises";
import { SEATS } from "./cards.js";
import { interleave, warmFleet } from "./fleet.js";
import { cpuMicroseconds, LONG_TURNS, startGameNight, startGameNightWithout } from "./processes.js";
import { errorsOf, MEMORY_ROWS, method, saturatedMethod, speedRows, table } from "./report.js";
import { UnoRoom } from "./rooms.js";

const SHORTCUTS = ["frames", "reader", "events", "heartbeat", "disconnect"];
const PING_SECONDS = 25;

async function cpuPerConnection(fleet, during) {
  const before = cpuMicroseconds(fleet.pids[0]);
  await during();
  return ((cpuMicroseconds(fleet.pids[0]) - before) / (fleet.rooms.length * SEATS)).toFixed(0);
}

async function disconnectAll(fleet) {
  for (const room of fleet.rooms) for (const { socket } of room.seats) socket.off().close();
  const metrics = async () => (await fetch(`${fleet.url}/metrics`)).text();
  do await sleep(500);
  while (!(await metrics()).includes("\ngamenight_connections 0"));
}

export async function run(options) {
  const fleets = [];
  for (const name of [null, ...SHORTCUTS]) {
    const server = await (name
      ? startGameNightWithout(name, options.python, ...LONG_TURNS)
      : startGameNight(options.python, ...LONG_TURNS));
    const fleet = await warmFleet(name ? `No \`${name}\`` : "All", server, UnoRoom, options);
    fleets.push(Object.assign(fleet, { url: server.url }));
  }
  await interleave(fleets, { ...options, saturated: true });
  await Promise.all(
    fleets.map(async (fleet) => {
      fleet.idleCpu = await cpuPerConnection(fleet, () => sleep(PING_SECONDS * 1000));
    }),
  );
  for (const fleet of fleets)
    fleet.leavingCpu = await cpuPerConnection(fleet, () => disconnectAll(fleet));
  const sections = [
    table(fleets, {
      ...speedRows(fleets[0]),
      [`CPU per connection idle for ${PING_SECONDS} s, µs`]: (fleet) => fleet.idleCpu,
      "CPU per disconnection, µs": (fleet) => fleet.leavingCpu,
      "KB per connection, seated": MEMORY_ROWS["KB per connection, seated"],
      Errors: (fleet) => fleet.errors,
    }),
    `${options.rooms} four-player UNO rooms. ${method(options)} ${saturatedMethod(options)}`,
  ];
  return { sections, errors: errorsOf(fleets) };
}
