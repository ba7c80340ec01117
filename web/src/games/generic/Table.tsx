import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRoomAboveKeyboard } from "../../ui/keyboard";
import type { Board } from "./Area";
import { Areas } from "./Areas";
import { useHurry } from "./clock";
import { shadesOf } from "./colours";
import { controlsOf, followArrow } from "./controls";
import { Dock } from "./Dock";
import { noteMoreBelow, useFit } from "./fit";
import { useHiding } from "./Hiding";
import { Players } from "./Players";
import { isStrip } from "./Strips";
import { type Cell, cellsOf, type Props } from "./state";

const USABLE = 'button[aria-disabled="false"]';

/** When the focused control goes, the table holds the focus until it has another. */
function useKeptFocus(root: RefObject<HTMLElement | null>): void {
  const had = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const [table, focused] = [root.current, document.activeElement];
    if (had && (focused === document.body || focused === table)) {
      (table?.querySelector<HTMLElement>(USABLE) ?? table)?.focus({ preventScroll: true });
    }
  });
}

function useBoard({ view, cast, send }: Props): Board {
  const { table, changed, moves } = view.state;
  const [pointed, point] = useState<string>();
  const [focused, focus] = useState<string>();
  const cells = new Map(table.areas.flatMap(cellsOf));
  const moveOf = (cell: Cell | undefined) => view.legal[cell?.move ?? -1];
  // A tap leaves the focus behind too, but only the keyboard's is meant to be seen.
  const byKeyboard = document.activeElement?.matches(":focus-visible");
  const lit = moveOf(cells.get((byKeyboard && focused) || pointed || ""));
  return {
    cast,
    changed,
    moves,
    focused,
    point,
    focus,
    controls: controlsOf(table, view.legal, focused),
    canPlay: (cell) => moveOf(cell) !== undefined,
    isLit: (cell) => lit !== undefined && moveOf(cell) === lit,
    play(cell) {
      const move = moveOf(cell);
      if (move) send(move);
    },
  };
}

export function Table(props: Props) {
  const { state } = props.view;
  const board = useBoard(props);
  const hiding = useHiding(props);
  const hurried = useHurry(props);
  const leafing = useState(0);
  const root = useRef<HTMLDivElement>(null);
  const felt = useRef<HTMLDivElement>(null);
  const yours = props.view.legal.length > 0;
  useKeptFocus(root);
  useFit(felt, state, leafing[0]);
  // The keyboard may also be up for the chat.
  const aboveKeyboard = useRoomAboveKeyboard();
  const room = root.current?.contains(document.activeElement) ? aboveKeyboard : undefined;
  // On a table that has to scroll, the turn brings the player's cells into sight.
  useLayoutEffect(() => {
    const next = felt.current?.querySelector("button:focus") ?? felt.current?.querySelector(USABLE);
    if (yours && !state.party) next?.closest(".generic-area")?.scrollIntoView({ block: "nearest" });
  }, [yours]);
  // A reveal that only adds to what is there leaves it where it is.
  const subject = JSON.stringify(state.table.areas.map(({ shape, title }) => [shape, title]));
  useLayoutEffect(() => {
    if (!state.party) return;
    felt.current?.scrollTo(0, 0);
    const outcome = felt.current?.querySelector(".generic-bars .generic-tick")?.closest("li");
    outcome?.scrollIntoView({ block: "nearest" });
  }, [subject]);
  return (
    <div class={room ? "generic-frame ui-above-keyboard" : "generic-frame"} style={room}>
      <div
        ref={root}
        class="generic"
        data-party={state.party}
        data-hurried={hurried}
        tabIndex={-1}
        style={{ "--felt": shadesOf(props.game).felt }}
      >
        <div class="generic-top">
          <Players {...props} />
          {!state.table.areas.some(isStrip) && hiding.button()}
        </div>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its buttons */}
        <div
          ref={felt}
          class="generic-felt"
          onKeyDown={followArrow}
          onScroll={(event) => noteMoreBelow(event.currentTarget)}
        >
          <Areas {...props} {...{ board, hiding, leafing }} />
        </div>
        {props.seated && <Dock {...props} />}
      </div>
      {hiding.dialog}
    </div>
  );
}
