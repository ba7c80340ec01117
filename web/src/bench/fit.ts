import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "./Device";

export const PHONE: Size = { width: 360, height: 740 };
export const SCREEN: Size = { width: 1280, height: 720 };
// As in bench.css.
const GAP = 16;
const HEADER = 40;
/** Below this nothing can be read, so the phones scroll instead. */
const SMALLEST = 0.5;

/** The largest scale at which that many phones fit into the space. */
export function phoneScale(count: number, { width, height }: Size): number {
  const scales = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    const across = Math.floor((width + GAP) / columns - GAP) / PHONE.width;
    const down = Math.floor((height + GAP) / rows - GAP - HEADER) / PHONE.height;
    return Math.min(across, down, 1);
  });
  return Math.max(SMALLEST, ...scales);
}

export function useSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}
