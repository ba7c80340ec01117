// How long the disk under the servers' data takes to flush.
import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder } from "./processes.js";

/** The milliseconds of 200 flushes, each of 8 KB appended to a file. */
export async function timeFlushes() {
  const file = openSync(join(temporaryFolder(), "log"), "a");
  const times = [];
  while (times.length < 200) {
    await sleep(1);
    writeSync(file, Buffer.alloc(8192));
    const began = performance.now();
    fdatasyncSync(file);
    times.push(performance.now() - began);
  }
  closeSync(file);
  return times;
}
