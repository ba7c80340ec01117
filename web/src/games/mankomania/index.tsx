import { useLayoutEffect, useRef } from "preact/hooks";
import { type Cast, type GameUi, TURN_SECONDS } from "../game";
import { Board } from "./Board";
import { beats, names, TURN_MS } from "./beats";
import { Dock } from "./Dock";
import { Players, type Props, Summary } from "./Players";
import { Art } from "./pieces";
import { Scene } from "./Scene";
import { Stocks } from "./Stocks";
import { type Cue, latest, type Stage, type State } from "./state";
import "./board.css";
import "./scenes.css";
import "./table.css";

function Table(props: Props) {
  const { view, cue, seated } = props;
  const root = useRef<HTMLDivElement>(null);
  // Controls come and go with each stage, so the table holds the focus in between.
  useLayoutEffect(() => {
    const [table, focused] = [root.current, document.activeElement];
    const adrift =
      focused === document.body ||
      focused === table ||
      (table?.contains(focused) && focused?.matches(":disabled"));
    if (seated && adrift) {
      (table?.querySelector<HTMLElement>("button:enabled") ?? table)?.focus({
        preventScroll: true,
      });
    }
  }, [seated, view.legal.length, view.state.stage]);
  return (
    <div class="manko" ref={root} tabIndex={-1}>
      <Players {...props} />
      <div class="manko-stage">
        <Board state={view.state} cue={cue} />
        {view.state.stage === "stocks" ? <Stocks {...props} /> : <Scene {...props} />}
      </div>
      <Dock {...props} />
    </div>
  );
}

function Rules() {
  return (
    <div class="stack">
      <p>You have a million. Be the first to lose it all.</p>
      <p>
        Take two shares, then roll for who starts. On your turn, roll and walk. At a fork, you
        choose the way.
      </p>
      <ul>
        <li>
          Cream and orange fields cost money, which is good: 50k is 50,000. Green fields, marked +,
          pay you.
        </li>
        <li>A double six costs 100,000. Landing on other players costs 10,000 for each.</li>
        <li>Stock exchange (blue): one stock rises or, more often, falls by 20,000 a share.</li>
        <li>
          Horse race (purple): the winning horse's owner gains 50,000. The others lose 50,000.
        </li>
        <li>Auction (pink): buy a lot, which resells for a quarter to twice its price.</li>
      </ul>
      <p>When a turn ends and someone has nothing left, the poorest wins.</p>
    </div>
  );
}

const DUE: Record<Stage, [yours: string, theirs: string]> = {
  stocks: ["Choose two shares", "choosing shares"],
  duel: ["Roll for who starts", "rolling for who starts"],
  tiebreak: ["A tie: roll again", "breaking the tie"],
  roll: ["Your turn", "about to roll"],
  path: ["Your turn: choose a path", "choosing a path"],
  lot: ["Your turn: make a bid", "bidding"],
};

function status(state: State, cast: Cast): string {
  const { waiting_for: due, turn } = state;
  const won = latest(state, "won");
  if (won) return `${cast.name(won.seat)} is broke`;
  const [yours, theirs] = DUE[state.stage];
  if (due.includes(cast.you ?? 0)) return yours;
  if (due.length > 0) return `${names(due, cast)} ${due.length > 1 ? "are" : "is"} ${theirs}`;
  if (!turn) return "Who starts?";
  return turn === cast.you ? "You are on the move" : `${cast.name(turn)} is on the move`;
}

export const ui: GameUi<State, Cue> = {
  Art,
  Rules,
  Table,
  Summary,
  beats,
  status,
  awaited: (state) => state.waiting_for,
  leaving: "A bot plays on with your money. If it wins, the win is not yours.",
  fields: [TURN_SECONDS],
  botOptions: { bot_delay: TURN_MS / 1000 },
};
