import { GAME_IDS, GAMES } from "../games/registry";
import type { RoomView } from "../net/protocol";
import type { Visit } from "./visit";

/** Lets the host take the whole group to another game. */
export function SwitchGame({ visit, view }: { visit: Visit; view: RoomView }) {
  return (
    <section class="stack">
      <h3>Move everyone to another game</h3>
      <div class="room-switch">
        {GAME_IDS.filter((id) => id !== view.game).map((game) => {
          const { Art, title } = GAMES[game];
          return (
            <button
              key={game}
              type="button"
              class="button"
              onClick={() => visit.ask(["room:switch", { game }])}
            >
              <span class="art" aria-hidden="true">
                <Art />
              </span>
              {title}
            </button>
          );
        })}
      </div>
    </section>
  );
}
