import type { Game, Options, Preset } from "../../games/game";

/** The names of all options that the game's presets decide. */
export function presetOptions({ ui }: Game): Set<string> {
  return new Set(ui.presets?.flatMap(({ options }) => Object.keys(options)));
}

/** Choosing a preset also undoes what any other sets. */
export function valuesOf(game: Game, preset: Preset): Options {
  const usual = [...presetOptions(game)].map((name) => [name, game.options[name]]);
  return { ...Object.fromEntries(usual), ...preset.options };
}

export function presetOf(game: Game, values: Options): Preset | undefined {
  return game.ui.presets?.find((preset) =>
    Object.entries(valuesOf(game, preset)).every(([name, value]) => values[name] === value),
  );
}
