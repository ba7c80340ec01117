// What a move costs the server. Linux only: CPU time and memory are read from /proc.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { stopAll } from "./processes.js";
import { hardware } from "./report.js";

const USAGE = `Usage: node benchmarks/speed/run.js [compare|scale|cluster|takeover] [options]

  compare        Game Night, a bare Node relay and boardgame.io, paced and saturated (the default)
  scale          ten times the rooms at the same move rate, on one process
  cluster        two nodes on one Redis, with local and with remote seats
  takeover       how long the rooms of a killed node stand still

  --python PATH  the Python that has gamenight (default: .venv/bin/python)
  --rate N       moves a second (1000; on Redis 500)
  --rooms N      four-player rooms (200; scale and takeover 2500)
  --seconds N    length of a paced window (2; scale 25; cluster 5); a saturated one is half
  --pairs N      windows for each server, taken in turns (7; scale 5; cluster 5)

Install first: npm ci --prefix benchmarks/speed`;

const DEFAULTS = {
  compare: { rate: 1000, rooms: 200, seconds: 2, pairs: 7 },
  // A window as long as the ping interval holds every connection's heartbeat.
  scale: { rate: 1000, rooms: 2500, seconds: 25, pairs: 5 },
  cluster: { rate: 500, rooms: 200, seconds: 5, pairs: 5 },
  takeover: { rate: 500, rooms: 2500 },
};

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
  return options;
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
const limitSeconds = 300 + 8 * (options.pairs ?? 1) * ((options.seconds ?? 0) + 5);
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
