// Taking a place in the room, and giving it up.
import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Confirm } from "../Confirm";
import { stopWatching } from "../entering/entering";
import { isHost, type RoomProps } from "./people";

/** Takes a spectator to the door. */
export function JoinIn({ visit, party }: RoomProps) {
  return party.you === null ? (
    <button type="button" class="button primary" onClick={() => stopWatching(visit)}>
      {t("door.join")}
    </button>
  ) : null;
}

/** It asks first if leaving costs anything. */
export function Leave({ visit, view, party, label }: RoomProps & { label: string }) {
  const [asking, ask] = useState(false);
  const playing = view.phase === "playing" && view.you !== null;
  const company = party.you !== null && party.members.length > 1;
  const costs = [
    playing && `${t("room.leaveCost")} ${visit.game.ui.leaving}`,
    company && isHost(party) && t("room.leaveAsHost"),
    company && party.locked && t("room.leaveLocked"),
  ].filter(Boolean);
  return (
    <>
      <button
        type="button"
        class="button"
        onClick={() => (costs.length ? ask(true) : visit.leave())}
      >
        {label}
      </button>
      {asking && (
        <Confirm
          visit={visit}
          event={["room:leave"]}
          title={t(playing ? "room.leaveAsk" : "room.leaveRoomAsk")}
          yes={t("room.leave")}
          no={t("room.stay")}
          onClose={() => ask(false)}
        >
          {costs.join(" ")}
        </Confirm>
      )}
    </>
  );
}
