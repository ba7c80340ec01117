import { useMemo } from "preact/hooks";
import { type Field, route, useFields } from "./fields";
import { isShortcut, place, SIZE } from "./layout";
import { Dice, Glyph, Mansion, Note, Pawn, Tree, Yacht } from "./pieces";
import { type Cue, latest, offer, type State, seatColour, signed } from "./state";

const at = (field: number) => `translate(${place(field)})`;

function tone({ kind, money }: Field): string {
  if (kind !== "money") return kind;
  if (money > 0) return "gain";
  return money <= -100_000 ? "splurge" : "spend";
}

function Tile({ field }: { field: Field }) {
  const size = Math.abs(field.money);
  const label = (field.money > 0 ? "+" : "") + (size < 1000 ? size : `${size / 1000}k`);
  return (
    <g class={`manko-tile manko-${tone(field)}`} transform={at(field.number)}>
      <title>{`${field.number}. ${field.text} ${field.money ? signed(field.money) : ""}`}</title>
      <circle r="13.2" />
      {field.kind === "money" ? (
        <text y="3.4" font-size={[11, 9.4, 7.8][Math.max(0, label.length - 3)]}>
          {label}
        </text>
      ) : (
        <Glyph name={field.kind} />
      )}
    </g>
  );
}

function Arrow({ from, to }: { from: number; to: number }) {
  const [[x, y], [toX, toY]] = [place(from), place(to)];
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return <path d="M12.6-3 16.4 0l-3.8 3z" transform={`${at(from)} rotate(${degrees})`} />;
}

function Track({ fields }: { fields: Field[] }) {
  const links = fields.flatMap((field) => field.leads_to.map((to) => ({ from: field.number, to })));
  return (
    <>
      <path
        class="manko-road"
        d={links.map(({ from, to }) => `M${place(from)} ${place(to)}`).join("")}
      />
      {["180 58", "58 183", "302 183", "180 306"].map((spot) => (
        <g key={spot} transform={`translate(${spot})`}>
          <Tree />
        </g>
      ))}
      <g transform="translate(284 82)">
        <Mansion />
      </g>
      <g transform="translate(76 287) scale(.95)">
        <Yacht />
      </g>
      {fields.map((field) => (
        <Tile key={field.number} field={field} />
      ))}
      <g class="manko-arrows">
        {links.map((link) => (
          <Arrow key={`${link.from} ${link.to}`} {...link} />
        ))}
      </g>
    </>
  );
}

function Tokens({ state }: { state: State }) {
  return (
    <>
      {state.players.map(({ position }, i) => {
        const crowd = state.players.flatMap((other, j) => (other.position === position ? [j] : []));
        const [x, y] = place(position);
        const aside = (crowd.indexOf(i) - (crowd.length - 1) / 2) * 10;
        return (
          <g
            key={i}
            class="manko-token"
            data-field={position}
            style={{ transform: `translate(${x + aside}px, ${y + 2}px)` }}
          >
            <g key={position} class="manko-hop">
              <g class="manko-rim">
                <Pawn colour="none" />
              </g>
              <Pawn colour={seatColour(i + 1)} />
              <text y="5.5">{i + 1}</text>
            </g>
          </g>
        );
      })}
    </>
  );
}

export function Board({ state, cue }: { state: State; cue: Cue | undefined }) {
  const fields = useFields();
  const track = useMemo(() => <Track fields={fields} />, [fields]);
  const roll = latest(state, "rolled");
  const mover = state.players[state.turn - 1];
  return (
    <svg
      class="manko-board"
      viewBox={`-5 -5 ${SIZE + 10} ${SIZE + 10}`}
      role="img"
      aria-label="The board"
    >
      {track}
      {offer(state, "path").flatMap((first) =>
        route(first, state.steps_left).map(({ number }, i, way) => (
          <circle
            key={`${first} ${number}`}
            class={`manko-way ${isShortcut(first) ? "manko-short" : "manko-long"}`}
            transform={at(number)}
            r={i === way.length - 1 ? 16 : 13.5}
            stroke-width={i === way.length - 1 ? 5.5 : 2.5}
          />
        )),
      )}
      <g transform="translate(180 180)" class="manko-middle">
        {roll ? <Dice dice={roll.dice} thrown={cue?.thrower !== undefined} /> : <Note />}
        <text y="-27">MANKOMANIA</text>
        {state.steps_left > 0 && <text y="36">{state.steps_left} to go</text>}
      </g>
      {mover && (
        <circle
          class="manko-halo"
          r="17"
          transform={at(mover.position)}
          stroke={seatColour(state.turn)}
        />
      )}
      <Tokens state={state} />
    </svg>
  );
}
