// Shows that a tap was noticed, on whatever was tapped, until the server has answered.
import "./tapped.css";

let latest: Event | undefined;
for (const kind of ["click", "submit"]) addEventListener(kind, (event) => (latest = event), true);

/** The control whose event is being handled. `data-tap` marks one that is more than a button. */
export function tapped(): Element | null {
  if (!latest || latest.eventPhase === Event.NONE) return null;
  const target = (latest as SubmitEvent).submitter ?? latest.target;
  if (!(target instanceof Element)) return null;
  return target.closest("[data-tap]") ?? target.closest("button");
}

export function showPending<T>(control: Element | null, answer: Promise<T>): Promise<T> {
  control?.setAttribute("aria-busy", "true");
  return answer.finally(() => control?.removeAttribute("aria-busy"));
}
