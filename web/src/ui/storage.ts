// Browsers may refuse storage or run out of it. The page then still works until it is reloaded.
const unsaved = new Map<string, unknown>();

export function load<T>(key: string, fallback: T): T {
  if (unsaved.has(key)) return (unsaved.get(key) as T | undefined) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function forget(key: string): void {
  save(key, undefined);
}
