import type { ComponentChildren } from "preact";
import { outcome } from "./beats";
import type { Props } from "./Players";
import { Badge, Dice, Horse } from "./pieces";
import { cash, type Happened, offer, STOCK_IDS, STOCKS, seatColour } from "./state";

export function Card(props: {
  title: string;
  note: string;
  settled?: boolean;
  children: ComponentChildren;
}) {
  return (
    <section class="manko-scene panel" aria-label={props.title} data-settled={props.settled}>
      <h2>{props.title}</h2>
      {props.children}
      <p>{props.note}</p>
    </section>
  );
}

function Duel({ view: { state }, cue, cast }: Props) {
  const tied =
    state.stage === "tiebreak" ||
    (state.events.at(-1)?.type === "duel_called" && state.waiting_for.length === 0);
  const note = tied ? "A tie! The highest roll again." : "The highest total starts.";
  return (
    <Card title="Dice duel" note={cue?.starter ? `${cast.name(cue.starter)} starts.` : note}>
      {state.players.map(({ dice }, i) => {
        const seat = i + 1;
        const out = cue?.starter ? cue.starter !== seat : !state.duellists.includes(seat);
        const due = state.waiting_for.includes(seat);
        return (
          <div
            key={seat}
            class="manko-duellist"
            data-out={out}
            style={{ "--seat": seatColour(seat) }}
          >
            <span class="clip">{cast.name(seat)}</span>
            <svg viewBox="-42 -21 84 42" aria-hidden="true">
              <Dice dice={due ? [0, 0] : dice} thrown={cue?.thrower === seat} />
            </svg>
            <b>{due ? "?" : out ? <s>{dice[0] + dice[1]}</s> : dice[0] + dice[1]}</b>
          </div>
        );
      })}
    </Card>
  );
}

function Exchange({ move, settled }: { move: Happened<"stock_moved">; settled?: boolean }) {
  return (
    <div class="manko-trio">
      {STOCK_IDS.map((stock) => {
        const moved = settled && stock === move.stock;
        return (
          <div key={stock} class={`manko-ticker ${moved ? `manko-${stock}` : ""}`}>
            <Badge name={stock} />
            <b>{STOCKS[stock]}</b>
            <svg viewBox="0 0 60 50" aria-hidden="true" class="manko-chart">
              <path d="M3 25l7-4 7 8 7-7 7 3" />
              {settled && (
                <path
                  class="manko-drawn"
                  pathLength={1}
                  d={
                    moved
                      ? move.rose
                        ? "M31 25 55 5h-9 9v9"
                        : "M31 25 55 45h-9 9v-9"
                      : "M31 25h25"
                  }
                />
              )}
            </svg>
          </div>
        );
      })}
    </div>
  );
}

function Sale({ sale, settled }: { sale?: Happened<"lot_sold">; settled?: boolean }) {
  return (
    <div class="manko-sale">
      <svg viewBox="0 0 160 84" aria-hidden="true" class="manko-ink">
        <path d="M18 70h48v10H18zM94 70h44v10H94z" fill="#b9814f" />
        <path
          d="M32 8h20c-6 14 12 18 12 34 0 12-10 18-12 28H32c-2-10-12-16-12-28 0-16 18-20 12-34z"
          fill="#a9dcff"
        />
        <path d="M21 40l7 7 7-7 7 7 7-7 7 7 7-7" fill="none" />
        <g class={settled ? "manko-gavel manko-struck" : "manko-gavel"}>
          <path d="M120 50h36v6h-36z" fill="#b9814f" />
          <rect x="104" y="37" width="20" height="32" rx="4" fill="var(--accent)" />
        </g>
      </svg>
      {sale && (
        <b>
          {cash(sale.price)} ×{" "}
          {settled ? `${sale.multiplier} = ${cash(sale.price + sale.difference)}` : "?"}
        </b>
      )}
    </div>
  );
}

function Race({ race, view, cue, cast }: Props & { race: Happened<"raced"> }) {
  const run = race.strides.slice(0, cue?.strides);
  const length = race.strides.filter((horse) => horse === race.strides.at(-1)).length;
  return (
    <div class="manko-course">
      {view.state.players.map((_, i) => (
        <div key={i} class="manko-lane">
          <span class="clip">{cast.name(i + 1)}</span>
          <i style={{ "--run": run.filter((horse) => horse === i + 1).length / length }}>
            <Horse colour={seatColour(i + 1)} />
          </i>
        </div>
      ))}
    </div>
  );
}

/** What is played out over the board, if anything. */
export function Scene(props: Props) {
  const { view, cue, cast } = props;
  const { scene, settled } = cue ?? {};
  const card = (title: string, suspense: string, body: ComponentChildren) => (
    <Card title={title} settled={settled} note={scene && settled ? outcome(scene, cast) : suspense}>
      {body}
    </Card>
  );
  switch (scene?.type) {
    case "stock_moved":
      return card(
        "Stock exchange",
        "One stock is about to move…",
        <Exchange move={scene} settled={settled} />,
      );
    case "lot_sold":
      return card("Auction", "Going once, going twice…", <Sale sale={scene} settled={settled} />);
    case "raced":
      return card("Horse race", "And they are off!", <Race {...props} race={scene} />);
  }
  if (offer(view.state, "lot").length > 0) {
    return card("Auction", "The lot is resold at once, most often at a loss.", <Sale />);
  }
  return ["duel", "tiebreak"].includes(view.state.stage) ? <Duel {...props} /> : null;
}
