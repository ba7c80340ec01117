import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST = 8;

/** Sets the largest font size, up to `largest` pixels, at which its children need no scrolling. */
export function Fit({ largest, children }: { largest: number; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const fitted = useRef("");

  function fit() {
    const element = box.current;
    if (!element) return;
    // Trying sizes is slow, and most views change nothing here.
    const content = `${element.clientWidth} ${element.clientHeight} ${element.textContent}`;
    if (content === fitted.current) return;
    fitted.current = content;
    for (let size = largest; size >= SMALLEST; size--) {
      element.style.fontSize = `${size}px`;
      if (element.scrollHeight <= element.clientHeight) return;
    }
  }

  useLayoutEffect(fit);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(fit);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class="big-fit">
      {children}
    </div>
  );
}
