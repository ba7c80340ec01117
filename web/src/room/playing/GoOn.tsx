import { t } from "../../language/messages";
import type { Move } from "../../net/protocol";
import { Ask } from "../Ask";
import { isHost, type RoomProps } from "../party/people";

/** The host's way to end their own pause, or to end one of the game's early. */
export function GoOn({ visit, view, party }: RoomProps) {
  const number = visit.game.ui.pause?.(view.state);
  if (!isHost(party) || view.phase !== "playing") return null;
  if (!view.paused && number === undefined) return null;
  const event: Move = view.paused ? ["room:pause", { paused: false }] : ["room:next", { number }];
  return (
    <Ask visit={visit} event={event} primary>
      {t("room.goOn")}
    </Ask>
  );
}
