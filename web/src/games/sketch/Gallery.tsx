import { t } from "../../language/messages";
import { Glyph } from "../../ui/Glyph";
import { Picture } from "../../ui/Picture";
import type { Cast } from "../game";
import { SaveGallery } from "./SaveGallery";
import { isOneTeam, type Props, type Relay } from "./state";
import { answerOf, isOtherName, wordOf } from "./words";

/** A longer answer gets a line of its own. */
const TILE_LETTERS = 24;

interface RelaysProps {
  relays: Relay[];
  cast: Cast;
  /** Whether each names its team, which says nothing when there is only one. */
  tagged: boolean;
}

function Caption({ name }: { name: string }) {
  return (
    <figcaption class="clip" dir="auto">
      {name}
    </figcaption>
  );
}

function Guess({ relay, cast }: { relay: Relay; cast: Cast }) {
  const { correct, guesser } = relay;
  const answer = answerOf(relay);
  return (
    <figure class={answer.length > TILE_LETTERS ? "sk-lengthy" : ""}>
      <p class={`sk-guess sk-${correct ? "right" : "wrong"}`}>
        <Glyph name={correct ? "right" : "wrong"} />
        <span class="unseen">{t(correct ? "sketch.rightLabel" : "sketch.wrongLabel")} </span>
        <bdi>{answer || t("sketch.noIdea")}</bdi>
      </p>
      <Caption name={cast.name(guesser)} />
    </figure>
  );
}

export function Relays({ relays, cast, tagged }: RelaysProps) {
  return (
    <ol class="sk-gallery plain-list" aria-label={t("sketch.relays")}>
      {relays.map((relay) => {
        const { team, pictures } = relay;
        const word = wordOf(relay);
        return (
          <li key={pictures[0]?.url} class={`sk-relay sk-team-${team}`}>
            <h3>
              {tagged && <span class="sk-team-name">{t("sketch.team", { team })}</span>}{" "}
              <span>
                <bdi>{word}</bdi>
                {isOtherName(relay) && (
                  <small> {t("sketch.means", { word: answerOf(relay) })}</small>
                )}
              </span>
            </h3>
            <div class="sk-strip">
              {pictures.map(({ seat, url }) => (
                <figure key={seat}>
                  <Picture url={url} alt={t("sketch.drawnBy", { word, name: cast.name(seat) })} />
                  <Caption name={cast.name(seat)} />
                </figure>
              ))}
              <Guess relay={relay} cast={cast} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}

export function Gallery({ view, cast }: Props) {
  const { state } = view;
  if (state.gallery.length === 0) {
    return <p class="muted">{t("sketch.emptyGallery")}</p>;
  }
  return (
    <div class="stack">
      <SaveGallery state={state} cast={cast} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section class="sk-summary" aria-label={t("sketch.gallery")} tabIndex={0}>
        <Relays relays={state.gallery} cast={cast} tagged={!isOneTeam(state)} />
      </section>
    </div>
  );
}
