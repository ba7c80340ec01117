// How many quizzes of 100 one process holds, at the game's own pace.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { names, seeded } from "./chance.js";
import { connect, joining, postRoom } from "./clients.js";
import { BareSocket, DecodingSocket, PATIENCE_MS, Phone, PING_MS, TICK_MS } from "./phones.js";
import { cpuMicroseconds, residentKilobytes, startGameNight, stopping } from "./processes.js";
import { percentile, sum, table } from "./report.js";

const NAMES = names(100);
const JOINING_AT_ONCE = 10;
const BOUND_MS = { ack: 250, reveal: 500 };
/** About how long a question and its reveal take. */
const CYCLE_SECONDS = 22;
const LONGEST_PHASE_SECONDS = 20;
/** Nothing else happens in a room for this long after a reveal. */
const SETTLE_MS = 2000;
const TICK_GROUPS = 100;
const LAG_SAMPLE_MS = 10;

/** Log-normal around 6 s. The game hurries the last fifth, who then answer within 3 s. */
function thinkingTimes(count, random) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const times = Array.from({ length: count }, () => 6000 * Math.exp(0.45 * normal()));
  const hurry = percentile(times, 0.8);
  return times.map((ms) => (ms > hurry ? hurry + 3000 * random() : ms));
}

/** All the phones, and what they have met since `begin`. */
class Crowd {
  phones = [];
  failures = new Map();

  constructor() {
    this.begin();
    // Each phone ticks twice a second, at a moment of its own.
    const began = performance.now();
    let ticks = 0;
    setInterval(() => {
      const due = ((performance.now() - began) / TICK_MS) * TICK_GROUPS;
      // After a stall of the driver, no phone ticks twice before it could hear its ack.
      for (ticks = Math.max(ticks, Math.floor(due) - TICK_GROUPS); ticks < due; ticks++) {
        for (let at = ticks % TICK_GROUPS; at < this.phones.length; at += TICK_GROUPS) {
          this.phones[at].tick();
        }
      }
    }, TICK_MS / TICK_GROUPS);
  }

  begin() {
    this.began = performance.now();
    this.times = { answer: [], "room:ping": [], reveal: [] };
  }

  acked(event, ms) {
    this.times[event]?.push(ms);
  }

  fail = (reason) => {
    if (!stopping) this.failures.set(reason, (this.failures.get(reason) ?? 0) + 1);
  };
}

class Quiz {
  phones = [];
  phase = 0;

  constructor(crowd, number) {
    this.crowd = crowd;
    this.random = seeded(`quiz ${number}`);
  }

  async open(url) {
    const { crowd } = this;
    const options = { start: "host", rounds: 100 };
    const code = await postRoom(url, { game: "quiz", seats: NAMES.length, options });
    const join = async (socket, name) => {
      const phone = new Phone(socket, crowd);
      await new Promise((resolve) => phone.call(joining(code, name), resolve));
      this.phones.push(phone);
      crowd.phones.push(phone);
    };
    const host = await connect(`${url}/quiz`, crowd.fail, { changes: true });
    const waiting = NAMES.values();
    await join(new DecodingSocket(host), waiting.next().value);
    const door = async () => {
      for (const name of waiting) {
        await join(await new BareSocket().connect(url, "/quiz", crowd.fail), name);
      }
    };
    await Promise.all(Array.from({ length: JOINING_AT_ONCE }, door));
    host.on("room:view", (view) => this.see(view));
    this.phaseAt = performance.now();
    this.phones[0].call(["room:start"]);
  }

  see({ table, state, legal }) {
    if (!table?.phase || table.phase.number === this.phase) return;
    this.phase = table.phase.number;
    this.phaseAt = performance.now();
    if (state.phase === "question") this.answer(legal);
    else this.timeReveal(state.votes);
  }

  answer(legal) {
    const { phase, random } = this;
    const times = thinkingTimes(this.phones.length, random);
    for (const [index, phone] of this.phones.entries()) {
      const move = legal[Math.floor(random() * legal.length)];
      setTimeout(() => {
        this.answeredAt = performance.now();
        phone.call(["room:aim", { number: phase }]);
        phone.call(move);
      }, times[index]);
    }
  }

  /** The last event that a phone has had by then is the reveal, so it need not be decoded. */
  async timeReveal(votes) {
    const { crowd, answeredAt } = this;
    if (sum(votes) !== this.phones.length) crowd.fail("a reveal lacked answers");
    await sleep(SETTLE_MS);
    const heard = this.phones.map(({ socket }) => socket.heardAt);
    if (Math.min(...heard) < answeredAt) crowd.fail("a phone had no reveal");
    if (answeredAt > crowd.began) crowd.times.reveal.push(Math.max(...heard) - answeredAt);
  }
}

