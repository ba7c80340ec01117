import { t } from "../language/messages";
import { Store } from "../ui/store";
import { request, UNREACHABLE } from "./api";
import { isQuickMatch, resuming, roomWatched, tokenOf } from "./entries";
import { Line } from "./line";
import { savedPassword } from "./password";
import type {
  Ack,
  ChatLine,
  Destination,
  ErrorCode,
  GameInfo,
  Listing,
  Move,
  Party,
  Refusal,
  RoomEvents,
  RoomView,
} from "./protocol";
import { gameNamedIn, refusal, worded } from "./refusals";
import { amendSeat, inAnotherTab } from "./seats";

const PASSING: ErrorCode[] = ["unavailable", "rate_limited"];
const PLACE_LOST: ErrorCode[] = ["kicked", "replaced", "no_such_room"];

const UNANSWERED = refusal("unavailable", t("net.unanswered"));
const NOT_MADE = refusal("unavailable", t("net.notMade"));
const TOO_LATE = refusal("unavailable", t("net.tooLate"));

/** Each try waits longer, in case the network is only slow. */
const patienceAfter = (failures: number) => Math.min(5000 + 1000 * failures, 10_000);

function pauseAfter(failures: number): number {
  const longest = document.hidden ? 15_000 : 2000;
  // Spread out, so that a restarted server is not met by everybody at once.
  return Math.min(200 * 2 ** failures, longest) * (0.75 + Math.random() / 2);
}

type Heard = Omit<RoomEvents, "room:view"> & { "room:view": (view: RoomView) => void };
type Entered = { last_move?: number };

export interface Listener {
  seat?(room: string, token: string): void;
  view?(view: RoomView): void;
  party?(party: Party): void;
  chat?(line: ChatLine): void;
  chatSoFar?(lines: ChatLine[]): void;
  /** This person's place has moved to another device. */
  claimed?(name: string): void;
  /** Hears every event, the game's own included. */
  event?(name: string): void;
  /** The session will try again. */
  dropped?(reason: Refusal): void;
  moved(to: Destination): void;
  lost(reason: Refusal): void;
}

/** A place in a room, kept across dropped connections and server restarts. */
export class Session {
  readonly online = new Store(false);
  private line: Line<Heard> | undefined;
  private latest: RoomView | undefined;
  private failures = 0;
  private retry: number | undefined;
  private closed = false;
  /** Entries that got no answer. The network may still deliver them. */
  private strays = 0;
  private awaitingEntry: ((ack?: Entered) => void)[] = [];

  /** `entry` is the event that gets in; once seated it becomes `room:resume`. */
  constructor(
    readonly game: GameInfo,
    private entry: Move,
    private listener: Listener,
  ) {
    this.dial();
    document.addEventListener("visibilitychange", this.hurry);
    addEventListener("online", this.hurry);
  }

  /** A spectator has none. */
  get token(): string | undefined {
    return tokenOf(this.entry);
  }

  /** Tries now, instead of waiting out a pause or an attempt made on a dead network. */
  hurry = (): void => {
    if (document.hidden || this.online.value || this.closed) return;
    if (!this.line?.socket.connected) this.dial();
  };

  private dial(): void {
    this.hangUp();
    // A tab in the background must not take the place from the one that is being played in.
    if (document.hidden && this.latest && inAnotherTab(this.token)) return;
    const { listener } = this;
    const line: Line<Heard> = new Line(
      this.game.namespace,
      patienceAfter(this.failures),
      () => this.enter(line),
      () => this.drop(UNREACHABLE),
      isQuickMatch(this.entry) ? savedPassword() : undefined,
    );
    this.line = line;
    line.socket
      .on("room:view", (view) => {
        this.latest = view;
        listener.view?.(view);
      })
      .on("room:chat", (said) => listener.chat?.(said))
      .on("room:party", (party) => {
        const why = party.dismissal;
        if (why) this.warned({ ok: false, ...why, reason: why.reason ?? undefined });
        else listener.party?.(party);
      })
      .on("room:chat_so_far", (lines) => listener.chatSoFar?.(lines))
      .on("room:claimed", ({ name }) => listener.claimed?.(name))
      .onAny((name) => listener.event?.(name))
      .on("room:seat", ({ room, token }) => {
        this.entry = resuming(token);
        listener.seat?.(room, token);
      })
      .on("room:moved", (to) => this.moveOn(to))
      .on("ERROR", (message, error) => this.warned(refusal(error, message)));
  }

