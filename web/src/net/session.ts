import type { Socket } from "socket.io-client";
import { Store } from "../ui/store";
import { connect, type Moves, UNREACHABLE } from "./api";
import { resuming } from "./entries";
import type {
  Ack,
  ChatLine,
  Destination,
  ErrorCode,
  GameInfo,
  Move,
  Party,
  Refusal,
  RoomEvents,
  RoomView,
} from "./protocol";
import { saveSeat } from "./seats";

const ACK_MS = 10_000;
const RETRY_MS = 1500;
const PASSING: ErrorCode[] = ["unavailable", "rate_limited"];
const PLACE_LOST: ErrorCode[] = ["kicked", "replaced", "no_such_room"];

type Heard = Omit<RoomEvents, "room:view"> & { "room:view": (view: RoomView) => void };

export interface Listener {
  view(view: RoomView): void;
  party(party: Party): void;
  chat(line: ChatLine): void;
  chatSoFar(lines: ChatLine[]): void;
  /** Hears every event, the game's own included. */
  event(name: string): void;
  moved(to: Destination): void;
  lost(reason: Refusal): void;
}

/** A place in a room, kept across dropped connections and server restarts. */
export class Session {
  readonly online = new Store(false);
  private socket: Socket<Heard, Moves>;
  private closed = false;

  /** `entry` is the event that gets in; once seated it becomes `room:resume`. */
  constructor(
    readonly game: GameInfo,
    private entry: Move,
    private listener: Listener,
  ) {
    this.socket = connect<Heard>(game.namespace)
      .on("connect", () => this.enter())
      .on("disconnect", () => this.online.set(false))
      .on("room:view", (view) => listener.view(view))
      .on("room:chat", (line) => listener.chat(line))
      .on("room:party", (party) => listener.party(party))
      .on("room:chat_so_far", (lines) => listener.chatSoFar(lines))
      .onAny((name) => listener.event(name))
      .on("room:seat", ({ room, token }) => {
        saveSeat({ room, token, game: game.id });
        this.entry = resuming(token);
      })
      .on("room:moved", (to) => {
        this.close();
        if (to.token) saveSeat({ ...to, token: to.token });
        listener.moved(to);
      })
      .on("ERROR", (message, error) => {
        if (this.online.value && PLACE_LOST.includes(error))
          this.lose({ ok: false, error, message });
      });
    document.addEventListener("visibilitychange", this.wake);
  }

  /** A phone that was locked may hold a dead connection, or be waiting out a retry. */
  private wake = (): void => {
    if (document.hidden) return;
    if (this.online.value) this.enter(3000);
    else if (!this.socket.connected) this.socket.disconnect().connect();
  };

  private async enter(patience = ACK_MS): Promise<void> {
    const ack = await this.emit(this.entry, patience);
    if (this.closed) return;
    if (ack.ok) this.online.set(true);
    else if (ack === UNREACHABLE)
      return; // the next connection tries again
    else if (PASSING.includes(ack.error) && this.entry[0] === "room:resume") {
      setTimeout(() => this.socket.connected && this.enter(), RETRY_MS);
    } else this.lose(ack);
  }

  private async emit([event, ...args]: Move, patience: number): Promise<Ack> {
    const id = this.socket.id;
    try {
      return await this.socket.timeout(patience).emitWithAck(event, ...args);
    } catch {
      if (this.socket.connected && this.socket.id === id) this.socket.io.engine.close();
      // `room:moved` closes the session before the ack of `room:switch` arrives.
      return this.closed ? { ok: true } : UNREACHABLE;
    }
  }

  /** Never queued while offline: by the time it arrived the game could have moved on. */
  async send(move: Move): Promise<Ack> {
    // A picture on a weak signal takes a while.
    return this.online.value ? this.emit(move, 3 * ACK_MS) : UNREACHABLE;
  }

  private lose(reason: Refusal): void {
    this.close();
    this.listener.lost(reason);
  }

  close(): void {
    this.closed = true;
    document.removeEventListener("visibilitychange", this.wake);
    this.socket.off().offAny().disconnect();
  }
}
