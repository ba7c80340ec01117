import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../language/messages";
import { showPending, tapped } from "../../room/tapped";
import { Hand } from "./Hand";
import { hint, misfit, raceTo } from "./hint";
import { offers, tap } from "./offers";
import { ColourPicker, SwapPicker } from "./Pickers";
import { Piles } from "./Piles";
import { Players } from "./Players";
import { asHeld, type Card, faceOf, isWild, type Props } from "./state";

/** A flag that your next move clears. A view's events start with your last move. */
function useUntilYouMove({ view }: Props): [boolean, (on: boolean) => void] {
  const [setAt, set] = useState<number>();
  const now = view.state.first_event;
  return [setAt === now, (on) => set(on ? now : undefined)];
}

export function Table(props: Props) {
  const { view, seated } = props;
  const { seat, rules } = view.state;
  const [called, setCalled] = useUntilYouMove(props);
  const [swapPutOff, putSwapOff] = useUntilYouMove(props);

  const [caught] = offers(props, "catch");
  const mayCall = offers(props, "play").some(({ uno }) => uno);
  const mustSwap = offers(props, "swap").length > 0;
  const yourTurn = mustSwap || offers(props, "draw").length > 0;
  const race = raceTo(view.state);

  return (
    <div class="uno" data-watching={!seat}>
      <div class="uno-ring">
        <Players {...props} />
        <div class="uno-middle">
          {seated && rules?.catch && (
            <button
              type="button"
              class="button uno-catch"
              aria-disabled={!caught?.move}
              data-why={t("refusal.nobody_to_catch")}
              onClick={() => tap(props, caught?.move)}
            >
              {t("uno.catch")}
            </button>
          )}
          <Piles {...props} chooseSwap={() => putSwapOff(false)} />
          {seated && (
            <button
              type="button"
              class="button uno-call"
              aria-disabled={!mayCall}
              data-why={t("uno.callTooSoon")}
              aria-pressed={called && mayCall}
              onClick={() => mayCall && setCalled(!called)}
            >
              {t("uno.call")}
            </button>
          )}
        </div>
      </div>
      {seat > 0 && <OwnSide {...props} yourTurn={yourTurn} called={called && mayCall} />}
      {!seat && race && <p class="uno-hint uno-race">{race}</p>}
      {mustSwap && !swapPutOff && <SwapPicker {...props} onClose={() => putSwapOff(true)} />}
    </div>
  );
}

function OwnSide({ yourTurn, called, ...props }: Props & { yourTurn: boolean; called: boolean }) {
  const { hand, new_cards = 0 } = props.view.state;
  const [wild, setWild] = useState<Card>();
  const area = useRef<HTMLElement>(null);
  // A wild is sent from the colour picker, but it is the card that shows as under way.
  const picked = useRef<Element | null>(null);
  const hasPicked = useRef(false);

  const plays = offers(props, "play");
  const fitting = new Set(plays.map(({ card }) => asHeld(card)));
  const playable = plays.some(({ move }) => move) ? fitting : new Set<Card>();
  const choosing = wild !== undefined && playable.has(wild);

  // Not deferred, or it could close a picker that was opened again meanwhile.
  useLayoutEffect(() => {
    // The clock may run out while the picker is open.
    if (!choosing) setWild(undefined);
    // A played card takes the focus with it.
    if (hasPicked.current && document.activeElement === document.body) {
      area.current?.focus({ preventScroll: true });
    }
  }, [hand.join(), choosing]);

  function play(card: Card) {
    const chosen = plays.find((one) => one.card === card && Boolean(one.uno) === called);
    setWild(undefined);
    void showPending(picked.current, tap(props, chosen?.move));
  }

  function pick(card: Card) {
    if (!playable.has(card)) return;
    hasPicked.current = true;
    picked.current = tapped();
    if (isWild(card)) setWild(card);
    else play(card);
  }

  return (
    <div class="uno-own" data-turn={yourTurn}>
      <p class="uno-hint">{hint(props, called)}</p>
      <Hand
        cards={hand}
        fresh={hand.slice(0, new_cards)}
        misfit={yourTurn ? misfit(props.view.state) : undefined}
        {...{ fitting, playable, area }}
        onTap={pick}
      />
      {choosing && (
        <ColourPicker
          hand={hand}
          onPick={(colour) => play(`${colour}-${faceOf(wild)}`)}
          onClose={() => setWild(undefined)}
        />
      )}
    </div>
  );
}
