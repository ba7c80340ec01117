import { useEffect, useRef, useState } from "preact/hooks";
import { showPending, tapped } from "../../room/tapped";
import { Avatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { PAINT, Suit } from "./Card";
import { Hand } from "./Hand";
import { Piles } from "./Piles";
import { callout, Players } from "./Players";
import {
  asHeld,
  type Card,
  COLOURS,
  cardCount,
  colourOf,
  faceOf,
  isWild,
  type Props,
} from "./state";

export function Table(props: Props) {
  const { state } = props.view;
  return (
    <div class="uno" data-watching={!state.seat} data-crowded={state.hand.length > 12}>
      <Players {...props} />
      <Piles {...props} />
      {state.seat > 0 && <OwnSide {...props} />}
    </div>
  );
}

function OwnSide({ view, cue, send }: Props) {
  const { state } = view;
  const [called, setCalled] = useState(false);
  const [wild, setWild] = useState<Card>();
  const area = useRef<HTMLElement>(null);
  // A wild is sent from the colour picker, but it is the card that shows as under way.
  const picked = useRef<Element | null>(null);
  const hasPicked = useRef(false);

  const plays = view.legal.flatMap((move, index) => {
    const meaning = state.legal[index];
    return meaning?.type === "play" ? [{ ...meaning, move }] : [];
  });
  const playable = new Set(plays.map(({ card }) => asHeld(card)));
  const mayCall = plays.some(({ uno }) => uno);
  const choosing = wild !== undefined && playable.has(wild);
  const held = state.hand.length;

  useEffect(() => setCalled(false), [held, view.match]);
  useEffect(() => {
    // The clock may run out while the picker is open.
    if (!choosing) setWild(undefined);
    // A played card takes the focus with it.
    if (hasPicked.current && document.activeElement === document.body) {
      area.current?.focus({ preventScroll: true });
    }
  }, [held, choosing]);

  function play(card: Card) {
    const chosen = plays.find((one) => one.card === card && one.uno === (called && mayCall));
    setWild(undefined);
    if (chosen) void showPending(picked.current, send(chosen.move));
  }

  function pick(card: Card) {
    hasPicked.current = true;
    picked.current = tapped();
    if (isWild(card)) setWild(card);
    else play(card);
  }

  function hint(): string {
    if (mayCall) return called ? "Now play your card" : "Call UNO, then play";
    if (plays.length === 0) return cardCount(held);
    return state.drawn ? "Play it or pass" : "Play a card or draw";
  }

  const word = callout(state.seat, held, cue);
  return (
    <div class="uno-own" data-turn={plays.length > 0}>
      <div class="uno-bar">
        <Avatar seat={state.seat} player={view.seats[state.seat - 1]} size={32} />
        <b class="clip">{hint()}</b>
        {word && (
          <span key={word} class="uno-callout">
            {word}
          </span>
        )}
        <button
          type="button"
          class="button uno-call"
          aria-disabled={!mayCall}
          aria-pressed={called}
          onClick={() => mayCall && setCalled(!called)}
        >
          UNO!
        </button>
      </div>
      <Hand cards={state.hand} playable={playable} area={area} onPick={pick} />
      {choosing && (
        <Dialog title="Choose a colour" onClose={() => setWild(undefined)}>
          <div class="uno-picker">
            {Object.entries(COLOURS).map(([colour, name]) => (
              <button
                key={colour}
                type="button"
                class="button"
                style={{ background: PAINT[colour] }}
                onClick={() => play(`${colour}-${faceOf(wild)}`)}
              >
                <Suit colour={colour} />
                <span>{name}</span>
                <small>
                  {state.hand.filter((card) => colourOf(card) === colour).length} in hand
                </small>
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}
