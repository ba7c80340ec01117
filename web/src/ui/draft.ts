import { useState } from "preact/hooks";
import { forget, load, save } from "./storage";

/** Where unsent work is kept, and what it is for. A new subject starts afresh. */
export interface DraftPlace {
  key: string;
  subject: string;
}

/** State that outlives a reload. The component needs the subject as its `key`. */
export function useSaved<T>({ key, subject }: DraftPlace, fresh: T) {
  const [value, setValue] = useState(() => {
    const saved = load<{ subject: string; marks: T } | null>(key, null);
    return saved?.subject === subject ? saved.marks : fresh;
  });
  const change = (edit: (before: T) => T) =>
    setValue((before) => {
      const marks = edit(before);
      save(key, { subject, marks });
      return marks;
    });
  return [value, change, () => setValue(fresh)] as const;
}

/** Leaves the place alone if it has gone to another subject meanwhile. */
export function discard({ key, subject }: DraftPlace): void {
  if (load<DraftPlace | null>(key, null)?.subject === subject) forget(key);
}
