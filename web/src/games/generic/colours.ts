import type { Colour, GameInfo } from "../../net/protocol";

/** A cover's hue and saturation, and a felt that is dark enough for white text. */
const SHADES: Record<Colour, { cover: string; felt: string }> = {
  green: { cover: "150 55%", felt: "#17695c" },
  blue: { cover: "212 80%", felt: "#1c4f94" },
  purple: { cover: "262 70%", felt: "#4b3190" },
  red: { cover: "355 80%", felt: "#8f2438" },
  orange: { cover: "24 92%", felt: "#ad420a" },
  yellow: { cover: "45 92%", felt: "#735500" },
  grey: { cover: "250 12%", felt: "#45415a" },
};
const BY_CHANCE = ["green", "blue", "purple", "red"] as const;

export function hash(text: string): number {
  return [...text].reduce((sum, each) => (Math.imul(sum, 31) + each.charCodeAt(0)) >>> 0, 7);
}

export const shadesOf = ({ id, colour }: GameInfo) =>
  SHADES[colour ?? BY_CHANCE[hash(id) % BY_CHANCE.length] ?? "green"];
