import { t } from "../../language/messages";
import { Avatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { PAINT, Suit } from "./Card";
import { offers, tap } from "./offers";
import { type Card, COLOURS, cardCount, colourName, colourOf, type Props } from "./state";

interface ColourPickerProps {
  hand: Card[];
  onPick(colour: string): void;
  onClose(): void;
}

export function ColourPicker({ hand, onPick, onClose }: ColourPickerProps) {
  const held = (colour: string) => hand.filter((card) => colourOf(card) === colour).length;
  return (
    <Dialog title={t("uno.chooseColour")} onClose={onClose}>
      <div class="uno-picker uno-colours">
        {Object.keys(COLOURS).map((colour) => (
          <button
            key={colour}
            type="button"
            class="button"
            style={{ background: PAINT[colour] }}
            onClick={() => onPick(colour)}
          >
            <Suit colour={colour} />
            <span>{colourName(colour)}</span>
            <small>{t("uno.inHand", { count: held(colour) })}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** The smallest hand comes first. */
export function SwapPicker({ onClose, ...props }: Props & { onClose(): void }) {
  const { view } = props;
  const { counts, hand } = view.state;
  return (
    <Dialog title={t("uno.swapYours", { count: hand.length })} wide onClose={onClose}>
      <div class="uno-picker uno-swaps">
        {offers(props, "swap").map(({ seat, move }) => (
          <button
            key={seat}
            type="button"
            class="button"
            aria-disabled={!move}
            onClick={() => tap(props, move)}
          >
            <Avatar seat={seat} player={view.seats[seat - 1]} size={26} />
            <b class="clip">{props.cast.shortName(seat)}</b>
            <small>{cardCount(counts[seat - 1] ?? 0)}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
