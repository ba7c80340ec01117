import { useState } from "preact/hooks";
import { toast } from "./Toasts";

/** Long enough for a browser that first asks where to put the file. */
const LINK_LIFE_MS = 60_000;

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

/** Browsers have a share sheet only over HTTPS, and only just after a tap. */
async function offer(file: File): Promise<void> {
  const files = [file];
  if (!navigator.canShare?.({ files })) return download(file);
  await navigator.share({ files }).catch((error: Error) => {
    const dismissed = error.name === "AbortError";
    if (!dismissed) download(file);
  });
}

/** Makes one file at a time, and offers it. `saving` is the number of the one being made. */
export function useSaving(make: (number: number) => Promise<File>, failure: string) {
  const [saving, setSaving] = useState<number>();

  async function save(number: number) {
    if (saving !== undefined) return;
    setSaving(number);
    const file = await make(number).catch(() => undefined);
    setSaving(undefined);
    if (file) await offer(file);
    else toast(failure);
  }

  return [saving, save] as const;
}
