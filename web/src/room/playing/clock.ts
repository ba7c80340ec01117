import { useEffect, useReducer } from "preact/hooks";
import { Store, useStore } from "../../ui/store";
import type { Scene } from "./pacer";

/** When the clock on the screen runs out, in this device's time. Null while none is running. */
export const deadline = new Store<number | null>(null);
/** The seconds at which a pause has stopped it. */
const stoppedAt = new Store<number | null>(null);

export function showClockOf(scene: Scene | undefined): void {
  const left = scene?.view.seconds_left ?? null;
  const paused = scene?.view.paused;
  stoppedAt.set(paused ? left : null);
  deadline.set(scene && left !== null && !paused ? scene.at + left * 1000 : null);
}

export function useSecondsLeft(): number | null {
  const end = useStore(deadline);
  const stopped = useStore(stoppedAt);
  const [, tick] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    if (end === null) return;
    const timer = setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [end]);
  return end === null ? stopped : Math.max(0, (end - Date.now()) / 1000);
}
