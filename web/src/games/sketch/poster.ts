// The gallery as one picture, to keep or to send round.

import type { Context } from "../../drawing/canvas";
import { type Box, write } from "../../drawing/lettering";
import { COLOURS, loadPictures, paintPicture, panel, posterFile } from "../../drawing/poster";
import { isolated, t } from "../../language/messages";
import type { Cast } from "../game";
import { isOneTeam, playingTeams, type Relay, type State, type TeamName } from "./state";
import { headline } from "./story";
import { answerOf, isOtherName, topic, wordOf } from "./words";

const TEAM_COLOURS = { A: "#ff8570", B: "#6cb8ff" };
const GAP = 16;
const TILE = 192;
const TITLE = 56;
const CAPTION = 44;
const CARD_HEIGHT = TITLE + TILE + CAPTION + 8;
const BANNER = 132;
const ROSTER = 56;
const LEAST_WIDTH = 640;
/** Up to this side it can afford twice the pixels. */
const SMALL_POSTER = 1600;
const MOST_COLUMNS = 6;

interface Poster {
  context: Context;
  state: State;
  cast: Cast;
  images: Map<string, HTMLImageElement>;
}

function paintTeamTag(context: Context, team: TeamName, x: number, middle: number): void {
  panel(context, [x, middle - 16, 96, 32], TEAM_COLOURS[team], TEAM_COLOURS[team]);
  write(context, t("sketch.team", { team }), [x + 4, middle - 16, 88, 32], {
    size: 19,
    colour: COLOURS.ink,
  });
}

function paintBanner({ context, state }: Poster, width: number, part: string): void {
  const colour = COLOURS.ink;
  panel(context, [GAP, GAP, width, BANNER], COLOURS.accent);
  write(context, headline(state), [2 * GAP, GAP + 12, width - 2 * GAP, 72], { size: 52, colour });
  const about = [t("sketch.title"), isolated(topic(state)), part].filter(Boolean).join(" · ");
  write(context, about, [2 * GAP, GAP + 84, width - 2 * GAP, 36], { size: 24, colour });
}

function paintRoster({ context, state, cast }: Poster, team: TeamName, box: Box): void {
  const [x, y, width, height] = box;
  const { order } = state.teams[team];
  const tag = isOneTeam(state) ? 0 : 104;
  if (tag) paintTeamTag(context, team, x, y + height / 2);
  const share = (width - tag) / order.length;
  for (const [index, seat] of order.entries()) {
    const place: Box = [x + tag + index * share + 6, y + 4, share - 12, height - 8];
    write(context, cast.name(seat), place, { size: 24, colour: COLOURS.ink });
  }
}

function paintAnswer(context: Context, relay: Relay, x: number, y: number): void {
  const colour = relay.correct ? COLOURS.right : COLOURS.wrong;
  const verdict = t(relay.correct ? "sketch.right" : "sketch.wrong");
  const answer = answerOf(relay) || t("sketch.noIdea");
  const meaning = isOtherName(relay) && t("sketch.means", { word: wordOf(relay) });
  panel(context, [x, y, TILE, TILE], "#fff", colour);
  write(context, verdict, [x, y + 8, TILE, 28], { size: 18, colour });
  write(context, answer, [x + 8, y + 38, TILE - 16, TILE - 76], { size: 30, colour });
  if (meaning) write(context, meaning, [x + 8, y + TILE - 38, TILE - 16, 30], { size: 18, colour });
}

function paintRelay({ context, state, cast, images }: Poster, relay: Relay, card: Box): void {
  const [x, y, width] = card;
  panel(context, card, COLOURS.card);
  const tag = isOneTeam(state) ? 0 : 108;
  if (tag) paintTeamTag(context, relay.team, x + GAP, y + TITLE / 2);
  const title: Box = [x + GAP + tag, y + 4, width - 2 * GAP - tag, TITLE - 8];
  write(context, wordOf(relay), title, { size: 30, colour: COLOURS.ink, align: "left" });

  const seats = [...relay.pictures.map(({ seat }) => seat), relay.guesser];
  const left = x + (width - seats.length * (TILE + GAP) + GAP) / 2;
  for (const [index, seat] of seats.entries()) {
    const tile = left + index * (TILE + GAP);
    const image = images.get(relay.pictures[index]?.url ?? "");
    if (image) paintPicture(context, image, [tile, y + TITLE, TILE, TILE]);
    else paintAnswer(context, relay, tile, y + TITLE);
    const caption: Box = [tile, y + TITLE + TILE + 4, TILE, CAPTION];
    write(context, cast.name(seat), caption, { size: 18, colour: COLOURS.muted });
  }
}

/** Rejects if a picture cannot be loaded. `part` counts from 0. */
export async function makePoster(state: State, cast: Cast, part: number, parts: Relay[][]) {
  const relays = parts[part] ?? [];
  const images = await loadPictures(
    relays.flatMap(({ pictures }) => pictures.map(({ url }) => url)),
  );

  const teams = playingTeams(state);
  const tiles = Math.max(...relays.map(({ pictures }) => pictures.length)) + 1;
  const columns = Math.min(MOST_COLUMNS, Math.ceil(Math.sqrt(relays.length / 2)));
  const cardWidth = tiles * (TILE + GAP) + GAP;
  const gridWidth = columns * (cardWidth + GAP) - GAP;
  const width = Math.max(gridWidth, LEAST_WIDTH);
  const rostersTop = BANNER + 1.5 * GAP;
  const gridTop = rostersTop + teams.length * ROSTER + GAP / 2;
  const height = gridTop + Math.ceil(relays.length / columns) * (CARD_HEIGHT + GAP);

  const scale = Math.max(width, height) <= SMALL_POSTER ? 2 : 1;
  const several = parts.length > 1;
  const name = several ? `relay-sketch-${part + 1}` : "relay-sketch";
  return posterFile(name, { width: width + 2 * GAP, height, scale }, (context) => {
    const poster = { context, state, cast, images };
    const which = several ? t("sketch.part", { part: part + 1, parts: parts.length }) : "";
    paintBanner(poster, width, which);
    for (const [row, team] of teams.entries()) {
      paintRoster(poster, team, [GAP, rostersTop + row * ROSTER, width, ROSTER]);
    }
    for (const [index, relay] of relays.entries()) {
      const x = GAP + (width - gridWidth) / 2 + (index % columns) * (cardWidth + GAP);
      const y = gridTop + Math.floor(index / columns) * (CARD_HEIGHT + GAP);
      paintRelay(poster, relay, [x, y, cardWidth, CARD_HEIGHT]);
    }
  });
}
