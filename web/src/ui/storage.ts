// Frames of one origin share their storage, so each frame of the author's bench keeps its own
// under its name, for as long as the tab is open. No other page is ever framed.
const frame = parent === window ? "" : `${window.name}/`;
const storage = () => (frame ? sessionStorage : localStorage);

// Browsers may refuse storage or run out of it. The page then still works until it is reloaded.
const unsaved = new Map<string, unknown>();

export function load<T>(key: string, fallback: T): T {
  if (unsaved.has(key)) return (unsaved.get(key) as T | undefined) ?? fallback;
  try {
    return JSON.parse(storage().getItem(frame + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(key: string, value: unknown): void {
  try {
    if (value === undefined) storage().removeItem(frame + key);
    else storage().setItem(frame + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function forget(key: string): void {
  save(key, undefined);
}
