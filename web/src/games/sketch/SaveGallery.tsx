import { t } from "../../language/messages";
import { Glyph } from "../../ui/Glyph";
import { useSaving } from "../../ui/saving";
import type { Cast } from "../game";
import type { State } from "./state";

/** Six columns of twelve stay under 4,096 pixels a side, the largest canvas of an older iPhone. */
const RELAYS_A_POSTER = 72;

/** A very long gallery has a button for each part, because a phone takes one download a tap. */
export function SaveGallery({ state, cast }: { state: State; cast: Cast }) {
  const parts = Math.ceil(state.gallery.length / RELAYS_A_POSTER);
  const relays = Array.from({ length: parts }, (_, part) =>
    state.gallery.slice(part * RELAYS_A_POSTER, (part + 1) * RELAYS_A_POSTER),
  );
  const [saving, save] = useSaving(
    async (part) => (await import("./poster")).makePoster(state, cast, part, relays),
    t("sketch.notSaved"),
  );
  return (
    <div class="room-actions sk-save">
      {relays.map((_, part) => (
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