async function measure(crowd, quizzes, server, seconds) {
  const lag = monitorEventLoopDelay({ resolution: LAG_SAMPLE_MS });
  const cpus = () => [server.pid, process.pid].map(cpuMicroseconds);
  const before = cpus();
  crowd.begin();
  lag.enable();
  await sleep(seconds * 1000);
  lag.disable();
  const elapsed = (performance.now() - crowd.began) / 1000;
  const [serverCpu, driverCpu] = cpus().map((now, at) => (now - before[at]) / elapsed / 10_000);
  for (const { phaseAt } of quizzes) {
    if (performance.now() - phaseAt > LONGEST_PHASE_SECONDS * 1000)
      crowd.fail("a quiz stood still");
  }
  const { times } = crowd;
  crowd.begin();
  const failures = [...crowd.failures].map(([reason, count]) => `${count} × ${reason}`);
  const holds =
    !failures.length &&
    percentile(times.answer, 0.99) <= BOUND_MS.ack &&
    percentile(times.reveal, 0.99) <= BOUND_MS.reveal;
  const kilobytes = residentKilobytes(server.pid) - server.emptyKilobytes;
  return {
    name: `${quizzes.length} quizzes`,
    connections: crowd.phones.length,
    ...{ holds, failures, times, elapsed, serverCpu, driverCpu, lag, kilobytes },
  };
}

const timesOf = (kind) => (step) =>
  [0.5, 0.99, 1].map((share) => percentile(step.times[kind], share).toFixed(1)).join(" / ");
const rateOf = (kind) => (step) => (step.times[kind].length / step.elapsed).toFixed(0);

const ROWS = {
  Holds: (step) => (step.holds ? "yes" : "no"),
  Connections: (step) => step.connections,
  "Answers a second": rateOf("answer"),
  "Pings a second": rateOf("room:ping"),
  "Reveals timed": (step) => step.times.reveal.length,
  "Answer's ack p50 / p99 / max, ms": timesOf("answer"),
  "Ping's ack p50 / p99 / max, ms": timesOf("room:ping"),
  "Reveal on the last phone p50 / p99 / max, ms": timesOf("reveal"),
  "Server CPU, % of a core": (step) => step.serverCpu.toFixed(0),
  "KB per connection": (step) => (step.kilobytes / step.connections).toFixed(1),
  "Driver CPU, % of a core": (step) => step.driverCpu.toFixed(0),
  "Driver's loop lag p99 / max, ms": ({ lag }) =>
    [lag.percentile(99), lag.max].map((ns) => (ns / 1e6 - LAG_SAMPLE_MS).toFixed(1)).join(" / "),
  Failures: (step) => step.failures.join("; ") || "none",
};

export async function run({ python, rooms, seconds, steps: stepCount }) {
  const server = await startGameNight(python);
  server.emptyKilobytes = residentKilobytes(server.pid);
  const crowd = new Crowd();
  const quizzes = [];
  const steps = [];
  while (quizzes.length < rooms && (steps.at(-1)?.holds ?? true)) {
    const more = Math.min(Math.ceil(rooms / stepCount), rooms - quizzes.length);
    const began = performance.now();
    for (let index = 0; index < more && !crowd.failures.size; index++) {
      await sleep(Math.max(0, began + (index / more) * CYCLE_SECONDS * 1000 - performance.now()));
      quizzes.push(new Quiz(crowd, quizzes.length));
      await quizzes.at(-1).open(server.url);
    }
    const step = await measure(crowd, quizzes, server, seconds);
    console.error(`${step.name}: ${step.holds ? "held" : "not held"}`);
    steps.push(step);
  }
  const held = steps.findLast(({ holds }) => holds)?.name ?? "none of these";
  const sections = [
    table(steps, ROWS),
    `One process holds ${held}, of ${NAMES.length} players each. It holds them if, over ${seconds} s, p99 is at most ${BOUND_MS.ack} ms for an answer's ack and ${BOUND_MS.reveal} ms from the last answer to the reveal on the last phone; and if, while people join too, nobody is refused, dropped or kept waiting for ${PATIENCE_MS / 1000} s. The steps end at the first that does not hold.`,
    `The quizzes start spread over ${CYCLE_SECONDS} s. People answer after 6 s at the median, and the last fifth within 3 s of being hurried. Phones ask for changes, and ping ${PING_MS / 1000} s after they last heard anything. One phone a room decodes.`,
  ];
  return { sections, errors: 0 };
}
