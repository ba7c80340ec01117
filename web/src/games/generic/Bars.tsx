import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { seatColour } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { Piece } from "./Piece";
import type { Bar } from "./state";

/** More than this go into two columns, where there is the width. */
const ONE_COLUMN = 6;

/** How a vote went, or with places a ranking, in which `marked` is the reader's own row. */
export function Bars({ bars, label }: { bars: Bar[]; label: string }) {
  const longest = Math.max(...bars.map(({ value }) => value), 0) || 1;
  return (
    <ol
      class="generic-bars plain-list"
      aria-label={label || undefined}
      data-many={bars.length > ONE_COLUMN}
    >
      {bars.map(({ text, value, seat, colour, marked = false, place }, index) => (
        <li
          key={index}
          data-colour={colour}
          data-marked={marked}
          aria-current={place ? marked : undefined}
          style={{
            "--share": Math.max(0, value) / longest,
            "--fill": seat && !colour ? seatColour(seat) : undefined,
          }}
        >
          {place ? <b class="generic-place">{numeral(place)}</b> : null}
          {seat ? <Piece seat={seat} /> : null}
          <bdi>{text}</bdi>
          {marked && !place && (
            <span role="img" aria-label={t("generic.marked")}>
              <Icon name="tick" />
            </span>
          )}
          <b>{numeral(value)}</b>
        </li>
      ))}
    </ol>
  );
}
