import { t } from "../language/messages";
import { Glyph, type GlyphName } from "../ui/Glyph";
import type { Draft } from "./draft";

const BLACK = "#261f3d";
const MEDIUM = 12;
const COLOURS: [colour: string, name: string][] = [
  [BLACK, t("drawing.black")],
  ["#e0313f", t("drawing.red")],
  ["#f5821f", t("drawing.orange")],
  ["#f7c600", t("drawing.yellow")],
  ["#1f9d55", t("drawing.green")],
  ["#1f7ae0", t("drawing.blue")],
  ["#9147d8", t("drawing.purple")],
  ["#8a5a2b", t("drawing.brown")],
];
const SIZES: [size: number, name: string][] = [
  [6, t("drawing.thin")],
  [MEDIUM, t("drawing.medium")],
  [30, t("drawing.thick")],
];

export interface Kit {
  tool: "pen" | "fill" | "eraser";
  colour: string;
  size: number;
}

export const FIRST_KIT: Kit = { tool: "pen", colour: BLACK, size: MEDIUM };

interface KitProps {
  kit: Kit;
  setKit(kit: Kit): void;
  /** Whether the palette lies on the paper. It does so only where it has no room of its own. */
  open: boolean;
  setOpen(open: boolean): void;
}

const dot = (size: number) => `${1 + size / 3.5}px`;

export function Palette({ kit, setKit, open, setOpen }: KitProps) {
  // The arrow keys click too, on their way to another choice.
  const closeOnTap = (event: MouseEvent) => event.detail > 0 && setOpen(false);
  // Nobody wants a colour for the eraser, or a thickness for the fill.
  const penInsteadOf = (tool: Kit["tool"]) => (kit.tool === tool ? "pen" : kit.tool);
  return (
    <div class="drawing-palette" data-open={open}>
      <div class="drawing-colours" role="radiogroup" aria-label={t("drawing.colour")}>
        {COLOURS.map(([colour, name]) => (
          <input
            key={name}
            type="radio"
            name="drawing-colour"
            aria-label={name}
            title={name}
            style={{ "--colour": colour }}
            checked={kit.colour === colour && kit.tool !== "eraser"}
            onClick={(event) => {
              setKit({ ...kit, colour, tool: penInsteadOf("eraser") });
              closeOnTap(event);
            }}
          />
        ))}
      </div>
      <div class="drawing-sizes" role="radiogroup" aria-label={t("drawing.thickness")}>
        {SIZES.map(([size, name]) => (
          <input
            key={name}
            type="radio"
            name="drawing-size"
            aria-label={name}
            title={name}
            style={{ "--dot": dot(size) }}
            checked={kit.size === size && kit.tool !== "fill"}
            onClick={(event) => {
              setKit({ ...kit, size, tool: penInsteadOf("fill") });
              closeOnTap(event);
            }}
          />
        ))}
      </div>
    </div>
  );
}

interface ToolProps {
  glyph: GlyphName;
  label: string;
  pressed?: boolean;
  disabled?: boolean;
  repeats?: true;
  onClick(): void;
}

function Tool({ glyph, label, pressed, disabled, repeats, onClick }: ToolProps) {
  return (
    <button
      type="button"
      class="button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      data-repeats={repeats}
      onClick={onClick}
    >
      <Glyph name={glyph} />
    </button>
  );
}

export function Tools({ kit, setKit, open, setOpen, draft }: KitProps & { draft: Draft }) {
  const toggle = (tool: Kit["tool"]) => ({
    pressed: kit.tool === tool,
    onClick: () => setKit({ ...kit, tool: kit.tool === tool ? "pen" : tool }),
  });
  return (
    <div class="drawing-tools">
      <button
        type="button"
        class="button drawing-swatch"
        aria-label={t("drawing.colourAndThickness")}
        title={t("drawing.colourAndThickness")}
        aria-expanded={open}
        style={{ "--colour": kit.colour, "--dot": dot(kit.size) }}
        onClick={() => setOpen(!open)}
      />
      <Tool glyph="fill" label={t("drawing.fill")} {...toggle("fill")} />
      <Tool glyph="eraser" label={t("drawing.eraser")} {...toggle("eraser")} />
      <Tool
        glyph="undo"
        label={t("drawing.undo")}
        disabled={!draft.canUndo}
        repeats
        onClick={draft.undo}
      />
      <Tool
        glyph="clear"
        label={t("drawing.clear")}
        disabled={!draft.shapes.length}
        onClick={draft.clear}
      />
    </div>
  );
}
