// Fetches a game's table: the `play.tsx` and `play.css` of its folder.
import { download, importAfter } from "../net/files";
import { meta } from "../net/meta";
import { addSheet } from "../ui/sheets";
import type { Game, LoadedGame, PlayUi } from "./game";

type Play = PlayUi<unknown, unknown>;
type Code = () => Promise<{ play: Play | ((game: Game) => Play) }>;

const CODE = import.meta.glob("./*/play.tsx");
const SHEETS = import.meta.glob("./*/play.css", { query: "?url", import: "default", eager: true });
/** By folder, as the build found them. The dev server names none. */
const FILES: Record<string, string[]> = JSON.parse(meta("tables") ?? "{}");
/** Those who scanned the code at the same moment get the Wi-Fi first. */
const GIVE_WAY_MS = 3000;

/** Rejects if a file does not arrive, and can then be called again. */
export async function withTable(game: Game): Promise<LoadedGame> {
  const folder = `./${game.id}/play.tsx` in CODE ? game.id : "generic";
  const code = CODE[`./${folder}/play.tsx`] as Code;
  const sheet = SHEETS[`./${folder}/play.css`] as string;
  const [{ play }] = await importAfter(FILES[folder] ?? [], () =>
    Promise.all([code(), addSheet(sheet, "table")]),
  );
  return { ...game, ui: { ...game.ui, ...(typeof play === "function" ? play(game) : play) } };
}

let isFetchingAll = false;

/** Puts every table into the browser's cache, so that a switch of games waits for none. */
export function fetchAllTables(): void {
  if (isFetchingAll) return;
  isFetchingAll = true;
  setTimeout(async () => {
    try {
      for (const file of Object.values(FILES).flat()) await download(file);
    } catch {
      isFetchingAll = false;
    }
  }, GIVE_WAY_MS);
}
