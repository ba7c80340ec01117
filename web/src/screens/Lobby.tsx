import { useState } from "preact/hooks";
import { GAME_IDS, GAMES } from "../games/registry";
import logo from "../logo.svg";
import { gameInfo, request } from "../net/api";
import type { GameId, GameInfo, Listing } from "../net/protocol";
import { join, playBots } from "../room/entering";
import { go } from "../route";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TextForm } from "../ui/TextForm";
import { toast } from "../ui/Toasts";
import { useAttempt } from "./attempt";
import { NameField } from "./NameField";
import { NewRoom } from "./NewRoom";
import { OpenRooms, YourSeats } from "./RoomList";

async function openCode(typed: string): Promise<boolean> {
  const found = await request<Listing>(`/api/rooms/${encodeURIComponent(typed)}`);
  if (found.ok) go({ room: found.room });
  else toast(found.message);
  return found.ok;
}

export function Lobby() {
  const attempt = useAttempt();
  const [planning, plan] = useState<GameInfo>();

  async function openForm(game: GameId) {
    const info = await gameInfo(game);
    if (!info.ok) return info;
    plan(info);
  }

  return (
    <main class="lobby">
      <header class="lobby-head">
        <div class="row lobby-brand">
          <img src={logo} alt="" />
          <div>
            <h1>Game Night</h1>
            <p class="muted">Pick a game. Friends join from their phones.</p>
          </div>
        </div>
        <NameField />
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
        {GAME_IDS.map((id) => {
          const { Art, title, blurb } = GAMES[id];
          return (
            <section key={id} class="panel lobby-game" aria-label={title}>
              <div class="art" aria-hidden="true">
                <Art />
              </div>
              <div class="lobby-about">
                <h2>{title}</h2>
                <p class="muted">{blurb}</p>
              </div>
              <div class="lobby-pair">
                <button
                  type="button"
                  class="button primary"
                  onClick={() => attempt(() => playBots(id))}
                >
                  <Icon name="robot" /> Play now against bots
                </button>
                <button type="button" class="button" onClick={() => attempt(() => openForm(id))}>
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
          <NewRoom info={planning} />
        </Dialog>
      )}
    </main>
  );
}
