import { useRef, useState } from "preact/hooks";
import { type Brush, outline, type Point, SIDE, type Stroke } from "./strokes";

interface PaperProps {
  strokes: Stroke[];
  brush: Brush;
  onStroke(stroke: Stroke): void;
}

function pointsOf(event: PointerEvent): Point[] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const scale = (offset: number, length: number) => Math.round((offset / length) * SIDE * 10) / 10;
  // Browsers offer the samples between frames only over HTTPS and on localhost.
  const samples = event.getCoalescedEvents?.() ?? [];
  return (samples.length > 0 ? samples : [event]).map((sample) => [
    scale(sample.clientX - box.left, box.width),
    scale(sample.clientY - box.top, box.height),
    event.pointerType === "pen" ? Math.round(sample.pressure * 100) / 100 : 0.5,
  ]);
}

/** Vector paper: sharp at any size and pixel ratio, with nothing to repaint when a phone turns. */
export function Paper({ strokes, brush, onStroke }: PaperProps) {
  const wet = useRef<{ pointer: number; stroke: Stroke } | null>(null);
  const [shown, show] = useState<Stroke | null>(null);

  function begin(event: PointerEvent) {
    // One pointer draws at a time, and a pen wins over the palm that landed before it.
    if (event.button !== 0 || (wet.current && event.pointerType !== "pen")) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    wet.current = { pointer: event.pointerId, stroke: { ...brush, points: pointsOf(event) } };
    show(wet.current.stroke);
  }

  function extend(event: PointerEvent) {
    if (wet.current?.pointer !== event.pointerId) return;
    const { stroke } = wet.current;
    wet.current.stroke = { ...stroke, points: [...stroke.points, ...pointsOf(event)] };
    show(wet.current.stroke);
  }

  function finish(event: PointerEvent) {
    if (wet.current?.pointer !== event.pointerId) return;
    onStroke(wet.current.stroke);
    wet.current = null;
    show(null);
  }

  return (
    <svg
      class="sk-paper"
      role="img"
      aria-label="Your drawing"
      viewBox={`0 0 ${SIDE} ${SIDE}`}
      onPointerDown={begin}
      onPointerMove={extend}
      onPointerUp={finish}
      onPointerCancel={finish}
      // Or Chromium takes a quick stroke for a fling, and swallows the tap that follows it.
      onTouchStart={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {(shown ? [...strokes, shown] : strokes).map((stroke, index) => (
        <path key={index} d={outline(stroke)} fill={stroke.colour} />
      ))}
    </svg>
  );
}
