import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface FlightProps {
  /** The `data-spot` at the other end. */
  spot: string;
  way: "from" | "to";
  /** Its place in a string of cards. */
  order?: number;
  children: ComponentChildren;
}

/** Measures the way from its parent to a spot on the table; the style sheet does the flying. */
export function Flight({ spot, way, order = 0, children }: FlightProps) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const card = ref.current;
    const here = card?.parentElement?.getBoundingClientRect();
    const there = card
      ?.closest(".uno")
      ?.querySelector(`[data-spot="${spot}"]`)
      ?.getBoundingClientRect();
    if (!card || !here || !there) return;
    const x = there.x - here.x + (there.width - here.width) / 2;
    const y = there.y - here.y + (there.height - here.height) / 2;
    // The big screen enlarges the table, and the boxes are measured after that.
    const scale = here.width / (card.parentElement?.offsetWidth || here.width);
    card.style.setProperty("--away-x", `${x / scale}px`);
    card.style.setProperty("--away-y", `${y / scale}px`);
  }, [spot]);
  return (
    <span ref={ref} class={`uno-flight uno-flight-${way}`} style={{ "--order": order }}>
      {children}
    </span>
  );
}
