import "./theme.css";
import "./ui/ui.css";
import "./screens/screens.css";
import "./room/room.css";
import { render } from "preact";
import { useRoute } from "./route";
import { Lobby } from "./screens/Lobby";
import { Replay } from "./screens/Replay";
import { RoomGate } from "./screens/RoomGate";
import { Toasts } from "./ui/Toasts";

function App() {
  const { room, match } = useRoute();
  return (
    <>
      {room ? (
        <RoomGate key={room} code={room} />
      ) : match ? (
        <Replay key={match} id={match} />
      ) : (
        <Lobby />
      )}
      <Toasts />
    </>
  );
}

const root = document.getElementById("app");
if (root) render(<App />, root);
