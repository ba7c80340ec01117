import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Glyph } from "../../ui/Glyph";
import { toast } from "../../ui/Toasts";
import type { Cast } from "../game";
import { makePoster, posterCount } from "./poster";
import type { State } from "./state";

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

/** A very long gallery has a button for each part, because a phone takes one download a tap. */
export function SaveGallery({ state, cast }: { state: State; cast: Cast }) {
  const [saving, setSaving] = useState<number>();
  const parts = posterCount(state);

  async function save(part: number) {
    if (saving !== undefined) return;
    setSaving(part);
    const file = await makePoster(state, cast, part).catch(() => undefined);
    setSaving(undefined);
    if (file) await offer(file);
    else toast(t("sketch.notSaved"));
  }

  return (
    <div class="room-actions sk-save">
      {Array.from({ length: parts }, (_, part) => (
        <button
          key={part}
          type="button"
          class="button"
          aria-busy={saving === part}
          onClick={() => save(part)}
        >
          <Glyph name="save" />
          {parts > 1 ? t("sketch.savePart", { part: part + 1, parts }) : t("sketch.save")}
        </button>
      ))}
    </div>
  );
}
