import { t } from "../../language/messages";
import { seatColour } from "../../ui/Avatar";
import { effect, route, useFields } from "./fields";
import { isShortcut } from "./layout";
import { Dice } from "./pieces";
import type { Picks } from "./Stocks";
import { opening, tell } from "./sentences";
import { cash, lastEvent, offer, type Props, sender } from "./state";

// Not `disabled`, which would keep a tap from being heard and answered.
const control = (act: (() => void) | undefined) =>
  ({ type: "button", "aria-disabled": !act, onClick: act }) as const;

/** The latest thing that happened, in large letters. */
function Story({ view: { state }, cue, cast }: Props) {
  const { events } = state;
  const told = cue ?? events.map((_, index) => tell(events, index, cast)).findLast(Boolean);
  return (
    <p class="manko-story" style={told?.actor ? { "--seat": seatColour(told.actor) } : {}}>
      {told?.says ?? (state.stage === "stocks" && opening(state))}
    </p>
  );
}

/** The board's own dice lie in its middle, which a phone seldom shows. */
function Thrown({ view: { state }, cue }: Props) {
  const roll = lastEvent(state, "rolled");
  if (!roll) return null;
  const [first, second] = roll.dice;
  return (
    <div class="manko-dice">
      <svg viewBox="-42 -21 84 42" role="img" aria-label={t("mankomania.dice", { first, second })}>
        <Dice dice={roll.dice} thrown={cue?.thrown} />
      </svg>
    </div>
  );
}

function Roll(props: Props) {
  const send = sender(props, (move) => move.type === "roll");
  const again = props.view.state.stage === "tiebreak";
  return (
    <button class="button primary manko-roll" {...control(send)}>
      {t(again ? "mankomania.rollAgain" : "mankomania.roll")}
    </button>
  );
}

function Ways(props: Props) {
  const { state } = props.view;
  return (
    <fieldset class="manko-actions manko-ways" aria-label={t("mankomania.choosePath")}>
      {offer(state, "path").map((first) => {
        const end = route(first, state.steps_left).at(-1);
        const short = isShortcut(first);
        return (
          <button
            key={first}
            class="button"
            {...control(sender(props, (move) => "field" in move && move.field === first))}
          >
            <i class={`manko-ring ${short ? "manko-short" : "manko-long"}`} />
            {t(short ? "mankomania.shortcut" : "mankomania.longWay")}
            {end && <small>{t("mankomania.endsOn", { effect: effect(end) })}</small>}
          </button>
        );
      })}
    </fieldset>
  );
}

function Lots(props: Props) {
  return (
    <fieldset class="manko-actions manko-lots" aria-label={t("mankomania.buyLot")}>
      {offer(props.view.state, "lot").map((lot) => (
        <button
          key={lot}
          class="button primary"
          aria-label={t("mankomania.bid", { amount: lot })}
          {...control(sender(props, (move) => "price" in move && move.price === lot))}
        >
          {cash(lot)}
        </button>
      ))}
    </fieldset>
  );
}

function Actions({ picks, ...props }: Props & { picks: Picks }) {
  const { state } = props.view;
  const open = props.cue || !props.view.result;
  if (open && offer(state, "path").length > 0) return <Ways {...props} />;
  if (open && offer(state, "lot").length > 0) return <Lots {...props} />;
  return (
    <div class="manko-actions">
      <Thrown {...props} />
      {picks.choosing && (
        <button
          class="button primary"
          data-why={t("mankomania.chooseShares")}
          {...control(picks.take)}
        >
          {t("mankomania.takeShares")}
        </button>
      )}
      {props.seated && state.stage !== "stocks" && <Roll {...props} />}
    </div>
  );
}

export function Dock(props: Props & { picks: Picks }) {
  useFields();
  return (
    <div class="manko-dock">
      <Story {...props} />
      <Actions {...props} />
    </div>
  );
}
