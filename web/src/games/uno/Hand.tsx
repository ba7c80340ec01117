import type { Ref } from "preact";
import { CardPicture } from "./Card";
import { type Card, cardName, colourOf, faceOf } from "./state";

const rank = (card: Card): number =>
  "RYGBW".indexOf(colourOf(card)) * 20 + "0123456789SRTCF".indexOf(faceOf(card));

interface HandProps {
  cards: Card[];
  playable: Set<Card>;
  area: Ref<HTMLElement>;
  onPick(card: Card): void;
}

/** Tab visits only the cards that can be played. */
export function Hand({ cards, playable, area, onPick }: HandProps) {
  const sorted = cards.toSorted((a, b) => rank(a) - rank(b));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a very large hand scrolls
    <section class="uno-hand" aria-label="Your hand" tabIndex={0} ref={area} data-spot="hand">
      <ul class="plain-list" data-choosing={playable.size > 0} style={{ "--cards": cards.length }}>
        {sorted.map((card, index) => (
          <li key={`${card}${index - sorted.indexOf(card)}`}>
            <button
              type="button"
              aria-disabled={!playable.has(card)}
              tabIndex={playable.has(card) ? 0 : -1}
              onClick={() => playable.has(card) && onPick(card)}
            >
              <CardPicture card={card} />
              <span class="unseen">{cardName(card)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
