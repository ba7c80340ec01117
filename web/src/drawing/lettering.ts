import type { Context } from "./canvas";

export type Box = [x: number, y: number, width: number, height: number];

interface Style {
  /** In pixels, at most. */
  size: number;
  colour: string;
  align?: "left" | "center";
}

const LINE_HEIGHT = 1.2;
const LEAST_SIZE = 6;
/** Text gets this much smaller before one of its words is broken. */
const SHRINK_FOR_WORD = 0.55;

const letters = (word: string) =>
  Intl.Segmenter ? [...new Intl.Segmenter().segment(word)].map((each) => each.segment) : [...word];

/** Breaks at spaces, and inside a word only if it is longer than a line. */
function wrapped(text: string, fits: (line: string) => boolean): string[] {
  const pieces = (text.match(/\S+\s*/g) ?? []).flatMap((word) =>
    fits(word) ? word : letters(word),
  );
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = (lines.at(-1) ?? "") + piece;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

/** Writes all of the text inside the box, on as many lines and as small as that takes. */
export function write(context: Context, text: string, box: Box, style: Style): void {
  const [x, y, width, height] = box;
  const { colour, align = "center" } = style;
  const family = getComputedStyle(document.body).fontFamily;
  const fits = (line: string) => context.measureText(line.trim()).width <= width;
  let size = style.size;
  let lines: string[];
  for (; ; size--) {
    context.font = `700 ${size}px ${family}`;
    lines = wrapped(text, fits);
    const tooTall = lines.length * size * LINE_HEIGHT > height;
    const breaksWord = size > style.size * SHRINK_FOR_WORD && !text.split(/\s/).every(fits);
    if (size === LEAST_SIZE || !(tooTall || breaksWord)) break;
  }

  context.save();
  // Accents can be stacked to any height.
  context.beginPath();
  context.rect(...box);
  context.clip();
  Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  for (const [index, line] of lines.entries()) {
    const middle = y + height / 2 + (index - (lines.length - 1) / 2) * size * LINE_HEIGHT;
    // Isolated, so that a line takes its direction from its own letters.
    context.fillText(`\u2068${line}\u2069`, align === "left" ? x : x + width / 2, middle);
  }
  context.restore();
}
