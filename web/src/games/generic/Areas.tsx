import { t } from "../../language/messages";
import { Avatar } from "../../ui/Avatar";
import { Picture } from "../../ui/Picture";
import { type Board, BoardArea, widestSpan } from "./Area";
import { Bars } from "./Bars";
import { Choices } from "./Choices";
import { isStrip, Strips, type StripsProps } from "./Strips";
import { type Area, isBoard, type Props, rankingOf } from "./state";
import { Author, Words } from "./Words";

/** Beyond this many, faces give way to a bar. */
const MOST_FACES = 16;
const PODIUM = 5;

function Answered({ view, cast, title }: Props & { title: string }) {
  const { phase, awaited } = view.state.table;
  const done = phase?.done ?? [];
  const asked = [...done, ...awaited].sort((a, b) => a - b);
  if (asked.length === 0) return null;
  const progress = t("generic.answered", { done: done.length, count: asked.length });
  return (
    <div class="generic-answered">
      <p>{[title, progress].filter(Boolean).join(" · ")}</p>
      {asked.length > MOST_FACES ? (
        <progress aria-label={progress} max={asked.length} value={done.length} />
      ) : (
        <ul class="plain-list">
          {asked.map((seat) => (
            <li key={seat} data-done={done.includes(seat)}>
              <Avatar seat={seat} player={view.seats[seat - 1]} />
              <bdi class="clip" aria-hidden="true">
                {cast.name(seat)}
              </bdi>
              {done.includes(seat) && (
                <span class="unseen">{t("generic.isDone", { name: cast.name(seat) })}</span>
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Paragraph({ area: { title, seat, made }, cast }: Props & { area: Area }) {
  const words = <Words text={title} made={made} />;
  if (!seat) return <p class="generic-paragraph">{words}</p>;
  return (
    <figure class="generic-quote">
      <blockquote>{words}</blockquote>
      <figcaption>
        <Author seat={seat} cast={cast} />
      </figcaption>
    </figure>
  );
}

type AreasProps = StripsProps & { board: Board };

function AreaView(props: AreasProps & { area: Area; index: number }) {
  const { area, board, view } = props;
  const { shape, title, rows, bars = [], picture = "" } = area;
  if (isBoard(area)) return <BoardArea {...props} />;
  switch (shape) {
    case "heading":
      return (
        <h2 class="generic-heading" style={{ "--letters": title.length }}>
          <Words text={title} made={area.made} />
        </h2>
      );
    case "paragraph":
      return <Paragraph {...props} />;
    case "picture":
      return <Picture url={picture} alt={t("generic.picture")} />;
    case "answered":
      return <Answered {...props} title={title} />;
    case "strip":
      return area === view.state.table.areas.find(isStrip) ? <Strips {...props} /> : null;
    case "ask":
      return null; // inputs are in the dock, which never scrolls
    default:
      return (
        <div class="generic-area generic-list" data-shape={shape}>
          {title && <h2 dir="auto">{title}</h2>}
          {shape === "choices" ? (
            <Choices cells={rows.flat()} board={board} notes={view.state.table.notes} />
          ) : (
            <Bars
              bars={bars}
              cast={props.cast}
              label={title || (shape === "ranking" ? t("generic.ranking") : "")}
            />
          )}
        </div>
      );
  }
}

/** The layout's areas, and for a party game what has been told in this phase. */
export function Areas(props: AreasProps) {
  const { table, party, told, over } = props.view.state;
  const areas = [...table.areas];
  const podium = rankingOf(props.view).filter(({ marked }, index) => index < PODIUM || marked);
  // A replay has no result to open, so its last table has the scores.
  if (party && over && podium.length > 0 && !areas.some(({ shape }) => shape === "ranking")) {
    areas.push({ shape: "ranking", title: t("generic.ranking"), rows: [], bars: podium });
  }
  return (
    <div class="generic-areas" style={{ "--widest": widestSpan(areas) }}>
      {party && told.length > 0 && (
        <p class="generic-told" dir="auto">
          {told.join(" ")}
        </p>
      )}
      {areas.map((area, index) => (
        <AreaView key={index} {...props} {...{ area, index }} />
      ))}
    </div>
  );
}
