import { useState } from "preact/hooks";
import type { Props } from "./Players";
import { Badge } from "./pieces";
import { Card } from "./Scene";
import { STOCK_IDS, STOCKS, type Stock } from "./state";

export function Stocks({ view, cast, seated, send }: Props) {
  const [picks, setPicks] = useState<Stock[]>([]);
  const { state } = view;
  const choosing = seated && state.waiting_for.includes(cast.you ?? 0);
  const held = (stock: Stock) =>
    choosing
      ? picks.filter((pick) => pick === stock).length
      : (state.players[(cast.you ?? 0) - 1]?.stocks[stock] ?? 0);
  const chosen = state.legal.findIndex(
    (move) => "stocks" in move && STOCK_IDS.every((id) => move.stocks[id] === held(id)),
  );
  const move = view.legal[chosen];
  return (
    <Card
      title={choosing ? "Choose two shares" : "Two shares each"}
      note={
        choosing
          ? "Pick one stock twice to double up. Hope that it falls!"
          : "The choices stay secret until all have chosen."
      }
    >
      <div class="manko-trio">
        {STOCK_IDS.map((stock) => (
          <button
            key={stock}
            type="button"
            class={`manko-ticker ${held(stock) ? `manko-${stock}` : ""}`}
            disabled={view.legal.length === 0}
            onClick={() => setPicks([...picks, stock].slice(-2))}
          >
            <Badge name={stock} />
            <b>{STOCKS[stock]}</b>
            <span>{["No shares", "1 share", "2 shares"][held(stock)]}</span>
          </button>
        ))}
      </div>
      {choosing && (
        <button
          type="button"
          class="button primary"
          disabled={!move}
          onClick={() => move && send(move)}
        >
          Take these shares
        </button>
      )}
    </Card>
  );
}
