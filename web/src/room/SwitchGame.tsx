import { catalog } from "../catalog";
import type { RoomView } from "../net/protocol";
import { useStore } from "../ui/store";
import type { Visit } from "./visit";

/** Lets the host take the whole group to another game. */
export function SwitchGame({ visit, view }: { visit: Visit; view: RoomView }) {
  const others = useStore(catalog).filter(({ id }) => id !== view.game);
  return (
    <section class="stack">
      <h3>Move everyone to another game</h3>
      <div class="room-switch">
        {others.map(({ id, title, ui }) => (
          <button
            key={id}
            type="button"
            class="button"
            onClick={() => visit.ask(["room:switch", { game: id }])}
          >
            <span class="art" aria-hidden="true">
              <ui.Art />
            </span>
            {title}
          </button>
        ))}
      </div>
    </section>
  );
}
