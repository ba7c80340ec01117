import { useState } from "preact/hooks";
import type { RoomView, WaitingState } from "../net/protocol";
import { go } from "../route";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { useAttention } from "./attention";
import { Chat } from "./Chat";
import { Invite } from "./Invite";
import { Playing } from "./Playing";
import type { Scene } from "./pacer";
import { Settings } from "./Settings";
import type { Visit } from "./visit";
import { Waiting } from "./Waiting";

type Sheet = "leave" | "rules" | "chat" | "settings";

export function Room({ visit, scene }: { visit: Visit; scene: Scene }) {
  const { view } = scene;
  const { title, ui } = visit.game;
  const online = useStore(visit.session.online);
  const lastSaid = useStore(visit.log).findLast((line) => line.from)?.id ?? 0;
  const [read, setRead] = useState(0);
  const [sheet, open] = useState<Sheet>();
  useAttention(title, view.legal.length > 0);

  const waiting = view.phase === "waiting";
  const leave = () => (online ? visit.ask(["room:leave"]) : go({}));
  const close = () => {
    if (sheet === "chat") setRead(lastSaid);
    open(undefined);
  };
  return (
    <div class="room" data-phase={view.phase} data-seq={view.seq}>
      <header class="row room-bar">
        <IconButton
          icon="back"
          label="Leave the room"
          onClick={() => (view.phase === "playing" && view.you ? open("leave") : leave())}
        />
        <h1>{title}</h1>
        <IconButton icon="rules" label="Rules" onClick={() => open("rules")} />
        {!waiting && (
          <span class={`room-chat-button ${lastSaid > read ? "unread" : ""}`}>
            <IconButton icon="chat" label="Chat and log" onClick={() => open("chat")} />
          </span>
        )}
        <IconButton icon="settings" label="Settings" onClick={() => open("settings")} />
      </header>
      {!online && (
        <p class="room-offline" role="alert">
          Reconnecting…{view.you && " Your seat is kept."}
        </p>
      )}
      {waiting ? (
        <Waiting visit={visit} view={view as RoomView<WaitingState>} />
      ) : (
        <Playing key={view.match} visit={visit} scene={scene} />
      )}
      {sheet === "rules" && (
        <Dialog title={`How to play ${title}`} onClose={close}>
          <div class="stack room-rules">
            <ui.Rules />
          </div>
        </Dialog>
      )}
      {sheet === "chat" && (
        <Dialog title="Table talk" onClose={close}>
          <Chat visit={visit} view={view} />
        </Dialog>
      )}
      {sheet === "settings" && (
        <Dialog title="Settings" onClose={close}>
          <div class="stack">
            <Settings />
            {!waiting && <h3>Invite spectators</h3>}
            {!waiting && <Invite room={view.room} />}
          </div>
        </Dialog>
      )}
      {sheet === "leave" && (
        <Dialog title="Leave the match?" onClose={close}>
          <div class="stack">
            <p>You give up your seat, and the others play on without you.</p>
            <div class="room-actions">
              <button type="button" class="button primary" onClick={close}>
                Stay
              </button>
              <button type="button" class="button" onClick={leave}>
                Leave
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </div>
  );
}
