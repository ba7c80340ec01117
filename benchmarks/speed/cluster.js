// Two nodes on one Redis: what a move costs with seats on the room's node, and on the other.
import { Fleet, interleave } from "./fleet.js";
import { startGameNight } from "./processes.js";
import { PERSISTENCE, startRedis } from "./redis.js";
import { all, errorsOf, method, PLAY_ROWS, spread, sum, table } from "./report.js";
import { UnoRoom } from "./rooms.js";

const WATCH_SECONDS = 2;
const redisCpu = (window) => window.cpus[0];
const nodesCpu = (window) => sum(window.cpus.slice(1));

function perMove(counts, moves) {
  const common = [...counts]
    .filter(([, count]) => count / moves >= 0.05)
    .sort((a, b) => b[1] - a[1]);
  const names = common.map(([name, count]) => `${name} ${(count / moves).toFixed(2)}`);
  return `${(sum([...counts.values()]) / moves).toFixed(2)} (${names.join(", ")})`;
}

export async function run(options) {
  const redis = await startRedis();
  const nodes = await Promise.all(
    [0, 1].map(() => startGameNight(options.python, "--redis", redis.url)),
  );
  const fleets = [];
  for (const [name, offset] of [
    ["Local seats", 0],
    ["Remote seats", 1],
  ]) {
    const fleet = new Fleet(name, redis, ...nodes);
    await fleet.seat(options.rooms, UnoRoom, (room, index) =>
      room.open(fleet, nodes[(index + offset) % 2].url, { owner: nodes[index % 2].url }),
    );
    await fleet.stagger();
    fleets.push(fleet);
  }
  await interleave(fleets, options, redis.commands);

  const watched = new Map();
  for (const fleet of fleets) {
    const seen = await redis.watch(() => fleet.play(options.rate, WATCH_SECONDS));
    const moves = fleet.timings.length;
    watched.set(fleet, {
      sent: perMove(seen.sent, moves),
      scripted: perMove(seen.scripted, moves),
    });
  }
  const sections = [
    table(fleets, {
      "Redis commands per move": (fleet) => spread(all(fleet, "counted"), 2),
      "Sent by the nodes": (fleet) => watched.get(fleet).sent,
      "Run inside scripts": (fleet) => watched.get(fleet).scripted,
      "Redis CPU per move, µs": (fleet) => spread(fleet.windows.map(redisCpu), 0),
      "Both nodes' CPU per move, µs": (fleet) => spread(fleet.windows.map(nodesCpu), 0),
      "Estimate: busy nodes per Redis core": (fleet) =>
        spread(
          fleet.windows.map((window) => nodesCpu(window) / redisCpu(window)),
          1,
        ),
      ...PLAY_ROWS,
    }),
    `${options.rooms} four-player UNO rooms for each column, half on each node. ${method(options)}`,
    `Redis ${redis.version} with \`${PERSISTENCE.join(" ")}\`. The total of commands is from \`INFO commandstats\`; its split is from a further ${WATCH_SECONDS} s under \`MONITOR\`. The estimate is the nodes' CPU per move over Redis's. Nodes batch their commands, so these figures depend on the rate.`,
  ];
  return { sections, errors: errorsOf(fleets) };
}
