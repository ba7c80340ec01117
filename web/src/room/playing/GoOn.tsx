import { useRef } from "preact/hooks";
import { t } from "../../language/messages";
import { isHost, type RoomProps } from "../party/people";
import { DOUBLE_TAP_MS } from "../visit";

/** The host's way to end a pause early. */
export function GoOn({ visit, view, party }: RoomProps) {
  const tappedAt = useRef(Number.NEGATIVE_INFINITY);
  const number = visit.game.ui.pause?.(view.state);
  if (number === undefined || !isHost(party)) return null;

  function goOn({ timeStamp }: Event) {
    // One pause may follow another, and a double tap must not end both.
    if (timeStamp - tappedAt.current < DOUBLE_TAP_MS) return;
    tappedAt.current = timeStamp;
    visit.ask(["room:next", { number }]);
  }

  return (
    <button type="button" class="button primary" onClick={goOn}>
      {t("room.goOn")}
    </button>
  );
}
