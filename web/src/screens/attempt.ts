import { useState } from "preact/hooks";
import type { Outcome } from "../room/entering/entering";
import { showPending, tapped } from "../room/tapped";
import { toast } from "../ui/Toasts";

/** Runs one way into a room at a time, and shows its refusal. */
export function useAttempt(): (action: () => Outcome) => Promise<void> {
  const [state] = useState({ busy: false });
  return async (action) => {
    if (state.busy) return;
    state.busy = true;
    const refusal = await showPending(tapped(), action());
    state.busy = false;
    if (refusal) toast(refusal.message);
  };
}
