// Four players at one table, each on a connection of the official client.
// A room tells its fleet when a move has reached every seat, and when it can move again.
import { randomUUID } from "node:crypto";
import { choose, SEATS } from "./cards.js";
import { ask, connect, postRoom } from "./clients.js";

function connectAll(url, fleet, options) {
  const one = () => connect(`${url}/uno`, (reason) => fleet.fail(reason), options);
  return Promise.all(Array.from({ length: SEATS }, one));
}

/** Plays by the documented UNO events, on Game Night or on the relay. */
export class UnoRoom {
  seats = [];
  moving = null;

  /** `owner` is the server that opens the room, if not the first player's `CG`. */
  async open(fleet, url, { owner, views = false, changes = false } = {}) {
    this.fleet = fleet;
    this.views = views;
    if (owner) this.code = await postRoom(owner, { game: "uno", seats: SEATS });
    // Inflating every seat's changes would make the driver the slowest part.
    const sockets = await connectAll(url, fleet, { changes, follow: false });
    for (const [index, socket] of sockets.entries()) {
      const seated = new Promise((resolve) => socket.once("room:seat", resolve));
      this.listen(socket);
      if (views) await ask(socket, "room:join", { room: this.code, name: `Player ${index + 1}` });
      else if (this.code) await ask(socket, "JG", this.code);
      else await ask(socket, "CG", String(SEATS));
      this.code = (await seated).room;
    }
  }

  listen(socket) {
    const seat = { socket, hand: "", info: null, heard: 0, viewed: 0 };
    const hear = (info) => {
      seat.info = info;
      seat.heard += 1;
      this.check();
    };
    this.seats.push(seat);
    socket.on("PC", (hand) => {
      seat.hand = hand;
    });
    socket.on("RI", hear);
    socket.on("GO", () => {
      hear(null);
      if (seat === this.seats[0]) this.fleet.matches += 1;
      socket.emit("room:rematch");
    });
    // A move's view comes after its `RI` or `GO`.
    const view = () => {
      seat.viewed = seat.heard;
      this.check();
    };
    socket.on("room:view", view);
    socket.on("room:change", (subject) => subject === "view" && view());
    socket.on("ERROR", (message) => this.fleet.fail(message));
  }

  get ready() {
    const { heard } = this.seats[0];
    return !this.moving && this.seats.every((seat) => seat.info && seat.heard === heard);
  }

  check() {
    if (this.moving) {
      const { heard, acked } = this.moving;
      const told = (seat) => (this.views ? seat.viewed : seat.heard) > heard;
      if (!acked || !this.seats.every(told)) return;
      this.moving = null;
      this.fleet.moved(this);
    }
    if (this.ready) this.fleet.offer(this);
  }

  move() {
    const { info, heard } = this.seats[0];
    const turn = info[4];
    const seat = this.seats[turn - 1];
    const hand = seat.hand.match(/\w-\w/g);
    const content = `${this.code}-${turn}-${choose(hand, info)}-${hand.length === 2 ? 1 : 0}`;
    this.moving = { heard, acked: false };
    seat.socket.emit("SC", content, (answer) => {
      if (answer.ok) this.moving.acked = true;
      else this.moving = null;
      this.check();
    });
  }
}

/** Plays by the events of boardgame.io's own client; a `sync` to a new id opens a match. */
export class BoardgameRoom {
  moving = null;

  async open(fleet, url) {
    this.fleet = fleet;
    this.seats = (await connectAll(url, fleet)).map((socket) => ({ socket, state: null }));
    for (const seat of this.seats) {
      const hear = (state) => {
        seat.state = state;
        this.check();
      };
      seat.socket.on("sync", (_match, { state }) => hear(state));
      seat.socket.on("update", (_match, state) => hear(state));
    }
    this.deal();
  }

  deal() {
    this.match = randomUUID();
    for (const [player, seat] of this.seats.entries()) {
      seat.state = null;
      seat.socket.emit("sync", this.match, String(player), undefined, SEATS);
    }
  }

  get ready() {
    return !this.moving && this.seats.every((seat) => seat.state);
  }

  check() {
    if (this.moving) {
      if (!this.seats.every((seat) => seat.state._stateID > this.moving.from)) return;
      this.moving = null;
      this.fleet.moved(this);
      if (this.seats[0].state.ctx.gameover) {
        this.fleet.matches += 1;
        this.deal();
      }
    }
    if (this.ready) this.fleet.offer(this);
  }

  move() {
    const playerID = this.seats[0].state.ctx.currentPlayer;
    const { socket, state } = this.seats[playerID];
    const payload = { type: "play", args: [choose(state.G.hand, state.G.top)], playerID };
    this.moving = { from: state._stateID };
    socket.emit("update", { type: "MAKE_MOVE", payload }, state._stateID, this.match, playerID);
  }
}
