import { Avatar } from "../../ui/Avatar";
import type { TableProps } from "../game";
import { Badge } from "./pieces";
import { type Cue, cash, STOCK_IDS, STOCKS, type State, seatColour, signed } from "./state";

export type Props = TableProps<State, Cue>;

export function Players({ view, cue, beat, cast }: Props) {
  const { players, turn } = view.state;
  return (
    <ul class="manko-players plain-list" aria-label="Balances">
      {players.map((player, i) => {
        const seat = i + 1;
        const change = cue?.changes?.find((changed) => changed.seat === seat);
        const sitter = view.seats[i];
        return (
          <li
            key={seat}
            aria-current={seat === turn}
            style={{
              "--seat": seatColour(seat),
              "--left": `${Math.min(100, Math.max(0, player.money / 10_000))}%`,
            }}
          >
            {sitter && <Avatar seat={seat} player={sitter} size={28} />}
            <span class="manko-name">
              <span class="clip">{cast.name(seat)}</span>
              {seat === cast.you && <span class="muted">(you)</span>}
            </span>
            <b class="manko-balance">{cash(player.money)}</b>
            <span class="manko-shares">
              {STOCK_IDS.flatMap((stock) =>
                Array.from({ length: player.stocks[stock] }, (_, n) => (
                  <span
                    key={stock + n}
                    role="img"
                    aria-label={`${STOCKS[stock]} share`}
                    title={STOCKS[stock]}
                  >
                    <Badge name={stock} />
                  </span>
                )),
              )}
            </span>
            <span class="unseen">
              Token {seat}, on field {player.position}
            </span>
            {change && <Amount key={beat} amount={change.amount} />}
          </li>
        );
      })}
    </ul>
  );
}

export function Amount({ amount }: { amount: number }) {
  return <b class={`manko-amount manko-${amount > 0 ? "gain" : "spend"}`}>{signed(amount)}</b>;
}

export function Summary({ view, cast }: Props) {
  const ranking = view.state.players
    .map(({ money }, i) => ({ money, seat: i + 1, sitter: view.seats[i] }))
    .sort((a, b) => a.money - b.money);
  return (
    <ol class="manko-ranking plain-list stack">
      {ranking.map(({ money, seat, sitter }) => (
        <li key={seat} class="row">
          {sitter && <Avatar seat={seat} player={sitter} size={28} />}
          <span class="clip">{cast.name(seat)}</span>
          <b>{cash(money)}</b>
        </li>
      ))}
    </ol>
  );
}
