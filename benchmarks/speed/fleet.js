// The driver: paces moves over many rooms and measures what the servers spend on them.
import { setTimeout as sleep } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { SEATS } from "./cards.js";
import { cpuMicroseconds, residentKilobytes, stopping } from "./processes.js";
import { ofServers } from "./report.js";

const OPENING_AT_ONCE = 16;
const MOVES_IN_A_MATCH = 50;
const WARM_UP_SECONDS = 3;
const LEAD_IN_SECONDS = 0.5;
const SATURATED_LEAD_IN_SECONDS = 0.25;
const ANSWER_SECONDS = 10;
export const STALL_MS = 10;

export async function until(done, seconds) {
  const deadline = performance.now() + seconds * 1000;
  while (!done() && performance.now() < deadline) await sleep(1);
  return done();
}

export class Fleet {
  rooms = [];
  idle = new Set();
  sentAt = new Map();
  windows = [];
  saturatedWindows = [];
  saturating = false;
  timings = [];
  matches = 0;
  errors = 0;
  /** May read a counter of the caller's, at both ends of a paced window. */
  count = async () => 0;

  /** `servers` are the processes whose CPU time counts. */
  constructor(name, ...servers) {
    this.name = name;
    this.pids = servers.map((server) => server.pid);
  }

  offer(room) {
    if (this.saturating) this.send(room);
    else this.idle.add(room);
  }

  moved(room) {
    this.timings.push({ from: this.sentAt.get(room), to: performance.now() });
    this.sentAt.delete(room);
  }

  fail(reason) {
    if (stopping) return;
    if (!this.errors) console.error(`${this.name}: ${reason}`);
    this.errors += 1;
  }

  kilobytes() {
    return ofServers(this, this.pids.map(residentKilobytes));
  }

  /** Growth of the servers' resident memory since they stood empty. */
  kilobytesPerConnection() {
    return (this.kilobytes() - this.emptyKilobytes) / (this.rooms.length * SEATS);
  }

  async seat(count, Room, open) {
    console.error(`${this.name}: seating ${count * SEATS} players`);
    this.emptyKilobytes = this.kilobytes();
    this.rooms = Array.from({ length: count }, () => new Room());
    const waiting = this.rooms.entries();
    const opener = async () => {
      for (const [index, room] of waiting) await open(room, index);
    };
    await Promise.all(Array.from({ length: OPENING_AT_ONCE }, opener));
    await this.settle();
    this.seatedKilobytes = this.kilobytesPerConnection();
    return this;
  }

  send(room) {
    this.idle.delete(room);
    // A turn clock may have moved for the room; it offers itself again when all seats know.
    if (!room.ready) return false;
    this.sentAt.set(room, performance.now());
    room.move();
    return true;
  }

  async settle() {
    if (await until(() => this.idle.size === this.rooms.length, ANSWER_SECONDS)) return;
    const stuck = this.rooms.length - this.idle.size;
    throw new Error(`${this.name}: ${stuck} rooms had no answer in ${ANSWER_SECONDS} s.`);
  }

  /** Puts the rooms at different points of a match, so that any window has its share of endings. */
  async stagger() {
    console.error(`${this.name}: warming up`);
    for (let round = 1; round < MOVES_IN_A_MATCH; round++) {
      for (const room of this.rooms.filter((_, index) => index % MOVES_IN_A_MATCH >= round)) {
        if (this.sentAt.size >= 200) await until(() => this.sentAt.size < 100, ANSWER_SECONDS);
        this.send(room);
      }
      await this.settle();
    }
  }

  /** Sends `rate` moves a second, each to the room that has waited longest. */
  async play(rate, seconds) {
    const perMs = rate / 1000;
    const ticks = [];
    this.timings = [];
    let last = performance.now();
    let owed = 0;
    for (const end = last + seconds * 1000; last < end; ) {
      await sleep(1);
      const now = performance.now();
      ticks.push({ from: last, to: now });
      // Lost time is made up gently: a burst would queue at the server and be cheaper per move.
      owed = Math.min(owed + (now - last) * perMs, Math.max(rate / 4, 2));
      last = now;
      for (let burst = Math.ceil(4 * perMs); burst && owed >= 1 && this.idle.size; burst--) {
        if (this.send(this.idle.values().next().value)) owed -= 1;
      }
    }
    await this.settle();
    return ticks;
  }

  /** Moves every room again as soon as its last move has reached all seats. */
  async saturate(seconds) {
    this.timings = [];
    this.saturating = true;
    for (const room of [...this.idle]) this.send(room);
    await sleep(seconds * 1000);
    this.saturating = false;
    await this.settle();
  }

  /** Plays long enough for Node to have compiled its hot paths. */
  async warm({ rate }) {
    await this.stagger();
    await this.saturate(WARM_UP_SECONDS);
    await this.play(rate, WARM_UP_SECONDS);
    return this;
  }

  async measureSaturated({ seconds }) {
    await this.saturate(SATURATED_LEAD_IN_SECONDS);
    const before = this.pids.map(cpuMicroseconds);
    const started = performance.now();
    await this.saturate(seconds / 2);
    const moves = this.timings.length;
    this.saturatedWindows.push({
      rate: (1000 * moves) / (performance.now() - started),
      cpus: this.pids.map((pid, index) => (cpuMicroseconds(pid) - before[index]) / moves),
    });
  }

  /** One measured window. */
  async measure({ rate, seconds }) {
    runInNewContext("gc")();
    await this.play(rate, LEAD_IN_SECONDS);
    const counted = await this.count();
    const { matches } = this;
    const before = this.pids.map(cpuMicroseconds);
    const started = performance.now();
    const ticks = await this.play(rate, seconds);
    const elapsed = (performance.now() - started) / 1000;
    const moves = this.timings.length;
    const cpus = this.pids.map((pid, index) => (cpuMicroseconds(pid) - before[index]) / moves);
    const stalls = ticks.filter(({ from, to }) => to - from > STALL_MS);
    const clear = (move) => !stalls.some(({ from, to }) => from < move.to && move.from < to);
    const length = ({ from, to }) => to - from;
    this.windows.push({
      cpus,
      moves,
      rate: moves / elapsed,
      matches: this.matches - matches,
      counted: ((await this.count()) - counted) / moves,
      latencies: this.timings.map(length),
      clearLatencies: this.timings.filter(clear).map(length),
      lags: ticks.map((tick) => Math.max(length(tick) - 1, 0)),
    });
  }
}

export async function warmFleet(name, server, Room, options, door) {
  const fleet = new Fleet(name, server);
  await fleet.seat(options.rooms, Room, (room) => room.open(fleet, server.url, door));
  return fleet.warm(options);
}

/** Measures the fleets in turns, so that a slow spell of the machine falls on all of them. */
export async function interleave(fleets, options) {
  for (let pair = 1; pair <= options.pairs; pair++) {
    for (const fleet of fleets) await fleet.measure(options);
    if (options.saturated) for (const fleet of fleets) await fleet.measureSaturated(options);
    const cpus = (windows) => windows.slice(-1).map(({ cpus }) => cpus.map(Math.round).join("+"));
    const figures = fleets.map(
      ({ name, windows, saturatedWindows }) =>
        `${name} ${[...cpus(windows), ...cpus(saturatedWindows)].join(" and ")}`,
    );
    console.error(`${pair}/${options.pairs}, µs a move: ${figures.join("; ")}`);
  }
}
