import type { ComponentChildren } from "preact";
import type { Game } from "../games/game";
import { t } from "../language/messages";
import logo from "../logo.svg";
import { go } from "../route";
import { useRemote } from "./remote";

interface NoticeProps {
  title: string;
  game?: Game;
  children?: ComponentChildren;
}

/** A screen with one thing to say or to ask. */
export function Notice({ title, game, children }: NoticeProps) {
  useRemote();
  const Art = game?.ui.Art;
  return (
    <main class="notice">
      <div class="panel stack">
        <div class="art" aria-hidden="true">
          {Art ? <Art /> : <img src={logo} alt="" />}
        </div>
        <h1>{title}</h1>
        {children}
        <button type="button" class="button" onClick={() => go({})}>
          {t("backToLobby")}
        </button>
      </div>
    </main>
  );
}
