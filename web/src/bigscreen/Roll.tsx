import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const PIXELS_A_SECOND = 24;

/** Nobody can scroll a television, so what is too long for its box rolls by, down and up again. */
export function Roll({ children }: { children: ComponentChildren }) {
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = content.current;
    element?.style.setProperty("--seconds", `${element.offsetHeight / PIXELS_A_SECOND}s`);
  });
  return (
    <div class="big-roll">
      <div ref={content}>{children}</div>
    </div>
  );
}
