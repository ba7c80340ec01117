// What a phase's clock means for whoever has yet to act.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language/messages";
import { deadline } from "../../room/playing/clock";
import { useStore } from "../../ui/store";
import { toast, withdraw } from "../../ui/Toasts";
import { awaitedOf, type Props } from "./state";

/**
 * How long before time is up unsent work goes out. A drawing may have to cross a slow line. The
 * second call is for whoever had nothing at the first.
 */
const LAST_CALLS_MS = { text: [1200, 600], drawing: [4000, 1500] };
/** With less left than this it would arrive in the next phase. A sleeping phone's timer is late. */
const TOO_LATE_MS = 200;
/** A deadline moves by less than this when a view is only slow to arrive. */
const LEAST_CUT_MS = 2000;

/** Calls `send` shortly before time is up, or as soon after that as it is `able`. */
export function useLastCall(work: keyof typeof LAST_CALLS_MS, able: boolean, send: () => void) {
  const end = useStore(deadline);
  const latest = useRef(send);
  latest.current = send;
  const [made] = useState(() => new Set<number>());
  useLayoutEffect(() => {
    if (!able || end === null) return;
    const timers = LAST_CALLS_MS[work].map((lead) => {
      const wait = end - lead - Date.now();
      if (wait > LEAST_CUT_MS) made.delete(lead);
      return setTimeout(() => {
        if (made.has(lead) || deadline.value !== end || end - Date.now() < TOO_LATE_MS) return;
        made.add(lead);
        latest.current();
      }, wait);
    });
    return () => timers.forEach(clearTimeout);
  }, [able, end]);
}

/** Whether this phase's clock has been cut short for the reader, who is told when it happens. */
export function useHurry({ view, cast }: Props): boolean {
  const end = useStore(deadline);
  const { phase, awaited } = view.state.table;
  const subject = `${view.match} ${phase?.number}`;
  const clock = useRef({ subject, end, cut: false });
  if (clock.current.subject !== subject) clock.current = { subject, end, cut: false };
  const gained = end === null ? 0 : (clock.current.end ?? end) - end;
  clock.current.cut ||= gained > LEAST_CUT_MS && (phase?.done.length ?? 0) > awaited.length;
  clock.current.end = end;

  const hurried = clock.current.cut && awaitedOf(view.state).includes(cast.you ?? 0);
  useEffect(() => {
    if (!hurried) return;
    toast(t("generic.hurry"));
    navigator.vibrate?.(200);
    return () => withdraw(t("generic.hurry"));
  }, [hurried]);
  return hurried;
}
