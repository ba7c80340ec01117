import { useRef } from "preact/hooks";
import { rich, t } from "../../language/messages";
import { CardPicture, PAINT, Suit } from "./Card";
import { Flight } from "./Flight";
import { offers, tap } from "./offers";
import { type Card, cardName, colourName, colourOf, type Props } from "./state";
import { unseen } from "./unseen";

const MOST_IN_FLIGHT = 6;

const spotOf = ({ view }: Props, seat: number) =>
  seat === view.state.seat ? "hand" : `seat${seat}`;

function DrawPile(props: Props) {
  const { view, cue, beat } = props;
  const [draw] = offers(props, "draw");
  const { owed, drawn } = view.state;
  const event = cue?.event;
  return (
    <button
      type="button"
      class="uno-pile uno-draw"
      aria-disabled={!draw?.move}
      data-why={offers(props, "swap").length ? t("refusal.swap_due") : undefined}
      onClick={() => tap(props, draw?.move)}
    >
      <span class="uno-stack" data-empty={view.state.pile === 0}>
        <CardPicture />
        {event?.type === "drew" &&
          Array.from({ length: Math.min(event.count ?? 0, MOST_IN_FLIGHT) }, (_, order) => (
            <Flight
              key={`${beat}-${order}`}
              way="to"
              spot={spotOf(props, event.seat)}
              order={order}
            >
              <CardPicture />
            </Flight>
          ))}
      </span>
      <span class="uno-tag">
        {draw && owed ? t("uno.take", { owed }) : t(drawn ? "uno.pass" : "uno.draw")}
      </span>{" "}
      <span class="uno-left">{rich("uno.pileLeft", { count: view.state.pile, unseen })}</span>
    </button>
  );
}

interface Landing {
  seat: number;
  under: Card;
  key: string;
}

/** The card that flies onto the discards: a beat's, or the last one if your turn cut its beat. */
function useLanding({ view: { state }, cue, beat }: Props): Landing | undefined {
  const shown = useRef<{ top: Card; landing?: Landing }>({ top: state.top });
  if (cue) {
    const { event, under } = cue;
    shown.current = { top: state.top };
    return event.type === "played" ? { seat: event.seat, under, key: `${beat}` } : undefined;
  }
  const under = shown.current.top;
  if (under !== state.top) {
    const seat = state.events.filter(({ card }) => card).pop()?.seat;
    shown.current = { top: state.top, landing: seat ? { seat, under, key: state.top } : undefined };
  }
  return shown.current.landing;
}

function TopCard(props: Props) {
  const { top } = props.view.state;
  const landing = useLanding(props);
  return (
    <span
      class="uno-stack uno-discards"
      role="img"
      aria-label={t("uno.topCard", { card: cardName(top) })}
    >
      <CardPicture card={landing?.under ?? top} />
      {landing && (
        <Flight key={landing.key} way="from" spot={spotOf(props, landing.seat)}>
          <CardPicture card={top} />
        </Flight>
      )}
    </span>
  );
}

/** The discards double as the button for what the top card asks of you. */
function Discards({ chooseSwap, ...props }: PilesProps) {
  const { top, owed } = props.view.state;
  const colour = colourOf(top);
  const [challenge] = offers(props, "challenge");
  const offer = challenge ?? offers(props, "swap")[0];
  const sum = owed ? <span class="uno-owed">+{owed}</span> : null;
  return (
    <div class="uno-pile">
      <TopCard {...props} />
      {offer ? (
        <button
          type="button"
          class="uno-answer"
          aria-disabled={!offer.move}
          onClick={() => (challenge ? tap(props, challenge.move) : chooseSwap())}
        >
          <span class="uno-tag">{t(challenge ? "uno.challenge" : "uno.swap")}</span> {sum}
        </button>
      ) : (
        <>
          <span class="uno-tag uno-colour" style={{ background: PAINT[colour] }}>
            <Suit colour={colour} /> {colourName(colour)}
          </span>
          {sum}
        </>
      )}
    </div>
  );
}

interface PilesProps extends Props {
  chooseSwap(): void;
}

export function Piles(props: PilesProps) {
  const { direction } = props.view.state;
  return (
    <div class="uno-piles">
      <DrawPile {...props} />
      <svg
        class="uno-direction"
        viewBox="-24 -24 48 48"
        role="img"
        aria-label={t("uno.direction", { clockwise: direction > 0 })}
        style={{ transform: `scaleX(${direction})` }}
      >
        <path d="M-18-4A18 18 0 0 1 15-10M17-20 16-9 5-10M18 4A18 18 0 0 1-15 10M-17 20-16 9-5 10" />
      </svg>
      <Discards {...props} />
    </div>
  );
}
