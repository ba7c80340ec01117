// What one crowded room costs its phones and its server: an UNO move, a vote and a quiz question.
import { ColyseusParty, GameNightParty, RelayParty, UNO_SEATS } from "./parties.js";
import { LONG_TURNS, startGameNight, startNode } from "./processes.js";
import { median, spread, sum, table } from "./report.js";
import { move, question, quizScripts, skipTo, startMatch, vote } from "./workloads.js";

const PARTY = 24;
const QUIZ = 100;
const MOVES = 40;
const CARDS_IN_HAND = 7;

const gameNight = ({ python }) => startGameNight(python, ...LONG_TURNS);
const COLUMNS = {
  changes: { name: "Game Night", Party: GameNightParty, start: gameNight, changes: true },
  views: { name: "With whole views", Party: GameNightParty, start: gameNight },
  relay: {
    name: "Node relay",
    Party: RelayParty,
    start: () => startNode("relay-server.js", CARDS_IN_HAND),
  },
  colyseus: {
    name: "Colyseus",
    Party: ColyseusParty,
    start: () => startNode("colyseus-server.js"),
    patches: true,
  },
};

async function open(columns, ...room) {
  for (const column of columns) {
    const { pid, patches } = column;
    column.party = Object.assign(new column.Party(), { pid, patches, matches: 0 });
    await column.party.open(column, ...room);
  }
}

/** Runs a workload on the columns in turns, and returns its table. */
async function compare(title, columns, times, workload, moreRows) {
  console.error(title);
  const taken = new Map(columns.map((column) => [column, []]));
  for (let round = 0; round < times; round++) {
    for (const column of columns) {
      const figures = await workload(column.party, round).catch((error) => {
        throw new Error(`${title}, ${column.name}: ${error.message}`);
      });
      taken.get(column).push(figures);
    }
  }
  const each = (column, key) => taken.get(column).map((figures) => figures[key]);
  const mean = (values) => Math.round(sum(values) / values.length);
  const byPhone = (column) =>
    column.party.phones.map((_, phone) => mean(each(column, "bytes").map((bytes) => bytes[phone])));
  const relay = columns.find(({ Party }) => Party === RelayParty);
  const rows = {
    "Bytes a phone, mean": (column) => mean(each(column, "bytes").flat()),
    "Bytes of the phone that got most": (column) => Math.max(...byPhone(column)),
    "Server CPU a move, µs": (column) => spread(each(column, "cpu"), 0),
    "Until the last phone has it, ms": (column) => spread(each(column, "ms"), 1),
    ...(relay && {
      "× Node relay": (column) =>
        (median(each(column, "ms")) / median(each(relay, "ms"))).toFixed(2),
    }),
    ...moreRows,
  };
  return `**${title}**\n\n${table(columns, rows)}`;
}

export async function run(options) {
  const columns = [];
  for (const key of options.only) {
    columns.push({ ...COLUMNS[key], ...(await COLUMNS[key].start(options)) });
  }
  const sections = [];
  const votes = Math.ceil(options.pairs / 2);

  await open(columns, "uno", PARTY);
  for (const { party } of columns) await startMatch(party);
  for (const matches of new Set([1, options.matches])) {
    for (const { party } of columns) await skipTo(party, matches);
    const after = `after ${matches} ${matches === 1 ? "match" : "matches"}`;
    const history = { "Past matches that a phone lists": ({ party }) => party.phones[0].history() };
    sections.push(
      await compare(`An UNO move ${after}`, columns, MOVES, move, history),
      await compare(`A vote to play again ${after}`, columns, votes, vote),
    );
  }

  const [first, ...scripts] = quizScripts(options.pairs + 1, QUIZ);
  const questions = [first, ...scripts].map(({ asked }) => asked);
  await open(columns, "quiz", QUIZ, questions);
  for (const { party } of columns) await question(party, first, 0.3);
  sections.push(
    await compare("A quiz question", columns, scripts.length, (party, round) =>
      question(party, scripts[round], 2),
    ),
    `UNO has ${UNO_SEATS} seats and ${PARTY - UNO_SEATS} on the bench. All ${PARTY} vote, and all ${QUIZ} answer, within 2 s. Each column takes its turn at moves (${MOVES}), votes (${votes}) and questions (${scripts.length}); bytes are means, the rest medians (range). Bytes are read at the TCP socket. Time runs from the last move, vote or answer until its result has arrived, before any phone decodes.`,
  );
  return { sections, errors: 0 };
}
