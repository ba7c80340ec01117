// UNO and the quiz on Colyseus, with its default patch rate, and nothing stored.
// The state tells a phone what `room:view` and `room:party` do; `view` fields reach only their
// owner. It holds no worded table, because a Colyseus app draws its own.
import { randomBytes } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { plays } from "./cards.js";
import { shuffled } from "./chance.js";
import { deal, play } from "./uno.js";

const EVENTS_SHOWN = 24;
const MATCHES_KEPT = 100;
const TURN_SECONDS = 60;
const QUESTION_SECONDS = 20;
const REVEAL_SECONDS = 10;
// The patches of all a room's clients share this buffer, and the default is too small for 100.
Encoder.BUFFER_SIZE = 256 * 1024;

const own = (type) => ({ type, view: true });
const OWN_CARDS = { array: "string", view: true };
const PERSON = {
  name: "string",
  seat: "uint8",
  online: "boolean",
  away: "boolean",
  sittingOut: "boolean",
  muted: "boolean",
  played: "number",
  wins: "number",
  vote: "boolean",
  playsNext: "boolean",
};
const PastMatch = schema({
  match: "string",
  game: "string",
  names: ["string"],
  winners: ["uint8"],
  reason: "string",
});
const PARTY = {
  match: "string",
  seq: "number",
  phase: "string",
  host: "string",
  locked: "boolean",
  paused: "boolean",
  endsAt: "float64",
  queue: ["string"],
  matches: [PastMatch],
};

const UnoPlayer = schema({ ...PERSON, hand: OWN_CARDS, legal: OWN_CARDS });
const UnoEvent = schema({
  type: "string",
  seat: "uint8",
  card: "string",
  count: "uint8",
  reason: "string",
});
const UnoState = schema({
  ...PARTY,
  people: { map: UnoPlayer },
  top: "string",
  turn: "uint8",
  direction: "int8",
  pile: "uint8",
  counts: ["uint8"],
  events: [UnoEvent],
});

const QuizPlayer = schema({
  ...PERSON,
  answered: "boolean",
  points: "number",
  picked: own("uint8"),
  gained: own("number"),
});
const QuizState = schema({
  ...PARTY,
  people: { map: QuizPlayer },
  round: "number",
  rounds: "number",
  revealed: "boolean",
  question: "string",
  answers: ["string"],
  correct: ["uint8"],
  votes: ["uint8"],
});

/** Touches only the places that differ, so that only they are sent. */
function update(list, values) {
  while (list.length > values.length) list.pop();
  for (const [index, value] of values.entries()) {
    if (index === list.length) list.push(value);
    else if (list[index] !== value) list[index] = value;
  }
}

class PartyRoom extends Room {
  /** In the order of their claim to a seat. */
  people = [];

  /** Handles a message from a person for whom `allowed` holds. */
  take(type, allowed, handle) {
    this.onMessage(type, (client, value) => {
      const person = this.state.people.get(client.sessionId);
      if (!allowed(person)) return client.error(400, `${type} was refused.`);
      this.state.seq += 1;
      handle(person, value);
    });
  }

  isHost = (person) => person.name === this.state.host;

  onCreate({ name, seats }) {
    this.seats = seats;
    this.state.assign({ seq: 0, phase: "waiting", host: name, locked: false, paused: false });
    this.take("start", this.isHost, () => this.start());
  }

  onJoin(client, { name }) {
    const seat = this.people.length < this.seats ? this.people.length + 1 : 0;
    const person = new this.Player().assign({ name, seat, online: true, played: 0, wins: 0 });
    this.people.push(person);
    this.state.people.set(client.sessionId, person);
    client.view = new StateView();
    client.view.add(person);
  }

  start() {
    this.state.assign({ match: randomBytes(15).toString("base64url"), phase: "playing" });
  }

  allow(seconds) {
    this.state.endsAt = Date.now() + seconds * 1000;
  }
}

class UnoRoom extends PartyRoom {
  state = new UnoState();
  Player = UnoPlayer;
  table = {
    shuffle: shuffled,
    tell: (event) => {
      if (this.state.events.length === EVENTS_SHOWN) this.state.events.shift();
      this.state.events.push(new UnoEvent().assign(event));
    },
  };

