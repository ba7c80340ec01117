import { useEffect, useState } from "preact/hooks";
import { knownGame, loadCatalog } from "../catalog";
import { connect, request } from "../net/api";
import type { Listing, LobbyServerEvents } from "../net/protocol";
import { forgetSeat, savedSeats } from "../net/seats";
import { spaced } from "../room/Invite";
import { go } from "../route";

const PHASES = { waiting: "waiting", playing: "playing", over: "finished" };

function Row({ listing, action }: { listing: Listing; action: string }) {
  const game = knownGame(listing.game);
  if (!game) return null;
  const { title, ui } = game;
  return (
    <li class="row">
      <span class="art" aria-hidden="true">
        <ui.Art />
      </span>
      <p>
        <b>{title}</b>
        <span class="muted">
          {listing.taken} of {listing.seats} · {PHASES[listing.phase]}
        </span>
      </p>
      <button
        type="button"
        class={`button ${action === "Visit" ? "" : "primary"}`}
        aria-label={`${action}: ${title}, room ${spaced(listing.room)}`}
        onClick={() => go({ room: listing.room })}
      >
        {action}
      </button>
    </li>
  );
}

export const hasPlace = (room: Listing) => room.phase !== "playing" && room.taken < room.seats;

export function OpenRooms() {
  const [rooms, setRooms] = useState<Listing[]>();
  useEffect(() => {
    const socket = connect<LobbyServerEvents>("/lobby")
      .on("rooms", (page) => setRooms(page.rooms))
      .on("disconnect", () => setRooms(undefined));
    // The server may have been restarted with other games.
    socket.io.on("reconnect", loadCatalog);
    return () => socket.off().disconnect();
  }, []);
  return (
    <section class="panel stack" aria-label="Open rooms">
      <h2>Open rooms</h2>
      {!rooms?.length && (
        <p class="muted">{rooms ? "None yet. Open one, and it shows up here." : "Connecting…"}</p>
      )}
      <ul class="plain-list lobby-rooms">
        {rooms?.map((room) => (
          <Row key={room.room} listing={room} action={hasPlace(room) ? "Join" : "Visit"} />
        ))}
      </ul>
    </section>
  );
}

export function YourSeats() {
  const [rooms, setRooms] = useState<Listing[]>([]);
  useEffect(() => {
    for (const { room } of savedSeats()) {
      request<Listing>(`/api/rooms/${room}`).then((found) => {
        if (found.ok) setRooms((known) => [...known, found]);
        else if (found.error === "no_such_room") forgetSeat(room);
      });
    }
  }, []);
  return rooms.length ? (
    <section class="panel stack" aria-label="Your seats">
      <h2>Your seats</h2>
      <ul class="plain-list lobby-rooms">
        {rooms.map((room) => (
          <Row key={room.room} listing={room} action="Return" />
        ))}
      </ul>
    </section>
  ) : null;
}
