import { useState } from "preact/hooks";
import { catalog } from "../catalog";
import { allActAtOnce, type Game } from "../games/game";
import { LanguageField } from "../language/LanguageField";
import { APP_NAME, t } from "../language/messages";
import logo from "../logo.svg";
import { request } from "../net/api";
import type { Listing } from "../net/protocol";
import { codeIn } from "../net/urls";
import { create, join, playBots } from "../room/entering/entering";
import { mostSeats } from "../room/waiting/NextGame";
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
import { useRemote } from "./remote";

async function openCode(typed: string): Promise<boolean> {
  const found = await request<Listing>(`/api/rooms/${encodeURIComponent(codeIn(typed))}`);
  if (found.ok) go({ room: found.room });
  else toast(found.message);
  return found.ok;
}

/** The host can change the game later, once they see who has come. */
function startNight(game: Game) {
  const options = { start: "host" };
  return create(game, { seats: mostSeats(game), private: true, bots: [], options });
}

function players(game: Game): string {
  const [least, most] = [Math.min(...game.seats), mostSeats(game)];
  if (least === most) return t("lobby.players", { count: most });
  return t("lobby.playersRange", { least, most });
}

export function Lobby() {
  const attempt = useAttempt();
  useRemote();
  const [planning, plan] = useState<Game>();
  const games = useStore(catalog);
  const [opener] = games;

  return (
    <main class="lobby">
      <header class="lobby-head">
        <div class="row lobby-brand">
          <img src={logo} alt="" />
          <div>
            <h1>{APP_NAME}</h1>
            <p class="muted">{t("lobby.motto")}</p>
          </div>
        </div>
        <NameField />
        <button
          type="button"
          class="button primary lobby-start"
          onClick={() => opener && attempt(() => startNight(opener))}
        >
          {t("lobby.start")} <small>{t("lobby.oneLink")}</small>
        </button>
        <div class="ui-field">
          {t("lobby.gotCode")}
          <TextForm
            label={t("lobby.code")}
            button={t("lobby.go")}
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
                <p class="lobby-players">
                  {players(game)} {allActAtOnce(game) && <b>{t("room.atOnce")}</b>}
                </p>
              </div>
              <div class="lobby-pair">
                {mostSeats(game) > 1 && (
                  <button
                    type="button"
                    class="button lobby-play"
                    onClick={() => attempt(() => startNight(game))}
                  >
                    <Icon name="people" /> {t("lobby.playFriends")}
                  </button>
                )}
                <button
                  type="button"
                  class="button lobby-play"
                  onClick={() => attempt(() => playBots(game))}
                >
                  <Icon name={alone ? "play" : "robot"} />{" "}
                  {t(alone ? "lobby.playNow" : "lobby.playBots")}
                </button>
                <button type="button" class="button" onClick={() => plan(game)}>
                  {t("lobby.newRoom")}
                </button>
                <button type="button" class="button" onClick={() => attempt(() => join(id, {}))}>
                  {t("lobby.quick")}
                </button>
              </div>
            </section>
          );
        })}
      </div>
      <OpenRooms />
      <footer class="lobby-foot">
        <LanguageField />
      </footer>
      {planning && (
        <Dialog
          title={t("lobby.newRoomOf", { game: planning.title })}
          onClose={() => plan(undefined)}
        >
          <NewRoom game={planning} />
        </Dialog>
      )}
    </main>
  );
}
