// What a move costs the server. Linux only: CPU time and memory are read from /proc.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { stopAll } from "./processes.js";
import { hardware } from "./report.js";

const COLUMNS = {
  compare: ["plain", "changes", "views", "relay", "boardgame"],
  party: ["changes", "views", "relay", "colyseus"],
  cluster: ["sqlite", "redis", "local", "remote"],
};

const USAGE = `Usage: node benchmarks/speed/run.js [MODE] [options]

  compare        Game Night, a bare Node relay and boardgame.io, paced and saturated (the default)
  party          bytes, CPU and time in one crowded room, beside the relay and Colyseus
  quizzes        how many quizzes of 100 players one process holds
  scale          ten times the rooms at the same move rate, on one process
  cluster        SQLite, one node on Redis, and two with local and with remote seats
  takeover       how long the rooms of a killed node stand still

  --python PATH  the Python that has gamenight (default: .venv/bin/python)
  --rate N       moves a second (1000; on Redis 500)
  --rooms N      four-player rooms (200; scale and takeover 2500), or quizzes (100)
  --seconds N    length of a paced window (2; scale 25; cluster 5; quizzes 25); a saturated one is half
  --pairs N      windows for each server, taken in turns (7; scale 5; cluster 5);
                 in party, questions (5), and half as many votes
  --matches N    party: the matches of a long evening (200)
  --steps N      quizzes: in how many steps they are opened (4)
  --only A,B     the columns to run, of:
${Object.entries(COLUMNS)
  .map(([mode, columns]) => `                 ${mode}: ${columns.join(", ")}`)
  .join("\n")}

Install first: npm ci && npm ci --prefix benchmarks/speed`;

const DEFAULTS = {
  compare: { rate: 1000, rooms: 200, seconds: 2, pairs: 7 },
  party: { matches: 200, pairs: 5 },
  // A window holds a question and a reveal of every quiz.
  quizzes: { rooms: 100, seconds: 25, steps: 4 },
  // A window as long as the ping interval holds every connection's heartbeat.
  scale: { rate: 1000, rooms: 2500, seconds: 25, pairs: 5 },
  cluster: { rate: 500, rooms: 200, seconds: 5, pairs: 5 },
  takeover: { rate: 500, rooms: 2500 },
};

function readColumns(mode, only) {
  const columns = COLUMNS[mode] ?? [];
  const asked = only?.split(",") ?? columns;
  const unknown = asked.find((column) => !columns.includes(column));
  if (unknown !== undefined) throw new Error(`${mode} has no column "${unknown}".`);
  return columns.filter((column) => asked.includes(column));
}

function readArguments() {
  const text = { type: "string" };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      python: text,
      rate: text,
      rooms: text,
      seconds: text,
      pairs: text,
      matches: text,
      steps: text,
      only: text,
      help: { type: "boolean" },
    },
  });
  const [mode = "compare", ...rest] = positionals;
  if (!Object.hasOwn(DEFAULTS, mode) || rest.length)
    throw new Error(`Unknown mode: ${positionals.join(" ")}`);
  const python = fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));
  const options = { mode, python, ...DEFAULTS[mode], ...values };
  for (const name of Object.keys(DEFAULTS[mode])) {
    if (!/^[1-9]\d*$/.test(options[name]))
      throw new Error(`--${name} takes a whole number from 1.`);
    options[name] = Number(options[name]);
  }
  return { ...options, only: readColumns(mode, values.only) };
}

async function finish(status, message) {
  if (message) console.error(message);
  await stopAll();
  process.exit(status);
}

let options;
try {
  options = readArguments();
} catch (error) {
  await finish(2, `${error.message}\n\n${USAGE}`);
}
if (options.help) {
  console.log(USAGE);
  await finish(0);
}

// Lets the driver collect its garbage between windows instead of inside one.
setFlagsFromString("--expose-gc");
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.on(signal, () => finish(1, "Stopped."));
process.on("uncaughtException", (error) => finish(1, error.stack));
const limitSeconds = 300 + 8 * (options.pairs ?? options.steps ?? 1) * ((options.seconds ?? 0) + 5);
setTimeout(() => finish(1, `Not done after ${limitSeconds} s.`), limitSeconds * 1000);

try {
  const { run } = await import(`./${options.mode}.js`);
  const { sections, errors } = await run(options);
  console.log([...sections, hardware(options.python)].join("\n\n"));
  await finish(errors ? 1 : 0, errors ? `${errors} errors: the figures do not count.` : "");
} catch (error) {
  await finish(
    1,
    error.code === "ERR_MODULE_NOT_FOUND" ? `${error.message}\n\n${USAGE}` : error.message,
  );
}
