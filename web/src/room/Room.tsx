import { useState } from "preact/hooks";
import { numeral } from "../language/formats";
import { t } from "../language/messages";
import type { RoomView, WaitingState } from "../net/protocol";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { Chat } from "./party/Chat";
import { PartySheet } from "./party/PartySheet";
import { isHost, type RoomProps } from "./party/people";
import { useUnread } from "./party/unread";
import { useAttention } from "./playing/attention";
import { useMakingWay } from "./playing/makingWay";
import { Playing } from "./playing/Playing";
import type { Scene } from "./playing/pacer";
import { isYourTurn } from "./playing/story";
import { Settings } from "./Settings";
import type { Visit } from "./visit";
import { Waiting } from "./waiting/Waiting";

type Sheet = "leave" | "people" | "scores" | "rules" | "chat" | "settings";

export function Room({ visit, scene }: { visit: Visit; scene: Scene }) {
  const party = useStore(visit.party);
  return party ? <Inside {...{ visit, party, scene }} view={scene.view} /> : null;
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
  const [sheet, open] = useState<Sheet>();
  const yourTurn = isYourTurn(ui, view);
  useAttention(title, yourTurn);
  useMakingWay(view, yourTurn, () => open(undefined));

  const waiting = view.phase === "waiting";
  const { leave } = visit;
  const close = () => open(undefined);
  return (
    <div class={waiting ? "room" : "room room-match"} data-phase={view.phase} data-seq={view.seq}>
      <header class="row room-bar">
        <IconButton
          icon="back"
          label={t("room.leaveRoom")}
          onClick={() => (view.phase === "playing" && view.you ? open("leave") : leave())}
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
            <Settings />
          </div>
        </Dialog>
      )}
      {sheet === "leave" && (
        <Dialog title={t("room.leaveAsk")} onClose={close}>
          <div class="stack">
            <p>
              {t("room.leaveCost")} {ui.leaving}
            </p>
            {isHost(party) && party.members.length > 1 && <p>{t("room.leaveAsHost")}</p>}
            <div class="room-actions">
              <button type="button" class="button primary" onClick={close}>
                {t("room.stay")}
              </button>
              <button type="button" class="button" onClick={leave}>
                {t("room.leave")}
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </div>
  );
}
