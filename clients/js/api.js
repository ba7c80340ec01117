// The server's HTTP routes. `fetch` ignores Socket.IO's options for certificates and proxies.
import { GameError, refused } from "./errors.js";
import { BUILT_IN } from "./games.js";

/** @import { Listing } from "./index.js" */
/** @typedef {{id: string, namespace: string, leaving: string[], isListed: boolean}} Game */

const ANSWER_MS = 10_000;
const ROOMS_A_PAGE = 200;

/**
 * @param {string} url
 * @param {string} key what the answer is wanted for
 * @param {object} [body] makes it a POST
 */
async function request(url, key, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(url, { ...post, signal: AbortSignal.timeout(ANSWER_MS) }).catch(
    ({ message, cause }) => {
      throw new GameError("disconnected", `Cannot fetch ${url}: ${cause?.message || message}`);
    },
  );
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer?.[key]) return answer[key];
  if (answer?.ok === false) throw refused(answer);
  // From something in between, such as a proxy's error page.
  const what = `${url} answers with HTTP ${response.status}`;
  throw new GameError("disconnected", `${what}, but not as a Game Night server.`);
}

/**
 * @param {string} server
 * @param {object} plan
 * @returns {Promise<string>}
 */
export function createRoom(server, plan) {
  return request(`${server}/api/rooms`, "room", plan);
}

/**
 * @param {string} server
 * @param {string} game
 */
export async function listRooms(server, game) {
  /** @type {Map<string, Listing>} by code, since a room can move to the next page meanwhile */
  const found = new Map();
  for (let offset = 0; ; offset += ROOMS_A_PAGE) {
    const query = `game=${encodeURIComponent(game)}&offset=${offset}&limit=${ROOMS_A_PAGE}`;
    /** @type {Listing[]} */
    const page = await request(`${server}/api/rooms?${query}`, "rooms");
    for (const listing of page) found.set(listing.room, listing);
    if (page.length < ROOMS_A_PAGE) return [...found.values()];
  }
}

/**
 * Throws if the server lists its games without this one. With no list, the namespace is a guess.
 * @param {string} server
 * @param {string} id
 * @returns {Promise<Game>}
 */
export async function findGame(server, id) {
  const builtIn = BUILT_IN.get(id);
  if (builtIn) return { id, ...builtIn, isListed: true };
  /** @type {{id: string, namespace: string}[] | undefined} */
  const games = await request(`${server}/api/games`, "games").catch(() => undefined);
  if (!Array.isArray(games)) return { id, namespace: `/${id}`, leaving: [], isListed: false };
  const listed = games.find((game) => game.id === id);
  if (listed) return { id, namespace: listed.namespace, leaving: [], isListed: true };
  throw new TypeError(`No game "${id}". Choose from ${games.map((game) => game.id).join(", ")}.`);
}