  onCreate(options) {
    super.onCreate(options);
    const { state } = this;
    this.take("end", this.isHost, () => this.end([], "ended"));
    this.take(
      "play",
      (person) => state.phase === "playing" && person.seat === state.turn,
      (person, card) => {
        const outcome = play(this.game, card, this.table);
        this.show();
        if (outcome === "won") this.end([person.seat]);
      },
    );
    this.take(
      "rematch",
      () => state.phase === "over",
      (person) => {
        person.vote = true;
        if (this.people.every(({ vote }) => vote)) this.start();
      },
    );
  }

  start() {
    super.start();
    this.seated = this.people.splice(0, this.seats);
    const bench = this.people.map(({ name }) => name);
    update(this.state.queue, bench);
    this.people.push(...this.seated);
    for (const [place, person] of this.people.entries()) {
      const seat = this.seated.indexOf(person) + 1;
      person.assign({ seat, vote: false, playsNext: place < this.seats });
      for (const cards of [person.hand, person.legal]) update(cards, []);
    }
    this.state.events.clear();
    this.game = deal(this.seats, this.table);
    this.show();
  }

  show() {
    const { hands, top, turn, direction, pile } = this.game;
    this.state.assign({ top, turn: turn + 1, direction, pile: pile.length });
    const counts = hands.map((hand) => hand.length);
    update(this.state.counts, counts);
    for (const [index, person] of this.seated.entries()) {
      update(person.hand, hands[index]);
      update(person.legal, index === turn ? hands[index].filter((card) => plays(card, top)) : []);
    }
    this.allow(TURN_SECONDS);
  }

  end(winners, reason) {
    const past = new PastMatch().assign({ match: this.state.match, game: "uno", reason });
    past.names.push(...this.seated.map(({ name }) => name));
    past.winners.push(...winners);
    if (this.state.matches.length === MATCHES_KEPT) this.state.matches.shift();
    this.state.matches.push(past);
    this.state.phase = "over";
    for (const person of winners.length ? this.seated : []) {
      person.played += 1;
      if (winners.includes(person.seat)) person.wins += 1;
    }
  }
}

class QuizRoom extends PartyRoom {
  state = new QuizState();
  Player = QuizPlayer;
  gains = new Map();

  onCreate(options) {
    super.onCreate(options);
    this.questions = options.questions;
    this.state.assign({ round: 0, rounds: this.questions.length });
    this.take("next", this.isHost, () => this.ask());
    this.take(
      "answer",
      (person) => !person.answered,
      (person, picked) => {
        person.assign({ picked, answered: true });
        const left = (this.state.endsAt - Date.now()) / (QUESTION_SECONDS * 1000);
        const right = this.asked.correct.includes(picked);
        this.gains.set(person, right ? Math.round(500 + 500 * left) : 0);
        if (this.gains.size === this.people.length) this.reveal();
      },
    );
  }

  start() {
    super.start();
    for (const person of this.people) person.points = 0;
    this.ask();
  }

  ask() {
    const { state } = this;
    this.asked = this.questions[state.round];
    state.assign({ round: state.round + 1, revealed: false, question: this.asked.question });
    update(state.answers, this.asked.answers);
    state.correct.clear();
    state.votes.clear();
    this.gains.clear();
    for (const person of this.people) person.assign({ answered: false, picked: 0, gained: 0 });
    this.allow(QUESTION_SECONDS);
  }

  reveal() {
    const { answers, correct } = this.asked;
    const picking = (number) => this.people.filter(({ picked }) => picked === number).length;
    this.state.revealed = true;
    this.state.correct.push(...correct);
    this.state.votes.push(...answers.map((_, index) => picking(index + 1)));
    for (const [person, gained] of this.gains) {
      person.assign({ gained, points: person.points + gained });
    }
    this.allow(REVEAL_SECONDS);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("uno", UnoRoom);
server.define("quiz", QuizRoom);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${transport.server.address().port}`);
