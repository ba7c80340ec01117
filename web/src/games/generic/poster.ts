// A strip as one picture, to keep or to send round.

import { type Box, write } from "../../drawing/lettering";
import { COLOURS, loadPictures, paintPicture, panel, posterFile } from "../../drawing/poster";
import { numeral } from "../../language/formats";
import { isolated } from "../../language/messages";
import type { GameInfo } from "../../net/protocol";
import type { Cast } from "../game";
import type { Area } from "./state";

const GAP = 20;
const TILE = 360;
const CAPTION = 44;
const BANNER = 76;
/** The largest canvas of an older iPhone. */
const MOST_PIXELS = 4096;

/** Rejects if a picture cannot be loaded. `number` tells the files of one match apart. */
export async function makePoster(game: GameInfo, strip: Area, number: number, cast: Cast) {
  const steps = strip.rows.flat();
  const images = await loadPictures(steps.flatMap(({ picture }) => picture || []));
  // An even number, so that a sentence stands beside its drawing.
  const columns = 2 * Math.ceil(Math.sqrt(steps.length || 1) / 3);
  const [across, down] = [TILE + GAP, TILE + CAPTION + GAP];
  const top = BANNER + 2 * GAP;
  const width = GAP + columns * across;
  const height = top + Math.ceil(steps.length / columns) * down;
  const scale = Math.min(1.5, MOST_PIXELS / Math.max(width, height));

  return posterFile(`${game.id}-${number}`, { width, height, scale }, (context) => {
    const title = [game.title, strip.title].filter(Boolean).join(" · ");
    const banner: Box = [GAP, GAP, width - 2 * GAP, BANNER];
    panel(context, banner, COLOURS.accent);
    write(context, title, inside(banner), { size: 32, colour: COLOURS.ink });

    for (const [index, { text = "", picture = "", seat, made }] of steps.entries()) {
      const [x, y] = [GAP + (index % columns) * across, top + Math.floor(index / columns) * down];
      const tile: Box = [x, y, TILE, TILE];
      const image = images.get(picture);
      if (image) paintPicture(context, image, tile);
      else {
        const colour = made === "hidden" ? COLOURS.muted : COLOURS.ink;
        panel(context, tile, COLOURS.card, colour);
        write(context, text, inside(tile), { size: 40, colour });
      }
      const caption = [numeral(index + 1), seat && isolated(cast.name(seat)), image && text];
      const style = { size: 22, colour: COLOURS.muted };
      write(context, caption.filter(Boolean).join(" · "), [x, y + TILE + 2, TILE, CAPTION], style);
    }
  });
}

const inside = ([x, y, width, height]: Box): Box => [x + 16, y + 16, width - 32, height - 32];
