import { useStore } from "../ui/store";
import { TextForm } from "../ui/TextForm";
import { Log } from "./Log";
import { type RoomProps, yourself } from "./people";
import { useCountsAsRead } from "./unread";

function whyClosed(props: RoomProps): string | undefined {
  if (props.visit.game.ui.silent && props.view.phase === "playing") return "Chat is blocked";
  if (props.party.you === null) return "Spectators cannot chat";
  return yourself(props)?.muted ? "The host has muted you" : undefined;
}

export function Chat(props: RoomProps) {
  const { visit } = props;
  const why = whyClosed(props);
  return (
    <div class="room-chat" ref={useCountsAsRead()}>
      <Log lines={useStore(visit.log)} empty="Nobody has said anything yet." />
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
