import type { AnyGameUi, Beat, TableProps } from "../../games/game";
import type { RoomView } from "../../net/protocol";
import { PACES, pace } from "../../preferences";
import { Store } from "../../ui/store";
import { withBotsNamed } from "../party/bots";
import { beatsBetween, castOf } from "./story";

/** Beats hurry when more than this is waiting, so that nobody's turn runs out while they watch. */
const BACKLOG_MS = 12_000;

export interface Scene {
  view: RoomView;
  latest: RoomView;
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

export type Listener = (beat: Beat<unknown, unknown>) => void;

/** Shows views no faster than a person can follow. */
export class Pacer {
  readonly scene = new Store<Scene | undefined>(undefined);
  private latest: RoomView | undefined;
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
    if (last?.match !== view.match) this.skip();
    if (last && view.match && view.seq !== last.seq) {
      const beats = beatsBetween(this.ui, last, view);
      this.waiting.push(...beats.map((beat) => ({ view, beat })));
    }
    const playing = this.timer !== undefined && this.scene.value;
    if (view.phase === "playing" && this.ui.urgent?.(view.state)) this.catchUp();
    else if (playing) this.scene.set({ ...playing, latest: view });
    else this.play();
  }

  /** Shows `view` at once, with nothing leading up to it. */
  jump(view: RoomView): void {
    this.latest = undefined;
    this.push(view);
  }

  catchUp = (): void => {
    clearTimeout(this.timer);
    this.play(0);
  };

  skip(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.waiting = [];
  }

  private play(factor = document.hidden ? 0 : PACES[pace.value]): void {
    this.timer = undefined;
    const { latest } = this;
    if (!latest) return;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const { state, ms, cue, actor } = next.beat;
      this.hear(next.beat);
      if (!factor || !ms) continue;
      const backlog = this.waiting.reduce((sum, each) => sum + each.beat.ms * factor, 1);
      const view = { ...next.view, state, legal: [] };
      this.scene.set({ view, latest, cue, actor, beat: ++this.beats, settled: false });
      this.timer = setTimeout(() => this.play(), ms * factor * Math.min(1, BACKLOG_MS / backlog));
      return;
    }
    this.scene.set({ view: latest, latest, cue: undefined, beat: this.beats, settled: true });
  }
}

/** For a table at which nobody can move: a replay's, or a big screen's. */
export function onlyToWatch(
  scene: Pick<Scene, "view" | "cue" | "beat">,
): TableProps<unknown, unknown> {
  const { view, cue, beat } = scene;
  const inert = { seated: false, send: async () => false, catchUp() {} };
  return { view, latest: view, cue, beat, cast: castOf(view), ...inert };
}
