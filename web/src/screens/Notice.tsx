import type { ComponentChildren } from "preact";
import { GAMES } from "../games/registry";
import logo from "../logo.svg";
import type { GameId } from "../net/protocol";
import { go } from "../route";

interface NoticeProps {
  title: string;
  game?: GameId;
  children?: ComponentChildren;
}

/** A screen with one thing to say or to ask. */
export function Notice({ title, game, children }: NoticeProps) {
  const Art = game && GAMES[game].Art;
  return (
    <main class="notice">
      <div class="panel stack">
        <div class="art" aria-hidden="true">
          {Art ? <Art /> : <img src={logo} alt="" />}
        </div>
        <h1>{title}</h1>
        {children}
        <button type="button" class="button" onClick={() => go({})}>
          Back to the lobby
        </button>
      </div>
    </main>
  );
}
