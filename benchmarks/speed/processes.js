// Starts the servers, reads what they use from /proc, and ends them.
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+(?=\s)/;
const children = [];
const folders = [];
export let stopping = false;

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "gamenight-speed-")));
  return folders.at(-1);
}

/** Runs a program and waits until it prints something that matches `ready`. */
export function start(command, args, ready) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GAMENIGHT_"));
  const env = { ...Object.fromEntries(inherited), NODE_ENV: "production" };
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  children.push({ child, closed: new Promise((resolve) => child.on("close", resolve)) });
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output = output.slice(-4000) + chunk;
      const found = output.match(ready);
      if (found) resolve({ pid: child.pid, announced: found[0] });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", (error) => reject(new Error(`Cannot run ${command}: ${error.message}`)));
    child.on("close", () => reject(new Error(`${command} ended before it was ready:\n${output}`)));
  });
}

async function startServer(command, args) {
  const { pid, announced } = await start(command, args, ADDRESS);
  return { pid, url: announced };
}

/** Or a room that waits while other servers warm up is moved by its clock, under the driver's feet. */
export const LONG_TURNS = ["--set", "uno.turn_seconds=600"];

const beside = (file) => fileURLToPath(new URL(file, import.meta.url));
const serve = () => ["serve", "--testing", "--port", "0", "--data", temporaryFolder()];

export function startGameNight(python, ...flags) {
  return startServer(python, ["-m", "gamenight", ...serve(), ...flags]);
}

export function startNode(script, ...args) {
  return startServer(process.execPath, [beside(script), ...args]);
}

export async function stopAll() {
  stopping = true;
  // Their data is thrown away, so there is nothing for a gentle stop to save.
  for (const { child } of children) if (child.pid) child.kill("SIGKILL");
  await Promise.all(children.map(({ closed }) => closed));
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
}

/** User and system time of all threads, in microseconds. */
export function cpuMicroseconds(pid) {
  let nanoseconds = 0;
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    nanoseconds += Number.parseInt(
      readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"),
      10,
    );
  }
  if (nanoseconds) return nanoseconds / 1000;
  // A kernel without scheduler statistics still counts ticks of 10 ms.
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10_000;
}

export function residentKilobytes(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
}
