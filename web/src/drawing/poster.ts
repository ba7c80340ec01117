// What the pictures that people save are painted with.

import { loadPicture } from "../ui/pictures";
import { type Context, pngOf, withCanvas } from "./canvas";
import type { Box } from "./lettering";

/** The light theme's, whatever the theme of the phone that saves it. */
export const COLOURS = {
  page: "#fbf3e4",
  card: "#fffdf8",
  ink: "#261f3d",
  muted: "#5f5775",
  hairline: "#dccdb0",
  accent: "#ffc43d",
  right: "#12703f",
  wrong: "#b81f3a",
};

export function panel(context: Context, box: Box, fill: string, line = COLOURS.ink): void {
  Object.assign(context, { fillStyle: fill, strokeStyle: line, lineWidth: 3 });
  context.beginPath();
  context.roundRect(...box, 12);
  context.fill();
  context.stroke();
}

export function paintPicture(context: Context, image: HTMLImageElement, box: Box): void {
  const [x, y, across, down] = box;
  panel(context, box, "#fff", COLOURS.hairline);
  const scale = Math.min(across / image.naturalWidth, down / image.naturalHeight);
  const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
  context.save();
  context.clip();
  context.imageSmoothingQuality = "high";
  context.drawImage(image, x + (across - width) / 2, y + (down - height) / 2, width, height);
  context.restore();
  context.stroke();
}

/** By URL. Rejects if one cannot be loaded. */
export async function loadPictures(urls: string[]): Promise<Map<string, HTMLImageElement>> {
  return new Map(
    await Promise.all(urls.map(async (url) => [url, await loadPicture(url)] as const)),
  );
}

/** A PNG with `scale` pixels for each unit of `width` and `height`. */
export function posterFile(
  name: string,
  { width, height, scale }: { width: number; height: number; scale: number },
  paint: (context: Context) => void,
): File {
  const png = withCanvas(width * scale, height * scale, (context) => {
    context.scale(scale, scale);
    context.fillStyle = COLOURS.page;
    context.fillRect(0, 0, width, height);
    paint(context);
    return pngOf(context);
  });
  return new File([png], `${name}.png`, { type: "image/png" });
}
