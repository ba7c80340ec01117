// What a move costs on Redis: on one node beside SQLite, and on two with local and remote seats.
import { Fleet, interleave } from "./fleet.js";
import { LONG_TURNS, startGameNight } from "./processes.js";
import { PERSISTENCE, startRedis } from "./redis.js";
import {
  all,
  errorsOf,
  MEMORY_ROWS,
  method,
  ofServers,
  PLAY_ROWS,
  saturatedMethod,
  speedRows,
  spread,
  sum,
  table,
} from "./report.js";
import { UnoRoom } from "./rooms.js";

const WATCH_SECONDS = 2;
// `offset` is how many nodes further than its room a seat connects.
const COLUMNS = {
  sqlite: { name: "SQLite", nodes: 1, offset: 0 },
  redis: { name: "Redis, one node", nodes: 1, offset: 0, onRedis: true },
  local: { name: "Two nodes, local seats", nodes: 2, offset: 0, onRedis: true },
  remote: { name: "Two nodes, remote seats", nodes: 2, offset: 1, onRedis: true },
};

const redisCpu = ({ cpus }) => cpus.at(-1);

function perMove(counts, moves) {
  const common = [...counts]
    .filter(([, count]) => count / moves >= 0.05)
    .sort((a, b) => b[1] - a[1]);
  const names = common.map(([name, count]) => `${name} ${(count / moves).toFixed(2)}`);
  return `${(sum([...counts.values()]) / moves).toFixed(2)} (${names.join(", ")})`;
}

/** Each column has its own processes, so that none pays for another's rooms. */
async function openFleet({ name, nodes: count, offset, onRedis }, options) {
  const redis = onRedis && (await startRedis());
  const flags = [...LONG_TURNS, ...(redis ? ["--redis", redis.url] : [])];
  const nodes = await Promise.all(
    Array.from({ length: count }, () => startGameNight(options.python, ...flags)),
  );
  const fleet = new Fleet(name, ...nodes, ...(redis ? [redis] : []));
  if (redis) Object.assign(fleet, { redis, count: redis.commands });
  await fleet.seat(options.rooms, UnoRoom, (room, index) =>
    room.open(fleet, nodes[(index + offset) % count].url, { owner: nodes[index % count].url }),
  );
  return fleet.warm(options);
}

const REDIS_ROWS = {
  "Redis commands per move": (fleet) => spread(all(fleet, "counted"), 2),
  "Sent by the nodes": (fleet) => fleet.watched.sent,
  "Run inside scripts": (fleet) => fleet.watched.scripted,
  "Paced: Redis CPU per move, µs": (fleet) => spread(fleet.windows.map(redisCpu), 0),
  "Saturated: Redis CPU per move, µs": (fleet) => spread(fleet.saturatedWindows.map(redisCpu), 0),
  "Estimate: busy nodes per Redis core": (fleet) =>
    spread(
      fleet.windows.map((window) => ofServers(fleet, window.cpus) / redisCpu(window)),
      1,
    ),
};

export async function run(options) {
  const fleets = [];
  for (const key of options.only) fleets.push(await openFleet(COLUMNS[key], options));
  await interleave(fleets, { ...options, saturated: true });

  const onRedis = fleets.filter((fleet) => fleet.redis);
  for (const fleet of onRedis) {
    const seen = await fleet.redis.watch(() => fleet.play(options.rate, WATCH_SECONDS));
    const moves = fleet.timings.length;
    fleet.watched = { sent: perMove(seen.sent, moves), scripted: perMove(seen.scripted, moves) };
  }
  const sqlite = fleets.find((fleet) => !fleet.redis);
  const sections = [
    table(fleets, { ...speedRows(sqlite), ...MEMORY_ROWS, ...PLAY_ROWS }),
    `${options.rooms} four-player UNO rooms for each column, shared evenly by its nodes. CPU and memory are those of all its nodes, without Redis. ${method(options)} ${saturatedMethod(options)}`,
  ];
  if (onRedis.length) {
    sections.push(
      table(onRedis, REDIS_ROWS),
      `Redis ${onRedis[0].redis.version} with \`${PERSISTENCE.join(" ")}\`. The total of commands is from \`INFO commandstats\`; its split is from a further ${WATCH_SECONDS} s under \`MONITOR\`. The estimate is the nodes' paced CPU per move over Redis's. Nodes batch their commands, so these figures depend on the rate.`,
    );
  }
  return { sections, errors: errorsOf(fleets) };
}
