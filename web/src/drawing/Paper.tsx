import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/messages";
import { holdPage } from "../ui/inUse";
import { isSecondTap } from "../ui/taps";
import { FILL_EDGE, isFill, pathData, type Shape, SIDE, WHITE } from "./drawing";
import { fillAt } from "./fill";
import type { Point, Stroke } from "./strokes";
import type { Kit } from "./Tools";

interface PaperProps {
  shapes: Shape[];
  kit: Kit;
  onShape(shape: Shape): void;
  /** Is given all that is on the paper, with the stroke that is still being drawn. */
  seen?: { current: Shape[] };
}

/** A finger that moves less than this, in the paper's units, has only tapped. */
const TAP_REACH = 12;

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

function brushOf({ tool, colour, size }: Kit) {
  return tool === "eraser" ? { colour: WHITE, size: size * 3 } : { colour, size };
}

/** Vector paper: sharp at any size and pixel ratio, with nothing to repaint when a phone turns. */
export function Paper({ shapes, kit, onShape, seen }: PaperProps) {
  const wet = useRef<{ pointer: number; second: boolean; stroke: Stroke } | null>(null);
  const [shown, show] = useState<Stroke | null>(null);
  useEffect(holdPage, []);

  function begin(event: PointerEvent) {
    // One pointer draws at a time, and a pen wins over the palm that landed before it.
    if (event.button !== 0 || (wet.current && event.pointerType !== "pen")) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const stroke = { ...brushOf(kit), points: pointsOf(event) };
    wet.current = { pointer: event.pointerId, second: isSecondTap(), stroke };
    show(stroke);
  }

  function extend(event: PointerEvent) {
    if (wet.current?.pointer !== event.pointerId) return;
    const { stroke } = wet.current;
    wet.current.stroke = { ...stroke, points: [...stroke.points, ...pointsOf(event)] };
    show(wet.current.stroke);
  }

  function finish(event: PointerEvent) {
    if (wet.current?.pointer !== event.pointerId) return;
    // A quick hand is lifted well beyond its last move. A pen then has no pressure left to draw with.
    if (event.type === "pointerup" && event.pointerType !== "pen") extend(event);
    const { second, stroke } = wet.current;
    wet.current = null;
    show(null);
    const [x = 0, y = 0] = stroke.points[0] ?? [];
    const isTap = stroke.points.every(([atX, atY]) => Math.hypot(atX - x, atY - y) < TAP_REACH);
    if (isTap && second) return;
    const shape = kit.tool === "fill" ? fillAt(shapes, x, y, kit.colour) : stroke;
    if (shape) onShape(shape);
  }

  const all = shown && kit.tool !== "fill" ? [...shapes, shown] : shapes;
  if (seen) seen.current = all;
  return (
    <svg
      class="drawing-paper"
      role="img"
      data-repeats
      aria-label={t("drawing.yourDrawing")}
      viewBox={`0 0 ${SIDE} ${SIDE}`}
      stroke-width={FILL_EDGE}
      stroke-linejoin="round"
      onPointerDown={begin}
      onPointerMove={extend}
      onPointerUp={finish}
      onPointerCancel={finish}
      // Or Chromium takes a quick stroke for a fling, and swallows the tap that follows it.
      onTouchStart={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {all.map((shape, index) => (
        <path
          key={index}
          d={pathData(shape)}
          fill={shape.colour}
          stroke={isFill(shape) ? shape.colour : undefined}
        />
      ))}
    </svg>
  );
}
