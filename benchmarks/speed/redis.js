// A Redis of the benchmark's own, and counts of the commands that it runs.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { start, temporaryFolder } from "./processes.js";
import { sum } from "./report.js";

const HOST = "127.0.0.1";
export const PERSISTENCE = ["--appendonly", "yes", "--appendfsync", "always"];

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function startRedis() {
  const port = await freePort();
  const place = ["--bind", HOST, "--port", port, "--dir", temporaryFolder()];
  const { pid } = await start(
    "redis-server",
    [...place, "--save", "", ...PERSISTENCE],
    /Ready to accept/,
  );
  const info = async (section) =>
    (await promisify(execFile)("redis-cli", ["-h", HOST, "-p", port, "info", section])).stdout;
  return {
    pid,
    url: `redis://${HOST}:${port}`,
    version: (await info("server")).match(/redis_version:(\S+)/)[1],

    /** Commands so far, those inside scripts included. */
    async commands() {
      const calls = (await info("commandstats")).matchAll(/:calls=(\d+)/g);
      return sum([...calls].map((found) => Number(found[1])));
    },

    /** Tells sent commands from scripted ones. MONITOR is costly, so keep it out of CPU windows. */
    async watch(during) {
      const seen = { sent: new Map(), scripted: new Map() };
      const socket = connect(port, HOST);
      const lines = createInterface({ input: socket });
      socket.write("MONITOR\r\n");
      await once(lines, "line");
      lines.on("line", (line) => {
        const [, source, name] = line.match(/^\+\S+ \[\d+ (\S+)\] "(\w+)"/) ?? [];
        const counts = source === "lua" ? seen.scripted : seen.sent;
        if (name) counts.set(name.toUpperCase(), (counts.get(name.toUpperCase()) ?? 0) + 1);
      });
      await during();
      socket.write("QUIT\r\n");
      await once(socket, "close");
      return seen;
    },
  };
}
