// A socket's events, kept so that a wait cannot come too late.
import { section, shortened } from "./output.js";

/** @import { Socket } from "socket.io-client" */
/** @import { Room } from "./room.js" */

export class Recording {
  /** @type {[event: string, ...args: any[]][]} */
  #events = [];
  /** @type {Map<string, number>} by name, the first event that no wait has passed */
  #unread = new Map();
  #room;

  /**
   * @param {Socket} socket
   * @param {Room} room
   */
  constructor(socket, room) {
    this.#room = room;
    socket.onAny((event, ...args) => {
      this.#events.push([event, ...args]);
      room.changed();
    });
  }

  /**
   * @param {string} event
   * @param {{where?: (...args: any[]) => unknown, timeout?: number}} options
   */
  waitFor(event, { where, timeout } = {}) {
    let next = 0;
    const find = () => {
      next = Math.max(next, this.#unread.get(event) ?? 0);
      while (next < this.#events.length) {
        const [name, ...args] = this.#events[next++];
        if (name !== event || (where && !where(...args))) continue;
        this.#unread.set(event, next);
        return args;
      }
    };
    const awaited = where ? `${event} where ${shortened(`${where}`.replace(/\s+/g, " "))}` : event;
    // The party is long, comes often, and has no bearing on other events.
    const came = () => this.#events.filter(([name]) => name !== "room:party" || name === event);
    return this.#room.until(find, awaited, timeout, () => [section("Came", came().map(describe))]);
  }
}

/** @param {[event: string, ...args: any[]]} event */
function describe([name, ...args]) {
  if (name === "room:view") {
    const { seq, phase, legal, result } = args[0];
    return shortened(`${name}(${JSON.stringify({ seq, phase, result, legal })})`);
  }
  const text = JSON.stringify(args, (key, value) => (key === "token" ? "<token>" : value));
  return shortened(`${name}(${text.slice(1, -1)})`);
}
