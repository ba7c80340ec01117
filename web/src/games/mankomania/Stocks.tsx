import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Badge } from "./pieces";
import { Card } from "./Scene";
import { type Props, STOCK_IDS, STOCKS, type Stock, sender } from "./state";

export interface Picks {
  choosing: boolean;
  paused: boolean;
  held(stock: Stock): number;
  pick(stock: Stock): void;
  /** Undefined until two are picked. */
  take: (() => void) | undefined;
}

/** The choice of shares, which the card and the button under it share. */
export function usePicks(props: Props): Picks {
  const { view, cast, seated } = props;
  const [picks, setPicks] = useState<Stock[]>([]);
  const { stage, waiting_for, players } = view.state;
  const choosing =
    seated && !view.result && stage === "stocks" && waiting_for.includes(cast.you ?? 0);
  const held = (stock: Stock) =>
    choosing
      ? picks.filter((pick) => pick === stock).length
      : (players[(cast.you ?? 0) - 1]?.stocks[stock] ?? 0);
  return {
    choosing,
    paused: view.paused,
    held,
    pick: (stock) => setPicks((before) => [...before, stock].slice(-2)),
    take: sender(
      props,
      (move) => "stocks" in move && STOCK_IDS.every((id) => move.stocks[id] === held(id)),
    ),
  };
}

export function Stocks({ choosing, paused, held, pick }: Picks) {
  return (
    <Card
      title={t(choosing ? "mankomania.chooseShares" : "mankomania.twoSharesEach")}
      note={t(choosing ? "mankomania.chooseSharesNote" : "mankomania.twoSharesEachNote")}
    >
      <div class="manko-trio">
        {STOCK_IDS.map((stock) => (
          <button
            key={stock}
            type="button"
            class={`manko-ticker ${held(stock) ? `manko-${stock}` : ""}`}
            aria-disabled={!choosing || paused}
            data-repeats
            onClick={() => choosing && pick(stock)}
          >
            <Badge name={stock} />
            <b>{STOCKS[stock]}</b>
            <span>{t("mankomania.sharesHeld", { count: held(stock) })}</span>
          </button>
        ))}
      </div>
    </Card>
  );
}
