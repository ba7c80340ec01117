import { numeral } from "../../language/formats";
import { t } from "../../language/messages";
import { seatColour } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import type { Cast } from "../game";
import { Piece } from "./Piece";
import type { Bar } from "./state";
import { Author, Letter, Words } from "./Words";

/** More than this go into two columns, where there is the width. */
const ONE_COLUMN = 6;

/** How a vote went, or with places a ranking, in which `marked` is the reader's own row. */
export function Bars({ bars, label, cast }: { bars: Bar[]; label: string; cast: Cast }) {
  const longest = Math.max(...bars.map(({ value }) => value), 0) || 1;
  return (
    <ol
      class="generic-bars plain-list"
      aria-label={label || undefined}
      data-many={bars.length > ONE_COLUMN}
    >
      {bars.map(({ text, value, seat, colour, marked = false, place, made }, index) => (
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
          {seat && !made ? <Piece seat={seat} /> : colour && <Letter />}
          <div>
            {place ? <bdi class="clip">{text}</bdi> : <Words text={text} made={made} />}
            {/* An author's line is there before the name is, so that nothing moves. */}
            {made && (seat ? <Author seat={seat} cast={cast} /> : <span class="generic-author" />)}
          </div>
          {marked && !place && (
            <span class="generic-tick" role="img" aria-label={t("generic.marked")}>
              <Icon name="tick" />
            </span>
          )}
          <b>{numeral(value)}</b>
        </li>
      ))}
    </ol>
  );
}
