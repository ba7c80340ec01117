import { useState } from "preact/hooks";
import { numeral } from "../language/formats";
import { t } from "../language/messages";
import type { RoomView, WaitingState } from "../net/protocol";
import { go } from "../route";
import { Dialog, Pressing } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { Chat } from "./party/Chat";
import { Claim, ClaimBar, claimFor } from "./party/Claim";
import { useHostNews } from "./party/hostAbsence";
import { PartySheet } from "./party/PartySheet";
import { Leave } from "./party/Place";
import type { RoomProps } from "./party/people";
import { Stop } from "./party/Stop";
import { useUnread } from "./party/unread";
import { useAttention } from "./playing/attention";
import { useMakingWay } from "./playing/makingWay";
import { Playing } from "./playing/Playing";
import type { Scene } from "./playing/pacer";
import { isYourTurn } from "./playing/story";
import { Settings } from "./Settings";
import type { Visit } from "./visit";
import { Waiting } from "./waiting/Waiting";

type Sheet = "people" | "scores" | "rules" | "chat" | "settings";

export function Room({ visit, scene }: { visit: Visit; scene: Scene }) {
  const party = useStore(visit.party);
  if (!party) return null;
  const claimed = claimFor(party);
  return (
    <Pressing.Provider value={claimed && <Claim visit={visit} name={claimed} />}>
      <Inside {...{ visit, party, scene }} view={scene.view} />
    </Pressing.Provider>
  );
}

function Watchers({ count }: { count?: number }) {
  return count ? (
    <span class="room-watchers" role="img" aria-label={t("room.watchers", { count })}>
      <Icon name="eye" size={14} />
      {numeral(count)}
    </span>
  ) : null;
}

function Inside({ scene, ...props }: RoomProps & { scene: Scene }) {
  const { visit, view, party } = props;
  const { title, ui } = visit.game;
  const online = useStore(visit.session.online);
  const unread = useUnread(props);
  useHostNews(party);
  const [sheet, open] = useState<Sheet>();
  const yourTurn = isYourTurn(ui, view);
  useAttention(title, yourTurn);
  useMakingWay(view, yourTurn, () => open(undefined));

  const claimed = claimFor(party);
  const waiting = view.phase === "waiting";
  const close = () => open(undefined);
  return (
    <div class={waiting ? "room" : "room room-match"} data-phase={view.phase} data-seq={view.seq}>
      {claimed && <ClaimBar key={claimed} visit={visit} name={claimed} />}
      <header class="row room-bar">
        <IconButton
          icon="back"
          label={t("backToLobby")}
          onClick={() => (party.you === null ? visit.leave() : go({}))}
        />
        <h1>{title}</h1>
        <IconButton icon="rules" label={t("room.rules")} onClick={() => open("rules")} />
        <span class="room-people-button">
          <IconButton icon="people" label={t("room.openParty")} onClick={() => open("people")} />
          {party.you !== null && <Watchers count={party.watching} />}
        </span>
        <span class={`room-chat-button ${unread ? "unread" : ""}`}>
          <IconButton
            icon="chat"
            label={unread ? t("room.openChatUnread") : t("room.openChat")}
            onClick={() => open("chat")}
          />
        </span>
        <IconButton icon="settings" label={t("room.settings")} onClick={() => open("settings")} />
      </header>
      {!online && (
        <p class="room-offline" role="alert">
          {t("room.reconnecting")} {party.you !== null && t("room.seatKept")}
        </p>
      )}
      {waiting ? (
        <Waiting
          {...props}
          view={view as RoomView<WaitingState>}
          showPeople={() => open("people")}
        />
      ) : (
        <Playing
          key={view.match}
          {...props}
          scene={scene}
          showScores={() => open("scores")}
          showLog={() => open("chat")}
        />
      )}
      {(sheet === "people" || sheet === "scores") && (
        <PartySheet {...props} first={sheet} onClose={close} />
      )}
      {sheet === "rules" && (
        <Dialog title={t("room.howToPlay", { game: title })} onClose={close}>
          <div class="stack room-rules">
            <ui.Rules
              options={{ ...visit.game.options, ...party.options }}
              seats={view.seats.length}
            />
          </div>
        </Dialog>
      )}
      {sheet === "chat" && (
        <Dialog title={t("room.talk")} onClose={close}>
          <Chat {...props} />
        </Dialog>
      )}
      {sheet === "settings" && (
        <Dialog title={t("room.settings")} onClose={close}>
          <div class="stack">
            <Stop {...props} onDone={close} />
            <Settings />
            <Leave {...props} label={t("room.leaveRoom")} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
