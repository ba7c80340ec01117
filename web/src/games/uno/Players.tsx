import { Avatar } from "../../ui/Avatar";
import { CardPicture } from "./Card";
import { type Cue, cardCount, type Props } from "./state";

const MOST_IN_A_FAN = 9;

/** What has just befallen a seat, in a word. */
export function callout(seat: number, count: number, cue: Cue | undefined): string | undefined {
  const event = cue?.event;
  if (event && "seat" in event && event.seat === seat) {
    if (event.type === "skipped") return "Skipped";
    if (event.type === "passed") return "Pass";
    if (event.type === "drew" && event.count) return `+${event.count}`;
  }
  return count === 1 ? "UNO!" : undefined;
}

/** Everyone else, clockwise from your left. */
export function Players({ view, cue, cast }: Props) {
  const { counts, seat: own, turn } = view.state;
  const seats = counts
    .map((_, n) => ((own + n) % counts.length) + 1)
    .filter((seat) => seat !== own);
  return (
    <ul class="uno-players plain-list" aria-label="Players">
      {seats.map((seat) => {
        const count = counts[seat - 1] ?? 0;
        const fan = Math.min(count, MOST_IN_A_FAN);
        const word = callout(seat, count, cue);
        const gone = count === 0 && seat !== turn;
        return (
          <li key={seat} aria-current={seat === turn} data-spot={`seat${seat}`}>
            <b class="clip">{cast.name(seat)}</b>
            <span class="uno-fan">
              {Array.from({ length: fan }, (_, n) => (
                <span key={n} style={{ "--place": n - (fan - 1) / 2 }}>
                  <CardPicture />
                </span>
              ))}
            </span>
            <span class="uno-count">
              <Avatar seat={seat} player={view.seats[seat - 1]} size={22} />
              {gone ? "Left" : cardCount(count)}
            </span>
            {word && (
              <span key={word} class="uno-callout">
                {word}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Summary({ view, cast }: Props) {
  const held = view.state.counts.map((count, index) => ({ count, seat: index + 1 }));
  const won = (seat: number) => view.result?.winners.includes(seat);
  return (
    <ul class="plain-list stack">
      {held
        .filter(({ count, seat }) => count > 0 || won(seat))
        .sort((a, b) => a.count - b.count)
        .map(({ count, seat }) => (
          <li key={seat} class="row uno-standing">
            <Avatar seat={seat} player={view.seats[seat - 1]} size={32} />
            <b class="clip">{cast.name(seat)}</b>
            <span class="muted">{count ? `${cardCount(count)} left` : "No cards left"}</span>
          </li>
        ))}
    </ul>
  );
}
