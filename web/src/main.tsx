import "./theme.css";
import "./ui/ui.css";
import "./drawing/sheet.css";
import "./screens/screens.css";
import "./room/room.css";
import "./room/playing/playing.css";
import "./room/party/party.css";
import "./ui/taps";
import { render } from "preact";
import { catalog } from "./catalog";
import { useRoute } from "./route";
import { Connecting } from "./screens/Connecting";
import { Lobby } from "./screens/Lobby";
import { PasswordDialog } from "./screens/PasswordDialog";
import { RoomGate } from "./screens/RoomGate";
import { lazy } from "./ui/lazy";
import { useStore } from "./ui/store";
import { Toasts } from "./ui/Toasts";

// A phone that has come to play needs none of these.
const Bench = lazy(async () => (await import("./bench/Bench")).Bench);
const BigScreen = lazy(async () => (await import("./bigscreen/BigScreen")).BigScreen);
const Inspector = lazy(async () => (await import("./screens/Inspector")).Inspector);
const Replay = lazy(async () => (await import("./screens/Replay")).Replay);

function App() {
  const { room, screen, match, inspect, dev } = useRoute();
  if (useStore(catalog).length === 0) return <Connecting />;
  return (
    <>
      {room ? (
        <RoomGate key={room} code={room} />
      ) : screen ? (
        <BigScreen key={screen} code={screen} />
      ) : match ? (
        <Replay key={match} id={match} />
      ) : inspect !== undefined ? (
        <Inspector key={inspect} room={inspect} />
      ) : dev !== undefined ? (
        <Bench />
      ) : (
        <Lobby />
      )}
      <PasswordDialog />
      <Toasts />
    </>
  );
}

const root = document.getElementById("app");
if (root) render(<App />, root);
