import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { useStore } from "../../ui/store";
import type { Visit } from "../visit";

const SHOWN = 2;

/** What was done to you, or for you. It stays until you move. */
export function Notices({ visit, showLog }: { visit: Visit; showLog(): void }) {
  const notices = useStore(visit.notices);
  const earlier = notices.length - SHOWN;
  if (notices.length === 0) return null;
  return (
    <section class="row room-notices" aria-label={t("room.notices")}>
      <p>{notices.slice(-SHOWN).join(" ")}</p>
      {earlier > 0 && (
        <button
          type="button"
          class="button"
          aria-label={t("room.moreNotices", { count: earlier })}
          onClick={showLog}
        >
          +{numeral(earlier)}
        </button>
      )}
    </section>
  );
}
