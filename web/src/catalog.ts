import type { Game, LoadedGame } from "./games/game";
import { withUis } from "./games/registry";
import { withTable } from "./games/tables";
import { language } from "./language/choice";
import { t } from "./language/messages";
import { request, UNREACHABLE } from "./net/api";
import type { Ack, GameId, GameInfo, Refusal } from "./net/protocol";
import { knownGames, refusal } from "./net/refusals";
import { Store } from "./ui/store";

/** The server's games. Empty until it has answered. */
export const catalog = new Store<Game[]>([]);

export async function loadCatalog(): Promise<Refusal | undefined> {
  const answer = await request<{ games: GameInfo[] }>(`/api/games?language=${language}`);
  if (!answer.ok) return answer;
  const games = withUis(answer.games);
  for (const { id, title, ui } of games) knownGames.set(id, { title, untranslated: !ui.about });
  catalog.set(games);
}

export const knownGame = (id: GameId) => catalog.value.find((game) => game.id === id);

/** Asks again for a game it does not know: the server may have been restarted with it. */
export async function findGame(id: GameId): Promise<Ack<{ game: Game }>> {
  const failure = knownGame(id) ? undefined : await loadCatalog();
  const game = knownGame(id);
  if (game) return { ok: true, game };
  return failure ?? refusal("no_such_room", t("net.gameGone"));
}

/** The game with its table. A table that does not arrive is a server out of reach. */
export async function loadGame(id: GameId): Promise<Ack<{ game: LoadedGame }>> {
  const found = await findGame(id);
  if (!found.ok) return found;
  try {
    return { ok: true, game: await withTable(found.game) };
  } catch {
    return UNREACHABLE;
  }
}
