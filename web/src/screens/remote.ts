import { useLayoutEffect } from "preact/hooks";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

function step(event: KeyboardEvent): void {
  const { key, target } = event;
  const by = STEPS[key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const inText = target instanceof HTMLInputElement && /Left|Right/.test(key);
  if (!by || modified || inText || event.isComposing || document.querySelector("dialog")) return;
  const controls = [...document.querySelectorAll<HTMLElement>("button:enabled, input, select")];
  event.preventDefault();
  controls[controls.indexOf(target as HTMLElement) + by]?.focus();
}

/** A television's remote has no Tab key, so the arrows go from control to control. */
export function useRemote(): void {
  useLayoutEffect(() => {
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, []);
}
