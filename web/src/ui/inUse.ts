// Whether somebody would lose anything if the page were loaded again.

/** After a touch or a key, the next often follows. */
const QUIET_MS = 1500;

const fingers = new Set<number>();
let lastTouch = -Infinity;
let holds = 0;
let edited: HTMLInputElement[] = [];

/** Keeps the page as it is, until the function that it returns is called. */
export function holdPage(): () => void {
  holds++;
  return () => holds--;
}

export const isHeld = (): boolean => holds > 0;

export const isTouched = (): boolean =>
  fingers.size > 0 || performance.now() - lastTouch < QUIET_MS;

/** A form in a dialog is not sent yet, and nor is text in a field that does not save itself. */
function isUnsent(field: HTMLInputElement): boolean {
  if (!field.isConnected || field.matches("[data-saved]")) return false;
  const isText = /^text/.test(field.type);
  return isText ? field.value !== "" : field.closest("dialog") !== null;
}

export const hasUnsentInput = (): boolean => edited.some(isUnsent);

export function watchUse(): void {
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    note?: (event: WindowEventMap[Type]) => void,
  ) =>
    addEventListener(
      type,
      (event) => {
        lastTouch = performance.now();
        note?.(event);
      },
      { capture: true, passive: true },
    );
  on("pointerdown", ({ pointerId }) => fingers.add(pointerId));
  on("pointerup", ({ pointerId }) => fingers.delete(pointerId));
  on("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  // A menu or another window may take the end of a press.
  on("contextmenu", () => fingers.clear());
  addEventListener("blur", () => fingers.clear());
  on("touchmove");
  on("keydown");
  on("input", ({ target }) => {
    edited = [...new Set([...edited, target as HTMLInputElement])].filter(isUnsent);
  });
}
