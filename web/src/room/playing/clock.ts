import { useEffect, useReducer } from "preact/hooks";
import { Store, useStore } from "../../ui/store";

/** When the room's clock runs out, in this device's time. */
export const deadline = new Store<number | null>(null);

export function useSecondsLeft(): number | null {
  const end = useStore(deadline);
  const [, tick] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    if (end === null) return;
    const timer = setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [end]);
  return end === null ? null : Math.max(0, (end - Date.now()) / 1000);
}
