import type { AnyGameUi, Beat, TableProps } from "../../games/game";
import type { RoomView } from "../../net/protocol";
import { PACES, pace } from "../../preferences";
import { Store } from "../../ui/store";
import { withBotsNamed } from "../party/bots";
import { beatsBetween, castOf } from "./story";

/** Beats hurry when more than this is waiting, so that nobody falls far behind the others. */
const BACKLOG_MS = 12_000;

/** All that the screen shows of a match. Nothing newer can be reached from it. */
export interface Scene {
  view: RoomView;
  /** When `view.seconds_left` held, in this device's time. */
  at: number;
  cue: unknown;
  actor?: number;
  beat: number;
  /** No beats are left: `view` is the latest. */
  settled: boolean;
}

/** A finished match belongs to those who played it, whoever has taken their seats since. */
function asPlayed(view: RoomView): RoomView {
  if (!view.result) return view;
  const counted = view.result.reason !== "ended";
  const seats = view.result.names.map((name, index) => {
    const now = view.seats[index];
    // A newcomer may even have the leaver's name.
    const newcomer =
      counted && view.people.some(({ seat, played }) => seat === index + 1 && !played);
    return now?.name === name && !newcomer ? now : { name, bot: false, online: false };
  });
  const yours = view.you !== null && seats[view.you - 1] === view.seats[view.you - 1];
  return { ...view, seats, you: yours ? view.you : null };
}

/** `sent` with the state that its game draws from. `last` is what this gave for the view before. */
export function prepared(ui: AnyGameUi, sent: RoomView, last: RoomView | undefined): RoomView {
  const view = withBotsNamed(asPlayed(sent));
  if (!ui.stateOf || view.phase === "waiting") return view;
  return { ...view, state: ui.stateOf(view, last?.match === view.match ? last : undefined) };
}

/** A `missed` beat was not shown, because the player has to move. */
export type Listener = (beat: Beat<unknown, unknown>, missed: boolean) => void;

const slowness = () => (document.hidden ? 0 : PACES[pace.value]);
const isNews = ({ ms, says }: Beat<unknown, unknown>) => ms > 0 && Boolean(says);

/** Shows views no faster than a person can follow, but keeps nobody from a move. */
export class Pacer {
  readonly scene = new Store<Scene | undefined>(undefined);
  private latest: RoomView | undefined;
  private arrivedAt = 0;
  private waiting: { view: RoomView; beat: Beat<unknown, unknown> }[] = [];
  private timer: number | undefined;
  private beats = 0;

  constructor(
    private ui: AnyGameUi,
    private hear: Listener,
  ) {}

  push(view: RoomView): void {
    const last = this.latest;
    this.latest = view;
    this.arrivedAt = Date.now();
    if (last?.match !== view.match) this.skip();
    if (last && view.match && view.seq !== last.seq) {
      const beats = beatsBetween(this.ui, last, view);
      this.waiting.push(...beats.map((beat) => ({ view, beat })));
    }
    if (this.cannotWait(view)) this.catchUp(view);
    else if (this.timer === undefined) this.play();
  }

  /** An optional move counts too, since it goes to whoever is quickest. */
  private cannotWait({ legal, paused, phase, result, state }: RoomView): boolean {
    if (phase !== "playing") return result?.reason === "ended";
    return legal.length > 0 || paused || Boolean(this.ui.urgent?.(state));
  }

  /** Shows `view` at once, with nothing leading up to it. */
  jump(view: RoomView): void {
    this.latest = undefined;
    this.push(view);
  }

  private catchUp(view: RoomView): void {
    const beats = this.waiting.map(({ beat }) => beat);
    this.skip();
    // A single move needs no retelling: it is on the table, with its sentence below.
    const retell = slowness() > 0 && view.legal.length > 0 && beats.filter(isNews).length > 1;
    for (const beat of beats) this.hear(beat, retell && isNews(beat));
    this.play();
  }

  skip(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.waiting = [];
  }

  private play(): void {
    this.timer = undefined;
    const { latest, arrivedAt: at } = this;
    const factor = slowness();
    if (!latest) return;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const { state, ms, cue, actor } = next.beat;
      this.hear(next.beat, false);
      if (!factor || !ms) continue;
      const backlog = this.waiting.reduce((sum, each) => sum + each.beat.ms * factor, 1);
      // Moves and the clock belong to the turn that follows the beats.
      const view = { ...next.view, state, legal: [], seconds_left: null };
      this.scene.set({ view, at, cue, actor, beat: ++this.beats, settled: false });
      this.timer = setTimeout(() => this.play(), ms * factor * Math.min(1, BACKLOG_MS / backlog));
      return;
    }
    this.scene.set({ view: latest, at, cue: undefined, beat: this.beats, settled: true });
  }
}

/** For a table at which nobody can move: a replay's, or a big screen's. */
export function onlyToWatch(
  scene: Pick<Scene, "view" | "cue" | "beat">,
): TableProps<unknown, unknown> {
  const { view, cue, beat } = scene;
  return { view, cue, beat, cast: castOf(view), seated: false, send: async () => false };
}
