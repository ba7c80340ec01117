import type { Draft } from "./draft";
import { Glyph } from "./Glyph";
import { type Brush, WHITE } from "./strokes";

const COLOURS = {
  Black: "#261f3d",
  Red: "#e0313f",
  Orange: "#f5821f",
  Yellow: "#f7c600",
  Green: "#1f9d55",
  Blue: "#1f7ae0",
  Purple: "#9147d8",
  Brown: "#8a5a2b",
};
const SIZES = { Thin: 6, Medium: 12, Thick: 30 };

export interface Kit extends Brush {
  erasing: boolean;
}

export const FIRST_KIT: Kit = { colour: COLOURS.Black, size: SIZES.Medium, erasing: false };

export function brushOf({ colour, size, erasing }: Kit): Brush {
  return erasing ? { colour: WHITE, size: size * 3 } : { colour, size };
}

interface ToolsProps {
  kit: Kit;
  setKit(kit: Kit): void;
  draft: Draft;
}

export function Tools({ kit, setKit, draft }: ToolsProps) {
  return (
    <>
      <div class="sk-colours" role="radiogroup" aria-label="Colour">
        {Object.entries(COLOURS).map(([name, colour]) => (
          <input
            key={name}
            type="radio"
            name="sk-colour"
            aria-label={name}
            title={name}
            style={{ background: colour }}
            checked={kit.colour === colour && !kit.erasing}
            onChange={() => setKit({ ...kit, colour, erasing: false })}
          />
        ))}
      </div>
      <div class="sk-tools">
        <div class="sk-sizes" role="radiogroup" aria-label="Thickness">
          {Object.entries(SIZES).map(([name, size]) => (
            <input
              key={name}
              type="radio"
              name="sk-size"
              aria-label={name}
              title={name}
              style={{ "--dot": `${1 + size / 3.5}px` }}
              checked={kit.size === size}
              onChange={() => setKit({ ...kit, size })}
            />
          ))}
        </div>
        <button
          type="button"
          class="button"
          aria-label="Eraser"
          title="Eraser"
          aria-pressed={kit.erasing}
          onClick={() => setKit({ ...kit, erasing: !kit.erasing })}
        >
          <Glyph name="eraser" />
        </button>
        <button
          type="button"
          class="button"
          aria-label="Undo"
          title="Undo"
          aria-disabled={!draft.canUndo}
          onClick={draft.undo}
        >
          <Glyph name="undo" />
        </button>
        <button
          type="button"
          class="button"
          aria-label="Clear"
          title="Clear"
          aria-disabled={draft.strokes.length === 0}
          onClick={draft.clear}
        >
          <Glyph name="clear" />
        </button>
      </div>
    </>
  );
}
