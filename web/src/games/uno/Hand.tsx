import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../language/messages";
import { copies, fit, sorted } from "./arrange";
import { CardPicture, Tile } from "./Card";
import { type Card, cardName } from "./state";

interface HandProps {
  cards: Card[];
  fresh: Card[];
  /** What the rules allow, even while no move can be sent. */
  fitting: Set<Card>;
  playable: Set<Card>;
  /** It is your turn, so the cards that do not fit are dimmed, and this is why. */
  misfit: string | undefined;
  area: RefObject<HTMLElement | null>;
  onTap(card: Card): void;
}

/** The room inside an element's padding. */
function useRoom(element: RefObject<HTMLElement | null>): [width: number, height: number] {
  const [room, setRoom] = useState<[number, number]>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setRoom([entry.contentRect.width, entry.contentRect.height]);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return room ?? [300, 200];
}

/** Tab visits only the cards that can be played. */
export function Hand({ cards, fresh, fitting, playable, misfit, area, onTap }: HandProps) {
  const places = sorted(cards, fitting);
  const { form, columns, card: width, step, row, scrolls } = fit(places, ...useRoom(area));
  const tiles = form === "tiles";
  const sizes = { "--card": `${width}px`, "--step": `${step}px`, "--row": `${row}px` };

  useLayoutEffect(() => area.current?.scrollTo(0, 0), [[...fitting].join()]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a very large hand scrolls
    <section class="uno-hand" aria-label={t("uno.hand")} tabIndex={0} ref={area} data-spot="hand">
      <ul
        class="plain-list"
        data-form={form}
        data-scrolls={scrolls}
        data-choosing={misfit !== undefined}
        style={{ ...sizes, "--columns": columns }}
      >
        {places.map((card, index) => {
          const copy = index - places.indexOf(card);
          const held = copies(cards, card);
          if (tiles && copy > 0) return null;
          const isNew = tiles ? fresh.includes(card) : copy >= held - copies(fresh, card);
          return (
            <li key={`${card}${copy}`}>
              <button
                type="button"
                data-card={card}
                data-fits={fitting.has(card)}
                aria-disabled={!playable.has(card)}
                data-why={misfit}
                tabIndex={playable.has(card) ? 0 : -1}
                onClick={() => onTap(card)}
              >
                {tiles ? <Tile card={card} /> : <CardPicture card={card} />}
                <span class="unseen">{cardName(card)}</span>
                {tiles && held > 1 && <small class="uno-copies">×{held}</small>}
                {isNew && <small class="uno-new">{t("uno.newCard")}</small>}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
