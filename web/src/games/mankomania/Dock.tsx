import { outcome } from "./beats";
import { type Field, fieldAt, route, useFields } from "./fields";
import { isShortcut } from "./layout";
import { Amount, type Props } from "./Players";
import { cash, offer, seatColour, signed } from "./state";

const PLACES = { exchange: "the exchange", race: "the race", auction: "the auction" };
const effect = (field: Field) =>
  field.kind === "money" ? signed(field.money) : PLACES[field.kind];

/** The latest landing's line, which stays until the next one. */
function Story({ view: { state }, cue, cast }: Props) {
  const told = state.events.flatMap((event, i) => {
    const walk = state.events
      .slice(0, i)
      .filter((past) => past.type === "walked")
      .at(-1);
    const line = fieldAt(walk?.fields.at(-1))?.text ?? "";
    const tell = (seat: number, text: string, amount?: number) => [
      { seat, text, amount, id: state.first_event + i },
    ];
    if (event.type === "money") {
      if (event.cause === "double_six")
        return tell(event.seat, "Double six! That costs extra.", event.amount);
      return event.cause === "field" ? tell(event.seat, line, event.amount) : [];
    }
    const text = outcome(event, cast);
    return text && "seat" in event ? tell(event.seat, text) : [];
  });
  const story = told.at(-1);
  if (!story)
    return <p class="manko-story">Everyone has a million. The first to lose it all wins.</p>;
  // A scene tells its own outcome, when it gets there.
  const text = cue?.scene ? fieldAt(state.players[story.seat - 1]?.position)?.text : story.text;
  return (
    <div key={story.id} class="manko-story" style={{ "--seat": seatColour(story.seat) }}>
      <p>
        <small class="clip muted">{cast.name(story.seat)}</small>
        {text}
      </p>
      {story.amount !== undefined && <Amount amount={story.amount} />}
    </div>
  );
}

export function Dock(props: Props) {
  const { view, seated, send } = props;
  const { state } = view;
  useFields();
  const control = (index: number) => {
    const move = view.legal[index];
    return { type: "button" as const, disabled: !move, onClick: () => move && send(move) };
  };
  const [ways, lots] = [offer(state, "path"), offer(state, "lot")];
  if (ways.length > 0) {
    return (
      <fieldset class="manko-dock manko-choices" aria-label="Choose a path">
        {ways.map((first) => {
          const end = route(first, state.steps_left).at(-1);
          const short = isShortcut(first);
          return (
            <button
              key={first}
              class="button"
              {...control(state.legal.findIndex((move) => "field" in move && move.field === first))}
            >
              <i class={`manko-ring ${short ? "manko-short" : "manko-long"}`} />
              {short ? "Shortcut" : "Long way"}
              {end && <small>ends on {effect(end)}</small>}
            </button>
          );
        })}
      </fieldset>
    );
  }
  if (lots.length > 0) {
    return (
      <fieldset class="manko-dock manko-choices" aria-label="Buy a lot">
        {lots.map((lot) => (
          <button
            key={lot}
            class="button primary"
            {...control(state.legal.findIndex((move) => "price" in move && move.price === lot))}
          >
            Bid {cash(lot)}
          </button>
        ))}
      </fieldset>
    );
  }
  return (
    <div class="manko-dock">
      <Story {...props} />
      {seated && state.stage !== "stocks" && (
        <button class="button primary manko-roll" {...control(0)}>
          {state.stage === "tiebreak" ? "Roll again" : "Roll the dice"}
        </button>
      )}
    </div>
  );
}
