import { useState } from "preact/hooks";
import { catalog } from "../catalog";
import type { Game } from "../games/game";
import logo from "../logo.svg";
import { request } from "../net/api";
import type { Listing } from "../net/protocol";
import { codeIn } from "../net/urls";
import { create, join, playBots } from "../room/entering";
import { mostSeats } from "../room/NextGame";
import { go } from "../route";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useStore } from "../ui/store";
import { TextForm } from "../ui/TextForm";
import { toast } from "../ui/Toasts";
import { useAttempt } from "./attempt";
import { NameField } from "./NameField";
import { NewRoom } from "./NewRoom";
import { OpenRooms, YourSeats } from "./RoomList";

async function openCode(typed: string): Promise<boolean> {
  const found = await request<Listing>(`/api/rooms/${encodeURIComponent(codeIn(typed))}`);
  if (found.ok) go({ room: found.room });
  else toast(found.message);
  return found.ok;
}

/** The host picks the game later, once they see who has come. */
function startNight(game: Game) {
  const options = { start: "host" };
  return create(game, { seats: mostSeats(game), private: true, bots: [], options });
}

export function Lobby() {
  const attempt = useAttempt();
  const [planning, plan] = useState<Game>();
  const games = useStore(catalog);
  const [opener] = games;

  return (
    <main class="lobby">
      <header class="lobby-head">
        <div class="row lobby-brand">
          <img src={logo} alt="" />
          <div>
            <h1>Game Night</h1>
            <p class="muted">Friends join from their phones.</p>
          </div>
        </div>
        <NameField />
        <button
          type="button"
          class="button primary lobby-start"
          onClick={() => opener && attempt(() => startNight(opener))}
        >
          Start a game night <small>One link for the whole evening</small>
        </button>
        <div class="ui-field">
          Got a code?
          <TextForm
            label="Room code"
            button="Go"
            placeholder="1234 5678"
            numeric
            onSubmit={openCode}
          />
        </div>
      </header>
      <YourSeats />
      <div class="lobby-games">
        {games.map((game) => {
          const { id, title, about, ui } = game;
          const alone = game.default_seats === 1;
          return (
            <section key={id} class="panel lobby-game" aria-label={title}>
              <div class="art" aria-hidden="true">
                <ui.Art />
              </div>
              <div class="lobby-about">
                <h2>{title}</h2>
                <p class="muted">{about}</p>
              </div>
              <div class="lobby-pair">
                <button
                  type="button"
                  class="button lobby-bots"
                  onClick={() => attempt(() => playBots(game))}
                >
                  <Icon name={alone ? "play" : "robot"} />{" "}
                  {alone ? "Play now" : "Play now against bots"}
                </button>
                <button type="button" class="button" onClick={() => plan(game)}>
                  New room
                </button>
                <button type="button" class="button" onClick={() => attempt(() => join(id, {}))}>
                  Quick match
                </button>
              </div>
            </section>
          );
        })}
      </div>
      <OpenRooms />
      {planning && (
        <Dialog title={`New ${planning.title} room`} onClose={() => plan(undefined)}>
          <NewRoom game={planning} />
        </Dialog>
      )}
    </main>
  );
}
