import "./theme.css";
import "./ui/ui.css";
import "./screens/screens.css";
import "./room/room.css";
import { render } from "preact";
import { useRoute } from "./route";
import { Inspector } from "./screens/Inspector";
import { Lobby } from "./screens/Lobby";
import { Replay } from "./screens/Replay";
import { RoomGate } from "./screens/RoomGate";
import { Toasts } from "./ui/Toasts";

function App() {
  const { room, match, inspect } = useRoute();
  return (
    <>
      {room ? (
        <RoomGate key={room} code={room} />
      ) : match ? (
        <Replay key={match} id={match} />
      ) : inspect !== undefined ? (
        <Inspector key={inspect} room={inspect} />
      ) : (
        <Lobby />
      )}
      <Toasts />
    </>
  );
}

const root = document.getElementById("app");
if (root) render(<App />, root);
