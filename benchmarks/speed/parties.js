// One room of phones on each kind of server, behind the same methods.
// A phone's `uno()` and `quiz()` give what it has decoded, in one shape for all servers.
import { Client } from "colyseus.js";
import { names } from "./chance.js";
import { ask, connect, joining, postRoom } from "./clients.js";
import { stopping } from "./processes.js";
import { tapped } from "./taps.js";

export const UNO_SEATS = 10;

function fail(reason) {
  if (!stopping) throw new Error(reason);
}

/** The relay takes Game Night's events. The first phone is the host's. */
class SocketIoParty {
  phones = [];

  async add(url, Phone, options) {
    const { client, tap } = await tapped(() => connect(url, fail, options));
    client.on("ERROR", fail);
    this.phones.push(new Phone(client, tap));
    return client;
  }

  start() {
    return ask(this.phones[0].socket, "room:start");
  }

  end() {
    return ask(this.phones[0].socket, "room:end");
  }

  play(phone, card) {
    const { seat, hand } = phone.uno();
    phone.send("SC", `${this.code}-${seat}-${card}-${hand.length === 2 ? 1 : 0}`);
  }

  vote(phone) {
    phone.send("room:rematch");
  }
}

class SocketIoPhone {
  constructor(socket, tap) {
    this.socket = socket;
    this.tap = tap;
  }

  /** Asks for an ack, as the app does. A refusal also comes as `ERROR`. */
  send(...event) {
    this.socket.emit(...event, () => {});
  }
}

class GameNightPhone extends SocketIoPhone {
  constructor(socket, tap) {
    super(socket, tap);
    socket.on("room:view", (view) => {
      this.view = view;
    });
    socket.on("room:party", (party) => {
      this.party = party;
    });
  }

  uno() {
    const { seq, match, phase, you, state } = this.view;
    const { hand, top, turn, counts } = state;
    return { seq, match, over: phase === "over", seat: you ?? 0, hand, top, turn, counts };
  }

  quiz() {
    const { round, phase, question, picked, correct, votes, points = {} } = this.view.state;
    const revealed = phase === "reveal";
    return { round, revealed, question, picked, correct, votes, points: Object.values(points) };
  }

  history() {
    return this.party.matches.length;
  }
}

export class GameNightParty extends SocketIoParty {
  async open({ url, changes }, game, people, questions) {
    const request =
      game === "uno"
        ? { game, seats: UNO_SEATS, options: { start: "host" } }
        : { game, seats: people, options: { start: "host", questions, reveal_seconds: 600 } };
    this.code = await postRoom(url, request);
    for (const name of names(people)) {
      const socket = await this.add(`${url}/${game}`, GameNightPhone, { changes });
      await ask(socket, ...joining(this.code, name));
    }
  }

  next() {
    this.phones[0].send("room:next");
  }

  answer(phone, pick) {
    phone.send("room:aim", { number: phone.view.table.phase.number });
    phone.send("answer", pick);
  }
}

class RelayPhone extends SocketIoPhone {
  table = { seq: 0, hand: [] };

  constructor(socket, tap) {
    super(socket, tap);
    const table = (fields) => Object.assign(this.table, fields);
    socket.on("room:seat", ({ room, seat }) => table({ room, seat }));
    // A match is shown once its first round is.
    socket.on("GS", (match) => socket.once("RI", () => table({ match, over: false })));
    socket.on("GO", () => table({ over: true }));
    socket.on("PC", (hand) => table({ hand: hand.match(/\w-\w/g) }));
    socket.on("RI", (info) => {
      const [turn, ...counts] = info.slice(4).split("-").map(Number);
      table({ seq: this.table.seq + 1, top: info.slice(0, 3), turn, counts });
    });
    socket.on("question", (question) => {
      this.shown = { ...question, revealed: false };
    });
    socket.on("reveal", (reveal) => {
      this.shown = { ...reveal, revealed: true };
    });
  }

  uno() {
    return { ...this.table };
  }

  quiz() {
    return { ...this.shown, picked: this.picked };
  }

  history() {
    return 0;
  }
}

export class RelayParty extends SocketIoParty {
  async open({ url }, game, people) {
    this.game = game;
    for (let index = 0; index < people; index++) {
      const socket = await this.add(`${url}/uno`, RelayPhone);
      if (index) await ask(socket, "JG", this.code);
      else await ask(socket, "CG", String(game === "uno" ? UNO_SEATS : people));
      this.code = this.phones[0].table.room;
    }
  }

  start(script) {
    return this.game === "uno" ? super.start() : this.next(script);
  }

  /** It has no rules, so it is told the reveal in advance. */
  next({ reveal }) {
    this.phones[0].send("room:next", reveal);
  }

  answer(phone, pick) {
    phone.picked = pick;
    phone.send("answer", pick);
  }
}

class ColyseusPhone {
  constructor(room, tap) {
    this.room = room;
    this.tap = tap;
    room.onError((_code, message) => fail(message));
    room.onLeave((code) => fail(`disconnected: ${code}`));
  }

  get own() {
    return this.room.state.people.get(this.room.sessionId);
  }

  uno() {
    const { seq, match, phase, top, turn, counts } = this.room.state;
    const { seat, hand = [] } = this.own;
    const over = phase === "over";
    return { seq, match, over, seat, hand: [...hand], top, turn, counts: [...counts] };
  }

  quiz() {
    const { round, revealed, question, correct, votes, people } = this.room.state;
    const points = [...people.values()].map((person) => person.points);
    const { picked } = this.own;
    return { round, revealed, question, picked, correct: [...correct], votes: [...votes], points };
  }

  history() {
    return this.room.state.matches.length;
  }
}

export class ColyseusParty {
  phones = [];

  async open({ url }, game, people, questions) {
    const seats = game === "uno" ? UNO_SEATS : people;
    for (const name of names(people)) {
      const { client, tap } = await tapped(() =>
        this.phones.length
          ? new Client(url).joinById(this.phones[0].room.roomId, { name })
          : new Client(url).create(game, { name, seats, questions }),
      );
      this.phones.push(new ColyseusPhone(client, tap));
      await new Promise((resolve) => client.onStateChange.once(resolve));
    }
  }

  start() {
    this.phones[0].room.send("start");
  }

  end() {
    this.phones[0].room.send("end");
  }

  play(phone, card) {
    phone.room.send("play", card);
  }

  vote(phone) {
    phone.room.send("rematch");
  }

  next() {
    this.phones[0].room.send("next");
  }

  answer(phone, pick) {
    phone.room.send("answer", pick);
  }
}
