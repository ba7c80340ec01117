import { useEffect, useState } from "preact/hooks";
import { knownGame, loadCatalog } from "../catalog";
import type { Game } from "../games/game";
import { t } from "../language/messages";
import { connect, request } from "../net/api";
import type { Listing, LobbyServerEvents } from "../net/protocol";
import { forgetSeat, savedSeats } from "../net/seats";
import { spaced } from "../room/waiting/Invite";
import { go } from "../route";

const ACTIONS = { join: t("door.join"), visit: t("lobby.visit"), return: t("lobby.return") };

function Row({ listing, action }: { listing: Listing; action: keyof typeof ACTIONS }) {
  const game = knownGame(listing.game);
  if (!game) return null;
  const { title, ui } = game;
  const { room, taken, seats, phase } = listing;
  return (
    <li class="row">
      <span class="art" aria-hidden="true">
        <ui.Art />
      </span>
      <p>
        <b>{title}</b>
        <span class="muted">{t("lobby.roomState", { taken, seats, phase })}</span>
      </p>
      <button
        type="button"
        class={`button ${action === "visit" ? "" : "primary"}`}
        aria-label={t("lobby.roomAction", {
          action: ACTIONS[action],
          game: title,
          code: spaced(room),
        })}
        onClick={() => go({ room })}
      >
        {ACTIONS[action]}
      </button>
    </li>
  );
}

export const hasPlace = (room: Listing) => room.phase !== "playing" && room.taken < room.seats;

/** Such a table gets one more seat for whoever comes. */
export const canGrow = (room: Listing, game: Game | undefined) =>
  game?.late_joins && room.seats < Math.max(...game.seats);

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
    <section class="panel stack" aria-label={t("lobby.openRooms")}>
      <h2>{t("lobby.openRooms")}</h2>
      {!rooms?.length && <p class="muted">{t(rooms ? "lobby.noRooms" : "connecting")}</p>}
      <ul class="plain-list lobby-rooms">
        {rooms?.map((room) => (
          <Row
            key={room.room}
            listing={room}
            action={
              !room.full && (hasPlace(room) || canGrow(room, knownGame(room.game)))
                ? "join"
                : "visit"
            }
          />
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
    <section class="panel stack" aria-label={t("lobby.yourSeats")}>
      <h2>{t("lobby.yourSeats")}</h2>
      <ul class="plain-list lobby-rooms">
        {rooms.map((room) => (
          <Row key={room.room} listing={room} action="return" />
        ))}
      </ul>
    </section>
  ) : null;
}
