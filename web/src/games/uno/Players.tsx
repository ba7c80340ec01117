import { numeral } from "../../language/formats";
import { rich, t } from "../../language/messages";
import { Avatar } from "../../ui/Avatar";
import { CardPicture } from "./Card";
import { Flight } from "./Flight";
import { acting, type Props, seatAfter } from "./state";
import { unseen } from "./unseen";

const MOST_IN_A_FAN = 9;
/** Up to this many, the others sit opposite you in one row. */
const FEW = 5;

/** With no cards: they have just won, and not left. */
function wentOut(seat: number, { view, cue }: Props): boolean {
  if (!cue) return view.result?.winners.includes(seat) ?? false;
  return cue.event.seat === seat && cue.event.type !== "left";
}

/** What has just befallen a seat, in a word. */
function callout(seat: number, { view: { state }, cue }: Props): string | undefined {
  const event = cue?.event;
  if (event?.seat === seat) {
    if (event.type === "skipped") return t("uno.seat.skipped");
    if (event.type === "passed") return t("uno.seat.passed");
    if (event.type === "drew" && event.count) return `+${event.count}`;
    if (event.type === "scored") return `+${numeral(event.points ?? 0)}`;
  }
  if (state.counts[seat - 1] !== 1) return undefined;
  return t(state.catchable === seat ? "uno.seat.uncalled" : "uno.call");
}

/** Who gets this seat's hand at this beat. */
function receiver(seat: number, { view: { state }, cue }: Props): number | undefined {
  const event = cue?.event;
  if (event?.type === "rotated") return seatAfter(state, seat);
  if (event?.type !== "swapped") return undefined;
  return { [event.seat]: event.other, [event.other]: event.seat }[seat];
}

function Fan({ count }: { count: number }) {
  const shown = Math.min(count, MOST_IN_A_FAN);
  return (
    <span class="uno-fan">
      {Array.from({ length: shown }, (_, n) => (
        <span key={n} style={{ "--place": n - (shown - 1) / 2 }}>
          <CardPicture />
        </span>
      ))}
    </span>
  );
}

function Holdings({ seat, ...props }: Props & { seat: number }) {
  const { counts, scores } = props.view.state;
  const [count, points] = [counts[seat - 1], scores?.[seat - 1]];
  const word = callout(seat, props);
  return (
    <span class="uno-holds">
      <span class="uno-count">{rich("uno.seat.cards", { count, unseen })}</span>
      {points !== undefined && (
        <span class="uno-points">{rich("uno.seat.points", { points, unseen })}</span>
      )}
      {word && (
        <span key={word} class="uno-callout">
          {word}
        </span>
      )}
    </span>
  );
}

/** Everybody, clockwise around the piles. You are in the middle of the near row. */
export function Players(props: Props) {
  const { view, cue, beat, cast } = props;
  const { state } = view;
  const total = state.counts.length;
  const near = state.seat && total <= FEW ? 1 : Math.floor(total / 2);
  const columns = total - near;
  const over = view.result && !cue;
  const actor = over ? undefined : acting(state, cue);
  const next = over || total === 2 ? undefined : seatAfter(state, state.turn);

  return (
    <ul
      class="uno-players plain-list"
      aria-label={t("uno.players")}
      data-few={total <= FEW}
      style={{ "--columns": columns }}
    >
      {state.counts.map((count, index) => {
        const seat = index + 1;
        // Counted from the right end of the near row.
        const place = (seat - (state.seat || 1) + Math.floor(near / 2) + total) % total;
        const isNear = place < near;
        const column = isNear ? columns + near - 1 - 2 * place : 1 + 2 * (place - near);
        const player = view.seats[index];
        const gone = count === 0 && !wentOut(seat, props);
        const offline = !gone && !player?.online;
        const isNext = seat === next && seat !== actor;
        const passesTo = gone ? undefined : receiver(seat, props);
        return (
          <li
            key={seat}
            aria-current={seat === actor}
            data-seat={seat}
            data-spot={`seat${seat}`}
            data-gone={gone}
            data-offline={offline}
            data-next={isNext}
            data-leftwards={isNear === state.direction > 0}
            style={{ gridArea: `${isNear ? 3 : 1} / ${column} / auto / span 2` }}
          >
            <div class="uno-seat">
              <Avatar seat={seat} player={player} size={26} />
              <b class="clip">{seat === cast.you ? t("uno.seat.you") : cast.shortName(seat)}</b>
              {gone ? (
                <span class="uno-holds">{t("uno.seat.left")}</span>
              ) : (
                <Holdings {...props} seat={seat} />
              )}
              {seat !== state.seat && <Fan count={count} />}
              {offline && <span class="unseen">{t("uno.seat.offline")}</span>}
              {isNext && <span class="unseen">{t("uno.seat.next")}</span>}
            </div>
            {passesTo && (
              <span class="uno-passed">
                <Flight key={beat} way="to" spot={`seat${passesTo}`}>
                  <CardPicture />
                </Flight>
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
