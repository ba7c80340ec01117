import { Store, useStore } from "./store";

const SHOWN_MS = 5000;
const current = new Store("");
let timer: number | undefined;

export function toast(text: string): void {
  clearTimeout(timer);
  current.set(text);
  timer = setTimeout(() => current.set(""), SHOWN_MS);
}

/** For one that has stopped being true. */
export function withdraw(text: string): void {
  if (current.value === text) current.set("");
}

/** A dialog hides the page behind it, so each has one of these too; CSS shows only the top one. */
export function Toasts() {
  const text = useStore(current);
  return text ? (
    <p class="ui-toast" role="alert">
      {text}
    </p>
  ) : null;
}
