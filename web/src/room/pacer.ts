import type { AnyGameUi, Beat, Cast } from "../games/game";
import type { RoomView } from "../net/protocol";
import { PACES, pace } from "../preferences";
import { Store } from "../ui/store";

/** Beats hurry when more than this is waiting, so that nobody's turn runs out while they watch. */
const BACKLOG_MS = 12_000;

export interface Scene {
  view: RoomView;
  cue: unknown;
  beat: number;
  /** No beats are left: `view` is the latest. */
  settled: boolean;
}

export function castOf(view: RoomView): Cast {
  return { you: view.you, name: (seat) => view.seats[seat - 1]?.name ?? `Player ${seat}` };
}

/** A finished match belongs to those who played it, whoever has taken their seats since. */
function asPlayed(view: RoomView): RoomView {
  if (!view.result) return view;
  const seats = view.result.names.map((name, index) => {
    const now = view.seats[index];
    // A newcomer may even have the leaver's name.
    const newcomer = view.people.some(({ seat, played }) => seat === index + 1 && !played);
    return now?.name === name && !newcomer ? now : { name, bot: false, online: false };
  });
  const yours = view.you !== null && seats[view.you - 1] === view.seats[view.you - 1];
  return { ...view, seats, you: yours ? view.you : null };
}

/** `sent` with the state that its game draws from. `last` is what this gave for the view before. */
export function prepared(ui: AnyGameUi, sent: RoomView, last: RoomView | undefined): RoomView {
  const view = asPlayed(sent);
  if (!ui.stateOf || view.phase === "waiting") return view;
  return { ...view, state: ui.stateOf(view, last?.match === view.match ? last : undefined) };
}

/** Shows views no faster than a person can follow. */
export class Pacer {
  readonly scene = new Store<Scene | undefined>(undefined);
  private latest: RoomView | undefined;
  private waiting: { view: RoomView; beat: Beat<unknown, unknown> }[] = [];
  private timer: number | undefined;
  private beats = 0;

  constructor(
    private ui: AnyGameUi,
    private say: (sentence: string) => void,
  ) {}

  push(view: RoomView): void {
    const last = this.latest;
    this.latest = view;
    if (last?.match !== view.match) this.skip();
    if (last && view.match && view.seq !== last.seq) {
      const before = last.match === view.match ? last.state : undefined;
      const beats = this.ui.beats(before, view.state, castOf(view));
      this.waiting.push(...beats.map((beat) => ({ view, beat })));
    }
    if (this.timer === undefined) this.play();
  }

  /** Shows `view` at once, with nothing leading up to it. */
  jump(view: RoomView): void {
    this.latest = undefined;
    this.push(view);
  }

  skip(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.waiting = [];
  }

  private play(): void {
    this.timer = undefined;
    const factor = document.hidden ? 0 : PACES[pace.value];
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const { state, ms, says, cue } = next.beat;
      if (says) this.say(says);
      if (!factor || !ms) continue;
      const backlog = this.waiting.reduce((sum, each) => sum + each.beat.ms * factor, 1);
      const view = { ...next.view, state, legal: [] };
      this.scene.set({ view, cue, beat: ++this.beats, settled: false });
      this.timer = setTimeout(() => this.play(), ms * factor * Math.min(1, BACKLOG_MS / backlog));
      return;
    }
    if (this.latest) {
      this.scene.set({ view: this.latest, cue: undefined, beat: this.beats, settled: true });
    }
  }
}
