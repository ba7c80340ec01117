import type { ComponentChildren } from "preact";
import type { Move } from "../net/protocol";
import type { Visit } from "./visit";

interface AskProps {
  visit: Visit;
  event: Move;
  primary?: boolean;
  /** Called once the room has accepted it. */
  onDone?(): void;
  children: ComponentChildren;
}

/** A button that sends one event to the room. */
export function Ask({ visit, event, primary, onDone, children }: AskProps) {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      onClick={async () => (await visit.ask(event)) && onDone?.()}
    >
      {children}
    </button>
  );
}
