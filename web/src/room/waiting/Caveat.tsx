import type { Options } from "../../games/game";
import { isHost, type RoomProps } from "../party/people";

/** The game's own warning before a start, if it has one. */
export function Caveat({ visit, view, party }: RoomProps) {
  const { id, ui } = visit.game;
  const changeOptions = (change: Options) =>
    visit.ask(["room:switch", { game: id, options: { ...change, start: "host" } }]);
  const shown = { view, options: party.options, hosting: isHost(party) };
  return ui.Caveat ? <ui.Caveat {...shown} ask={visit.ask} changeOptions={changeOptions} /> : null;
}
