// Pictures for a few emoji, since a television or an old phone may have no font for them.

import type { ComponentChildren, ComponentType } from "preact";

const INK = "var(--ink)";
const PAPER = "var(--paper)";
const [RED, BLUE, YELLOW, GREEN] = ["#ff6b7a", "#5cb3ff", "#ffd04d", "#56d494"];

interface ShapeProps {
  /** Its middle, and its tilt in degrees. */
  at: [x: number, y: number, tilt: number];
  outline: string;
  fill?: string;
  children?: ComponentChildren;
}

function Shape({ at: [x, y, tilt], outline, fill = PAPER, children }: ShapeProps) {
  return (
    <g
      transform={`translate(${x} ${y}) rotate(${tilt})`}
      style={{ fill: "none", stroke: INK, strokeWidth: "4px" }}
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      <path d={outline} transform="translate(0 6)" style={{ fill: INK }} />
      <path d={outline} style={{ fill }} />
      {children}
    </g>
  );
}

const box = (width: number, height: number) =>
  `M${-width / 2} ${12 - height / 2}q0-12 12-12h${width - 24}q12 0 12 12v${height - 24}q0 12-12 12h${24 - width}q-12 0-12-12z`;

const QUESTION_MARK = "M-18-16c0-26 38-26 38-2c0 16-20 14-20 32M0 32v1";

function Pencil() {
  return (
    <>
      <Shape at={[56, 76, -9]} outline={box(80, 92)}>
        <path d="M-24-22h48M-24-2h48M-24 18h28" />
      </Shape>
      <Shape at={[264, 72, 9]} outline={box(80, 92)}>
        <path d={QUESTION_MARK} transform="scale(.8)" stroke-width="8" />
      </Shape>
      <Shape at={[160, 88, 2]} outline={box(112, 124)}>
        <path d="M-4 14v-60l38 50h-38" fill={YELLOW} />
        <path d="M-13-32l-22 36h22z" fill={GREEN} />
        <path d="M-38 14h76l-14 20h-48z" fill={RED} />
        <path d="M-42 45q7 7 14 0t14 0 14 0 14 0 14 0 14 0" stroke={BLUE} />
      </Shape>
      <Shape at={[244, 140, -14]} outline="M-52 0l24-11h78v22h-78z" fill={RED}>
        <path d="M-52 0l24-11v22zM36-11h14v22h-14z" style={{ fill: PAPER }} />
      </Shape>
    </>
  );
}

function Speech() {
  const bubble = "M-70-24q0-20 20-20h100q20 0 20 20v44q0 20-20 20h-66l-32 24 6-24q-28 0-28-20z";
  return (
    <>
      <Shape at={[98, 66, -7]} outline={bubble}>
        <path d="M-44-18h88M-44 0h88M-44 18h46" stroke-width="6" />
      </Shape>
      <Shape at={[224, 102, 12]} outline="M-56 0a56 56 0 1 0 112 0a56 56 0 1 0-112 0" fill={YELLOW}>
        <path d="M-32-22l16 8-16 7M32-22l-16 8 16 7" stroke-width="5" />
        <path d="M-32 8h64c-2 44-62 44-64 0z" style={{ fill: INK }} />
        <path d="M-17 36q17-22 34 0q-17 12-34 0z" fill={RED} />
      </Shape>
    </>
  );
}

function Question() {
  const answer = box(66, 52);
  return (
    <>
      <Shape at={[82, 88, -7]} outline={box(104, 124)}>
        <path d={QUESTION_MARK} transform="scale(1.15)" stroke-width="11" />
      </Shape>
      <Shape at={[190, 54, -3]} outline={answer} fill={RED} />
      <Shape at={[268, 54, 4]} outline={answer} fill={BLUE} />
      <Shape at={[190, 122, 3]} outline={answer} fill={YELLOW} />
      <Shape at={[268, 122, -5]} outline={answer} fill={GREEN}>
        <path d="M-16 1l11 11 21-24" stroke-width="8" />
      </Shape>
    </>
  );
}

export const DRAWN_COVERS = new Map<string, ComponentType>([
  ["✏️", Pencil],
  ["💬", Speech],
  ["❓", Question],
]);
