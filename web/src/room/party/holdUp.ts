import { useEffect, useReducer, useRef } from "preact/hooks";
import { isYourTurn } from "../playing/story";
import { isHost, type Person, peopleOf, type RoomProps, undecided, yourself } from "./people";

/** A polite wait. The server would let the host and team-mates pass somebody over at once. */
const PATIENCE_MS = 15_000;
/** The server lets anybody do it once the room has stood still for this long. */
const STANDSTILL_MS = 30_000;

/** Nobody in a waiting room or a pause: there it is up to the host when things go on. */
export function awaitedPeople(props: RoomProps): Person[] {
  const { visit, view } = props;
  const people = peopleOf(props);
  if (view.phase === "over") return people.some(({ vote }) => vote) ? undecided(props) : [];
  if (view.phase === "waiting" || view.paused) return [];
  const seats = visit.game.ui.awaited(view.state);
  return people.filter(({ seat, away }) => seat && seats.includes(seat) && !away);
}

/** When each of `keys` turned up, for as long as it stays. */
function useSince(keys: string[], now: number): (key: string) => number {
  const since = useRef(new Map<string, number>());
  since.current = new Map(keys.map((key) => [key, since.current.get(key) ?? now]));
  return (key) => since.current.get(key) ?? now;
}

/** The name of somebody who is holding the room up, and whom you may pass over. */
export function useHoldUp(props: RoomProps): string | undefined {
  const { visit, view, party } = props;
  const [, tick] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, []);

  const teamIn = view.phase === "playing" ? visit.game.ui.teamOf : undefined;
  const awaited = awaitedPeople(props);
  // Teams play side by side, so the other team's moves are no sign of life.
  const turnOf = ({ name }: Person) => `${teamIn ? view.match : view.seq} ${name}`;
  const now = performance.now();
  const since = useSince([String(view.seq), ...awaited.map(turnOf)], now);

  const you = yourself(props);
  if (!you || isYourTurn(visit.game.ui, view)) return undefined;
  const teamOf = ({ seat }: Person) => (seat ? teamIn?.(view.state, seat) : undefined);
  const stoodStill = now - since(String(view.seq)) >= STANDSTILL_MS;
  const slow = awaited
    .filter((each) => each.name !== you.name && now - since(turnOf(each)) >= PATIENCE_MS)
    .sort((a, b) => since(turnOf(a)) - since(turnOf(b)));
  const mate = slow.find((each) => teamOf(you) && teamOf(each) === teamOf(you));
  return (mate ?? (isHost(party) || stoodStill ? slow[0] : undefined))?.name;
}
