import { t } from "../../language/messages";
import { useStore } from "../../ui/store";
import { TextForm } from "../../ui/TextForm";
import { Log } from "./Log";
import { type RoomProps, yourself } from "./people";
import { useCountsAsRead } from "./unread";

function whyClosed(props: RoomProps): string | undefined {
  const { phase, state } = props.view;
  if (phase === "playing" && props.visit.game.ui.silent?.(state)) return t("room.chatBlocked");
  if (props.party.you === null) return t("room.chatWatching");
  return yourself(props)?.muted ? t("room.chatMuted") : undefined;
}

export function Chat(props: RoomProps) {
  const { visit, party } = props;
  const why = whyClosed(props);
  const lines = useStore(visit.log);
  const watching = party.you === null;
  const shutOut = watching && party.locked;
  // A spectator may not be sent the chat, and so cannot tell whether anybody has spoken.
  const empty = t(watching ? "room.chatNothingToShow" : "room.chatEmpty");
  return (
    <div class="room-chat" ref={useCountsAsRead()}>
      {(!shutOut || lines.length > 0) && <Log lines={lines} empty={empty} />}
      {shutOut ? (
        <p class="party-note">{t("room.chatMembersOnly")}</p>
      ) : (
        <TextForm
          label={t("room.chatMessage")}
          button={t("room.chatSend")}
          placeholder={why}
          disabled={why !== undefined}
          maxLength={500}
          onSubmit={(text) => visit.ask(["room:chat", { text }])}
        />
      )}
    </div>
  );
}
