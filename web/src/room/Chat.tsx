import type { RoomView } from "../net/protocol";
import { useStore } from "../ui/store";
import { TextForm } from "../ui/TextForm";
import { Log } from "./Log";
import type { Visit } from "./visit";

export function Chat({ visit, view }: { visit: Visit; view: RoomView }) {
  const blocked = visit.game.ui.silent && view.phase === "playing";
  const why = blocked ? "Chat is blocked" : view.you ? undefined : "Spectators cannot chat";
  return (
    <div class="room-chat">
      <Log lines={useStore(visit.log)} view={view} empty="Nobody has said anything yet." />
      <TextForm
        label="Message"
        button="Send"
        placeholder={why}
        disabled={why !== undefined}
        maxLength={500}
        onSubmit={(text) => visit.ask(["room:chat", { text }])}
      />
    </div>
  );
}
