import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { State } from "./state";

/** The range of `--size` in pixels: about the longer side of the largest board. */
const SMALLEST = 120;
const LARGEST = 900;
const CLOSE_ENOUGH = 6;

/** Whether no word would have to be broken. */
function wordsFit(felt: HTMLElement): boolean {
  felt.classList.add("generic-unbroken");
  const texts = [...felt.querySelectorAll(".generic-words")];
  const whole = texts.every((text) => text.scrollWidth <= text.clientWidth);
  felt.classList.remove("generic-unbroken");
  return whole;
}

/** Less than this is only the padding below the last area. */
const LEAST_MORE = 16;

export function noteMoreBelow(felt: HTMLElement): void {
  const below = felt.scrollHeight - felt.clientHeight - felt.scrollTop;
  felt.toggleAttribute("data-more", below > LEAST_MORE);
}

/**
 * Sets the largest `--size` at which the areas fit. They wrap, and so do their cards and texts, so
 * only trying tells. What does not fit at the smallest size scrolls, or is broken if it is a word.
 */
function fit(felt: HTMLElement): void {
  const scrolled = felt.scrollTop;
  const fitsAt = (size: number) => {
    felt.style.setProperty("--size", `${size}px`);
    return (felt.firstElementChild as HTMLElement).offsetHeight <= felt.clientHeight;
  };
  const hasWords = felt.querySelector(".generic-words") !== null;
  const keepsWords = hasWords && fitsAt(SMALLEST) && wordsFit(felt);
  let [fits, tooLarge] = [SMALLEST, Math.min(LARGEST, felt.clientWidth * 1.2)];
  while (tooLarge - fits > CLOSE_ENOUGH) {
    const middle = Math.round((fits + tooLarge) / 2);
    if (fitsAt(middle) && (!keepsWords || wordsFit(felt))) fits = middle;
    else tooLarge = middle;
  }
  // The keyboard must be able to reach what scrolls.
  if (fitsAt(fits)) felt.removeAttribute("tabindex");
  else felt.tabIndex = 0;
  felt.scrollTop = scrolled;
  noteMoreBelow(felt);
}

/** Fits the felt's one child into it, again whenever the areas or the room for them change. */
export function useFit(
  felt: RefObject<HTMLElement | null>,
  { table, told }: State,
  page: number,
): void {
  // Trying sizes is slow on a large board, where most moves only put a piece down.
  const areas = table.areas.map(({ rows, ...rest }) => [
    rest,
    rows.map((row) => row.map(({ text, picture }) => [text, picture])),
  ]);
  const content = JSON.stringify([areas, table.phase?.number, table.phase && table.notes, told]);
  useLayoutEffect(() => {
    if (felt.current) fit(felt.current);
  }, [content, page]);
  useLayoutEffect(() => {
    const element = felt.current;
    if (!element) return;
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
}