  private warned(reason: Refusal): void {
    // A claimant asks nothing else, so an error is the answer.
    const answered = this.entry[0] === "room:claim" && !PASSING.includes(reason.error);
    const lost = answered || PLACE_LOST.includes(reason.error);
    if (this.online.value && lost) this.turnedAway(worded(reason));
  }

  private hangUp(): void {
    clearTimeout(this.retry);
    this.line?.close();
    this.line = undefined;
  }

  private drop(reason: Refusal): void {
    this.hangUp();
    this.retry = setTimeout(() => this.dial(), pauseAfter(this.failures++));
    this.online.set(false);
    this.listener.dropped?.(reason);
  }

  private async enter(line: Line<Heard>): Promise<void> {
    amendSeat(this.token);
    const ack = await line.call<Entered>(this.entry);
    if (!ack) this.strays++;
    if (!ack || line !== this.line) return;
    if (!ack.ok) return this.refused(worded(ack), line);
    this.failures = 0;
    this.online.set(true);
    for (const tell of this.awaitingEntry.splice(0)) tell(ack);
  }

  private async refused(answer: Refusal, line: Line<Heard>): Promise<void> {
    let reason = answer;
    const room = roomWatched(this.entry);
    if (room && reason.error === "no_such_room") {
      // A spectator has no token that the server could send on after a switch.
      const found = await request<Listing>(`/api/rooms/${encodeURIComponent(room)}`);
      if (line !== this.line) return;
      if (!found.ok) reason = found;
      else if (found.game !== this.game.id) {
        return this.moveOn({ room, game: found.game, token: null });
      }
    }
    if (PASSING.includes(reason.error) && this.entry[0] !== "room:join") this.drop(reason);
    else this.lose(reason);
  }

  private turnedAway(reason: Refusal): void {
    const byItself = reason.error === "replaced" && this.strays > 0 && !inAnotherTab(this.token);
    if (!byItself) {
      this.lose(reason);
      return;
    }
    this.strays--;
    this.drop(UNREACHABLE);
  }

  /** Never queued while offline: by the time it arrived the game could have moved on. */
  async send(event: Move): Promise<Ack<object>> {
    if (!this.online.value || !this.line) return UNREACHABLE;
    const ack = await this.line.call<object>(event);
    if (ack && !ack.ok) {
      return worded(ack, event[0] === "room:switch" ? gameNamedIn(event[1]) : this.game.id);
    }
    // `room:moved` closes the session before the ack of `room:switch` arrives.
    return ack ?? (this.closed ? { ok: true } : UNANSWERED);
  }

  /** Sends a move once. If the connection drops, the next one tells whether it was made. */
  async play(move: Move): Promise<Ack<object>> {
    const from = this.latest;
    const ack = await this.send(move);
    if (ack !== UNANSWERED || !from || this.closed) return ack;
    const back = await new Promise<Entered | undefined>((tell) => this.awaitingEntry.push(tell));
    if (!back) return { ok: true }; // the page has moved on, and nobody is left to tell
    if (this.latest?.match !== from.match) return TOO_LATE;
    return (back.last_move ?? 0) > from.seq ? { ok: true } : NOT_MADE;
  }

  private moveOn(to: Destination): void {
    this.close();
    this.listener.moved(to);
  }

  private lose(reason: Refusal): void {
    this.close();
    this.listener.lost(reason);
  }

  close(): void {
    this.closed = true;
    document.removeEventListener("visibilitychange", this.hurry);
    removeEventListener("online", this.hurry);
    this.hangUp();
    for (const tell of this.awaitingEntry.splice(0)) tell();
  }
}
