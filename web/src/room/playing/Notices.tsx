import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { useStore } from "../../ui/store";
import type { Visit } from "../visit";

const SHOWN = 2;

/** What was done to you or for you, and what you had no time to see. It stays until you move. */
export function Notices({ visit, showLog }: { visit: Visit; showLog(): void }) {
  const notices = useStore(visit.notices);
  const earlier = notices.length - SHOWN;
  if (notices.length === 0) return null;
  const yoursLast = [...notices].sort((a, b) => Number(a.toYou) - Number(b.toYou));
  const kept = yoursLast.slice(-SHOWN);
  const shown = notices.filter((notice) => kept.includes(notice));
  return (
    <section
      class="row room-notices"
      data-yours={shown.some(({ toYou }) => toYou)}
      aria-label={t("room.notices")}
    >
      <p>{shown.map(({ text }) => text).join(" ")}</p>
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
