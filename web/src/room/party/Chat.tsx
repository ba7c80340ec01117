import { t } from "../../language/messages";
import { load, save } from "../../ui/storage";
import { Store, useStore } from "../../ui/store";
import { TextForm, type Typed } from "../../ui/TextForm";
import { Log } from "./Log";
import { type RoomProps, yourself } from "./people";
import { useCountsAsRead } from "./unread";

const UNSENT = "chat.draft";
/** The half-typed line. It outlives every sheet, match and game of its room, and a reload. */
const unsent = new Store(load(UNSENT, { room: "", text: "" }));
unsent.watch(() => save(UNSENT, unsent.value));

function useUnsent(room: string): Typed {
  useStore(unsent);
  const text = () => (unsent.value.room === room ? unsent.value.text : "");
  return [text(), (edit) => unsent.set({ room, text: edit(text()) })];
}

function whyClosed(props: RoomProps): string | undefined {
  const { phase, state } = props.view;
  if (phase === "playing" && props.visit.game.ui.silent?.(state)) return t("room.chatBlocked");
  if (props.party.you === null) return t("room.chatWatching");
  return yourself(props)?.muted ? t("room.chatMuted") : undefined;
}

export function Chat(props: RoomProps) {
  const { visit, view, party } = props;
  const why = whyClosed(props);
  const lines = useStore(visit.log);
  const typed = useUnsent(view.room);
  const said = lines.filter(({ from }) => from);
  const moves = lines.filter(({ from }) => !from);
  const watching = party.you === null;
  const shutOut = watching && party.locked;
  // A spectator may not be sent the chat, and so cannot tell whether anybody has spoken.
  const empty = t(watching ? "room.chatNothingToShow" : "room.chatEmpty");
  return (
    <div class="room-chat" ref={useCountsAsRead()}>
      {view.phase !== "waiting" && <Log lines={moves} empty={t("replay.nothing")} />}
      {(!shutOut || said.length > 0) && <Log lines={said} label={t("room.chat")} empty={empty} />}
      {shutOut ? (
        <p class="party-note">{t("room.chatMembersOnly")}</p>
      ) : (
        <TextForm
          label={t("room.chatMessage")}
          button={t("room.chatSend")}
          placeholder={why}
          disabled={why !== undefined}
          maxLength={500}
          typed={typed}
          onSubmit={(text) => visit.ask(["room:chat", { text }])}
        />
      )}
    </div>
  );
}
