// Who is at the bench, and in which room. It lasts as long as the tab.
import { knownGame, loadCatalog } from "../catalog";
import type { Game } from "../games/game";
import { language } from "../language/choice";
import { request } from "../net/api";
import { savedPassword } from "../net/password";
import type { GameId, Listing, Refusal } from "../net/protocol";
import { withPassword } from "../room/entering/opening";
import { Store } from "../ui/store";
import { type Phone, partyOf, passOnSettings, seat, unseat, withNewPhone } from "./phones";

const KEY = "gamenight.bench";
export const SCREEN_FRAME = "screen";
/** Bots take the other seats, so that the phones are large enough to read. */
const FIRST_PHONES = 3;

type Options = Record<string, unknown>;
type Outcome = Promise<Refusal | undefined>;

export interface Setup {
  game: GameId;
  phones: Phone[];
  bots: string[];
  screenLanguage: string;
  /** None while one is being opened. */
  room?: string;
  /** What the game declared when the room was opened. */
  declared?: Pick<Game, "seats" | "options">;
}

export const setup = new Store<Setup | undefined>(undefined);

export function change(changes: Partial<Setup>): void {
  if (!setup.value) return;
  setup.set({ ...setup.value, ...changes });
  sessionStorage.setItem(KEY, JSON.stringify(setup.value));
}

function firstSetup(game: Game): Setup {
  passOnSettings(SCREEN_FRAME);
  let phones: Phone[] = [];
  while (phones.length < Math.min(game.default_seats, FIRST_PHONES)) phones = withNewPhone(phones);
  const bots = Array<string>(game.default_seats - phones.length).fill(game.best_bot);
  return { game: game.id, phones, bots, screenLanguage: language };
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const declaredBy = ({ seats, options }: Game) => ({ seats, options });

/** The room, and the game that it plays: its host may have switched to another. */
async function find(room: string | undefined) {
  const listing = room ? await request<Listing>(`/api/rooms/${room}`) : undefined;
  const game = listing?.ok && knownGame(listing.game);
  return game ? { ...listing, game } : undefined;
}

/** Only those that the host has changed, so that an edit to a default shows. */
async function chosenOptions({ game, room, declared, phones: [host] }: Setup): Promise<Options> {
  const found = await find(room);
  if (!host || found?.game.id !== game) return {};
  const options = Object.entries((await partyOf(host, found.game, found.room))?.options ?? {});
  return Object.fromEntries(options.filter(([key, value]) => !same(value, declared?.options[key])));
}

/** Opens a room that is ready to start, with the last one's options if the game still takes them. */
export async function beginAnew(changes: Partial<Setup> = {}): Outcome {
  const before = setup.value;
  const game = before && knownGame(before.game);
  if (!game) return;
  change({ room: undefined });
  const chosen = await chosenOptions(before);
  const { phones, bots: wanted } = { ...before, ...changes };
  const most = Math.max(...game.seats);
  const bots = wanted.slice(0, most - 1).map((it) => (game.bots.includes(it) ? it : game.best_bot));
  const seats = Math.min(most, ...game.seats.filter((size) => size >= phones.length + bots.length));
  const open = (options: Options) =>
    request<{ room: string }>("/api/rooms", {
      ...{ game: game.id, seats, bots, private: true, password: savedPassword() },
      options: { ...options, start: "host" },
    });
  return withPassword(async () => {
    let made = await open(chosen);
    if (!made.ok && made.error === "bad_request") made = await open({});
    if (!made.ok) return made;
    let refusal: Refusal | undefined;
    for (const phone of phones) refusal ??= await seat(phone, game, made.room);
    change({ phones, bots, room: made.room, declared: declaredBy(game) });
    return refusal;
  });
}

export async function chooseGame(id: GameId | undefined): Outcome {
  const game = id && knownGame(id);
  if (!game) return;
  setup.set(firstSetup(game));
  return beginAnew();
}

/** After each start of the server: stays in the room, unless there is nothing in it to keep. */
export async function carryOn(games: GameId[]): Outcome {
  const failure = await loadCatalog();
  if (failure) return failure;
  const saved: Setup | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  const game = saved && games.includes(saved.game) && knownGame(saved.game);
  if (!game) return chooseGame(games[0]);
  setup.set(saved);
  if (!saved.room) return beginAnew();
  const listing = await request<Listing>(`/api/rooms/${saved.room}`);
  if (!listing.ok) return listing.error === "no_such_room" ? beginAnew() : listing;
  if (listing.phase !== "waiting" || same(saved.declared, declaredBy(game))) return;
  // A match that cannot be read looks like none, but the next save may bring it back.
  const party = saved.phones[0] && (await partyOf(saved.phones[0], game, saved.room));
  if (party && !party.stalled) return beginAnew();
}

/** During a match they join late or leave. Otherwise the table is laid again, in their size. */
export async function changePhones(phones: Phone[]): Outcome {
  const before = setup.value?.phones ?? [];
  const found = await find(setup.value?.room);
  if (found?.phase !== "playing") return beginAnew({ phones });
  for (const phone of phones.filter((each) => !before.includes(each))) {
    const refusal = await seat(phone, found.game, found.room);
    if (refusal) return refusal;
  }
  change({ phones });
  for (const phone of before.filter((each) => !phones.includes(each))) {
    await unseat(phone, found.game, found.room);
  }
}
