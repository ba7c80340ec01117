import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import type { PlayUi } from "../game";
import { Board } from "./Board";
import { beats } from "./beats";
import { Dock } from "./Dock";
import { Length } from "./length";
import { Players, Summary } from "./Players";
import { Rules } from "./Rules";
import { hasScene, Scene } from "./Scene";
import { Stocks, usePicks } from "./Stocks";
import type { Cue, Props, State } from "./state";
import { status } from "./status";

function Table(props: Props) {
  const { view, cue, seated } = props;
  const root = useRef<HTMLDivElement>(null);
  const picks = usePicks(props);
  // Controls come and go with each stage, so the table holds the focus in between.
  useLayoutEffect(() => {
    const [table, focused] = [root.current, document.activeElement];
    const adrift =
      focused === document.body ||
      focused === table ||
      (table?.contains(focused) && focused?.matches('[aria-disabled="true"]:not([data-any-time])'));
    if (seated && adrift) {
      const next = table?.querySelector<HTMLElement>(
        ':is(.manko-scene, .manko-dock) button[aria-disabled="false"]',
      );
      (next ?? table)?.focus({ preventScroll: true });
    }
  }, [seated, view.legal.length, view.state.stage]);
  const choosing = view.state.stage === "stocks";
  return (
    <div class="manko" ref={root} tabIndex={-1}>
      <Players {...props} />
      <div class="manko-stage">
        <Board {...props} covered={choosing || hasScene(view.state, cue)} />
        {choosing ? <Stocks {...picks} /> : <Scene {...props} />}
      </div>
      <Dock {...props} picks={picks} />
    </div>
  );
}

export const play: PlayUi<State, Cue> = {
  Rules,
  Caveat: Length,
  Table,
  Summary,
  beats,
  status,
  awaited: (state) => state.waiting_for,
  leaving: t("mankomania.leaving"),
};
