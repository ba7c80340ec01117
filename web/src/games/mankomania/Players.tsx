import { t } from "../../language/messages";
import { seatColour } from "../../ui/Avatar";
import type { Cast } from "../game";
import { Badge, PawnIcon } from "./pieces";
import { cash, type Props, STOCK_IDS, STOCKS, signed } from "./state";
import { acting } from "./status";

/** A player as the whole table shows them: by the pawn that stands on the board, and by name. */
export function Who({ seat, cast }: { seat: number; cast: Cast }) {
  const name = cast.name(seat);
  return (
    <>
      <PawnIcon seat={seat} />
      <span class="clip manko-name" title={name}>
        {seat === cast.you ? t("mankomania.you") : cast.shortName(seat)}
      </span>
    </>
  );
}

export function Players({ view, cue, beat, cast }: Props) {
  const { players, start_money } = view.state;
  const lit = view.result && !cue ? [] : acting(view.state, cue);
  return (
    <ul class="manko-players plain-list" aria-label={t("mankomania.balances")}>
      {players.map((player, i) => {
        const seat = i + 1;
        const change = cue?.changes?.find((changed) => changed.seat === seat);
        const offline = view.phase === "playing" && !view.seats[i]?.online;
        return (
          <li
            key={seat}
            data-seat={seat}
            aria-current={lit.includes(seat)}
            data-offline={offline}
            style={{
              "--seat": seatColour(seat),
              "--left": `${Math.min(1, Math.max(0, player.money / start_money)) * 100}%`,
            }}
          >
            <Who seat={seat} cast={cast} />
            <b class="manko-balance">{cash(player.money)}</b>
            <span class="manko-shares">
              {STOCK_IDS.flatMap((stock) =>
                Array.from({ length: player.stocks[stock] }, (_, n) => (
                  <span
                    key={stock + n}
                    role="img"
                    aria-label={t("mankomania.share", { company: STOCKS[stock] })}
                    title={STOCKS[stock]}
                  >
                    <Badge name={stock} />
                  </span>
                )),
              )}
            </span>
            <span class="unseen">
              {t("mankomania.onField", { number: player.position })}{" "}
              {offline && t("mankomania.offline")}
            </span>
            {change && (
              <b key={beat} class={`manko-change manko-${change.amount > 0 ? "gain" : "spend"}`}>
                {signed(change.amount)}
              </b>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Summary({ view, cast }: Props) {
  const ranking = view.state.players
    .map(({ money }, i) => ({ money, seat: i + 1 }))
    .sort((a, b) => a.money - b.money);
  return (
    <ol class="manko-ranking plain-list stack">
      {ranking.map(({ money, seat }) => (
        <li key={seat} class="row">
          <PawnIcon seat={seat} />
          <span class="clip" translate={false}>
            {cast.name(seat)}
          </span>
          <b>{cash(money)}</b>
        </li>
      ))}
    </ol>
  );
}
