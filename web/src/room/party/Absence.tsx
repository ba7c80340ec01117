import { rich, t } from "../../language/messages";
import { Ask } from "../Ask";
import type { Visit } from "../visit";
import { hostAbsence } from "./hostAbsence";
import { type RoomProps, yourself } from "./people";

export function PassOver({ visit, name }: { visit: Visit; name: string | undefined }) {
  return name ? (
    <Ask visit={visit} event={["room:pass_over", { name }]}>
      <span class="clip">{rich("room.passOver", { name: <bdi>{name}</bdi> })}</span>
    </Ask>
  ) : null;
}

/** For somebody whom the room has stopped waiting for. */
export function Away(props: RoomProps) {
  const { visit, view } = props;
  if (!yourself(props)?.away) return null;
  const playing = view.phase === "playing" && view.you;
  const cost = playing ? (visit.game.ui.away ?? t("room.awayPlaying")) : t("room.awayWaiting");
  return (
    <div class="row party-away">
      <p role="status">
        {t("room.away")} {cost}
      </p>
      <Ask visit={visit} primary event={["room:back"]}>
        {t("room.back")}
      </Ask>
    </div>
  );
}

export function HostAbsence(props: RoomProps) {
  const note = hostAbsence(props);
  return note ? (
    <p class="party-note" role="status">
      {note}
    </p>
  ) : null;
}
