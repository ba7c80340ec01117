import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Icon } from "../../ui/Icon";
import { Ask } from "../Ask";
import { Confirm } from "../Confirm";
import { isHost, type RoomProps } from "./people";

/** The host stops a match, for a while or for good. `onDone` closes the sheet that it is in. */
export function Stop({ visit, view, party, onDone }: RoomProps & { onDone(): void }) {
  // By its id, so that the question never turns into one about the next match.
  const [ending, end] = useState<string | null>();
  if (view.phase !== "playing" || !isHost(party)) return null;
  const { paused, match } = view;
  return (
    <div class="room-actions party-tight">
      <Ask visit={visit} primary event={["room:pause", { paused: !paused }]} onDone={onDone}>
        <Icon name={paused ? "play" : "pause"} /> {t(paused ? "room.playOn" : "room.pauseMatch")}
      </Ask>
      <button type="button" class="button" onClick={() => end(match)}>
        {t("room.endFirst")}
      </button>
      {ending === match && (
        <Confirm
          visit={visit}
          event={["room:end"]}
          title={t("room.endAsk")}
          yes={t("room.end")}
          onClose={() => end(undefined)}
          onDone={onDone}
        >
          {t("room.endCost")}
        </Confirm>
      )}
    </div>
  );
}
