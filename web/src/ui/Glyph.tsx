const PATHS = {
  fill: "M4 12l7-7 7 7-7 7zM4 12h14M11 5 8 2M20 16c1 2 2 3 2 4a2 2 0 0 1-4 0c0-1 1-2 2-4",
  eraser: "M9 20h11M4 15 14 5l6 6-9 9H9zM9 10l6 6",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  right: "m5 13 5 5 9-12",
  wrong: "m6 6 12 12M18 6 6 18",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  zoom: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
};

export type GlyphName = keyof typeof PATHS;

export function Glyph({ name }: { name: GlyphName }) {
  return (
    <svg class="ui-glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
