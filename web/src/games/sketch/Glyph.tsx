const PATHS = {
  eraser: "M9 20h11M4 15 14 5l6 6-9 9H9zM9 10l6 6",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  right: "m5 13 5 5 9-12",
  wrong: "m6 6 12 12M18 6 6 18",
  zoom: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
};

export function Glyph({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="sk-glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
