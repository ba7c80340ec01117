import "./ui/taps";
import { options, render } from "preact";
import { useEffect } from "preact/hooks";
import bigSheet from "./bigscreen/bigscreen.css?url";
import { catalog } from "./catalog";
import { surviveTranslation } from "./language/translators";
import { useRoute } from "./route";
import { Connecting } from "./screens/Connecting";
import { Lobby } from "./screens/Lobby";
import { PasswordDialog } from "./screens/PasswordDialog";
import { RoomGate } from "./screens/RoomGate";
import { holdPage } from "./ui/inUse";
import { lazy } from "./ui/lazy";
import { addSheet } from "./ui/sheets";
import { useStore } from "./ui/store";
import { Toasts } from "./ui/Toasts";

// A phone that has come to play needs none of these.
const Bench = lazy(async () => (await import("./bench/Bench")).Bench);
const BigScreen = lazy(async () => {
  const [code] = await Promise.all([import("./bigscreen/BigScreen"), addSheet(bigSheet, "last")]);
  return code.BigScreen;
});
const Inspector = lazy(async () => (await import("./screens/Inspector")).Inspector);
const Replay = lazy(async () => (await import("./screens/Replay")).Replay);

function App() {
  const { room, screen, match, inspect, dev } = useRoute();
  // The address does not hold how far these have come.
  const isReading = match !== undefined || inspect !== undefined;
  useEffect(() => (isReading ? holdPage() : undefined), [isReading]);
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

/** `restyle` is an old browser's. It runs before the effects that measure what was rendered. */
export function show(restyle?: () => void): void {
  // The name under which Preact tells its add-ons that the document is up to date.
  const addOns = options as { __c(...commit: unknown[]): void };
  const committed = addOns.__c;
  addOns.__c = (...commit) => {
    restyle?.();
    committed(...commit);
  };
  const root = document.getElementById("app") as HTMLElement;
  render(<App />, root);
  surviveTranslation(root);
}
