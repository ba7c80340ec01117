import type { Beat, LoadedGame } from "../games/game";
import { fetchAllTables } from "../games/tables";
import { t } from "../language/messages";
import type { Ack, Destination, Move, Party, Refusal, RoomView } from "../net/protocol";
import { amendSeat, forgetSeat, savedSeat, saveSeat } from "../net/seats";
import { Session } from "../net/session";
import { go } from "../route";
import { seating } from "../ui/Avatar";
import { Store } from "../ui/store";
import { toast } from "../ui/Toasts";
import { giveUp } from "./entering/leaving";
import { Transcript } from "./party/transcript";
import { showClockOf } from "./playing/clock";
import { Pacer, prepared } from "./playing/pacer";
import { beatsBetween } from "./playing/story";
import { showPending, tapped } from "./tapped";

export type { LogLine } from "./party/transcript";

export interface Notice {
  text: string;
  /** It was done to you or for you. Any other was skipped to bring you to your move. */
  toYou: boolean;
}

const keyOf = (event: Move) => JSON.stringify(event);

/** Everything that the screens know about the room this page is in, while it plays one game. */
export class Visit {
  /** It arrives before the first view. Not paced: it is always the latest. */
  readonly party = new Store<Party | undefined>(undefined);
  /** Since you last moved. */
  readonly notices = new Store<Notice[]>([]);
  readonly moving = new Store(false);
  readonly lost = new Store<Refusal | undefined>(undefined);
  /** Why the connection last dropped, or an attempt at one failed. */
  readonly trouble = new Store<Refusal | undefined>(undefined);
  readonly pacer: Pacer;
  readonly session: Session;
  room: string | undefined;
  private latest: RoomView | undefined;
  private underWay = new Map<string, Promise<boolean>>();
  private ending = new AbortController();
  /** Aborts once the page is done with this visit. */
  readonly ended = this.ending.signal;

  constructor(
    readonly game: LoadedGame,
    entry: Move,
    moved: (to: Destination) => void,
    readonly log = new Transcript(),
  ) {
    this.pacer = new Pacer(game.ui, (beat, missed) => this.hear(beat, missed));
    this.pacer.scene.watch(() => showClockOf(this.pacer.scene.value));
    this.pacer.scene.watch(() => seating.set(this.pacer.scene.value?.view.seats ?? []));
    this.session = new Session(game, entry, {
      seat: (room, token) => this.ended.aborted || saveSeat({ room, token, game: game.id }),
      view: (view) => this.ended.aborted || this.show(view),
      chat: (line) => log.add(line.text, line),
      party: (party) => this.party.set(party),
      chatSoFar: (lines) => log.catchUp(lines),
      claimed: (name) => toast(t("room.claimed", { name })),
      dropped: (reason) => this.trouble.set(reason),
      moved: (to) => {
        this.pacer.skip();
        if (this.ended.aborted) {
          // The switch was ahead of our leaving.
          if (to.token) giveUp({ ...to, token: to.token });
          return;
        }
        if (to.token) saveSeat({ ...to, token: to.token, quick: false });
        moved(to);
      },
      lost: (reason) => {
        const inAnotherTab = reason.error === "replaced" && reason.reason !== "place_moved";
        if (!inAnotherTab && this.seat) forgetSeat(this.seat.room);
        this.lost.set(reason);
      },
    });
  }

  private get seat() {
    const saved = savedSeat(this.room);
    return saved?.token === this.session.token ? saved : undefined;
  }

  private show(view: RoomView): void {
    this.room = view.room;
    const { ui } = this.game;
    if (view.match && !this.latest?.match) amendSeat(this.session.token, { quick: false });
    if (view.match !== this.latest?.match) this.notices.set([]);
    this.log.turnTo(view.match);
    const arriving = !this.latest && view.phase !== "waiting";
    this.latest = prepared(ui, view, this.latest);
    if (arriving) for (const beat of beatsBetween(ui, undefined, this.latest)) this.hear(beat);
    this.pacer.push(this.latest);
    if (view.phase !== "playing") fetchAllTables();
  }

  private hear({ says, later, toYou = false }: Beat<unknown, unknown>, missed = false): void {
    if (!says) return;
    this.log.add(says, undefined, later);
    if (toYou || missed) this.notices.set([...this.notices.value, { text: says, toYou }]);
  }

  /**
   * Shows a refusal, and resolves to whether the event was accepted. A repeat of an event that is
   * under way shares its outcome.
   */
  ask = async (event: Move): Promise<boolean> => {
    if (this.leaves(event)) return this.leave();
    const repeated = event[0] === "room:chat" ? undefined : this.underWay.get(keyOf(event));
    return repeated ?? this.track(event, this.session.send(event));
  };

  /** One at a time, and across a dropped connection made once or plainly not. */
  move = async (move: Move): Promise<boolean> => {
    if (this.leaves(move)) return this.leave();
    if (this.moving.value) {
      if (!this.underWay.has(keyOf(move))) toast(t("room.moveUnderWay"));
      return false;
    }
    this.moving.set(true);
    // On a slow line, an answer must not land on the next question.
    const phase = this.pacer.scene.value?.view.table?.phase;
    if (phase) this.session.send(["room:aim", { number: phase.number }]);
    const read = this.notices.value.length;
    const accepted = await this.track(move, this.session.play(move));
    if (accepted) this.notices.set(this.notices.value.slice(read));
    this.moving.set(false);
    return accepted;
  };

  private leaves = ([name]: Move) => name === "room:leave" || name === this.game.ui.quit;

  private track(event: Move, answer: Promise<Ack<object>>): Promise<boolean> {
    const key = keyOf(event);
    const outcome = showPending(tapped(), answer).then((ack) => {
      this.underWay.delete(key);
      if (!ack.ok) toast(ack.message);
      return ack.ok;
    });
    this.underWay.set(key, outcome);
    return outcome;
  }

  /** Goes to the lobby at once. With no network, the place is given up when it is back. */
  leave = (): boolean => {
    if (this.ended.aborted) return true;
    const { room, session, game } = this;
    this.ending.abort();
    if (room && session.token) giveUp({ room, game: game.id, token: session.token }, session);
    else session.close();
    this.pacer.skip();
    history.replaceState(null, ""); // going back must not watch again unasked
    go({});
    return true;
  };

  /** Resolves once in the room, or to the reason why not. */
  entered(): Promise<Refusal | undefined> {
    return new Promise((resolve) => {
      this.session.online.watch(() => this.session.online.value && resolve(undefined));
      this.lost.watch(() => resolve(this.lost.value));
    });
  }

  close(): void {
    // After `leave` the session stays open for its answer.
    if (!this.ended.aborted) this.session.close();
    this.ending.abort();
    this.pacer.skip();
  }
}
