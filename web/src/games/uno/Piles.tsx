import { CardPicture, PAINT, Suit } from "./Card";
import { Flight } from "./Flight";
import { COLOURS, cardName, colourOf, type Props } from "./state";

export function Piles({ view, cue, beat, send }: Props) {
  const { state } = view;
  const draw = view.legal[state.legal.findIndex((move) => move.type === "draw")];
  const event = cue?.event;
  const spotOf = (seat: number) => (seat === state.seat ? "hand" : `seat${seat}`);
  const colour = colourOf(state.top);
  const action = state.drawn ? "Pass" : "Draw";
  return (
    <div class="uno-piles">
      <button
        type="button"
        class="uno-pile"
        aria-disabled={!draw}
        onClick={() => draw && send(draw)}
      >
        <span class="uno-stack" data-empty={state.pile === 0}>
          <CardPicture />
          {event?.type === "drew" &&
            Array.from({ length: event.count ?? 0 }, (_, order) => (
              <Flight key={`${beat}-${order}`} way="to" spot={spotOf(event.seat)} order={order}>
                <CardPicture />
              </Flight>
            ))}
        </span>
        <span class="uno-tag">
          {action}{" "}
          <small>
            {state.pile} left<span class="unseen"> in the pile</span>
          </small>
        </span>
      </button>
      <svg
        class="uno-direction"
        viewBox="-24 -24 48 48"
        role="img"
        aria-label={state.direction > 0 ? "Play goes clockwise" : "Play goes anticlockwise"}
        style={{ scale: `${state.direction} 1` }}
      >
        <path d="M-18-4A18 18 0 0 1 15-10M17-20 16-9 5-10M18 4A18 18 0 0 1-15 10M-17 20-16 9-5 10" />
      </svg>
      <div class="uno-pile" role="img" aria-label={`Top card: ${cardName(state.top)}`}>
        <span class="uno-stack uno-discards">
          <CardPicture card={event?.type === "played" ? cue?.under : state.top} />
          {event?.type === "played" && (
            <Flight key={beat} way="from" spot={spotOf(event.seat)}>
              <CardPicture card={state.top} />
            </Flight>
          )}
        </span>
        <span class="uno-tag" style={{ background: PAINT[colour], color: "var(--ink)" }}>
          <Suit colour={colour} /> {COLOURS[colour]}
        </span>
      </div>
    </div>
  );
}
