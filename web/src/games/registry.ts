import type { GameInfo } from "../net/protocol";
import type { Game } from "./game";
import { genericUi } from "./generic";
import { ui as mankomania } from "./mankomania";
import { ui as sketch } from "./sketch";
import { ui as tictactoe } from "./tictactoe";
import { ui as uno } from "./uno";

/** The games that draw their own tables, in the lobby's order. Which exist is the server's say. */
const OWN = new Map(Object.entries({ uno, sketch, mankomania, tictactoe }));

export function withUis(listed: GameInfo[]): Game[] {
  const own = [...OWN.keys()].flatMap((id) => listed.filter((info) => info.id === id));
  const others = listed.filter((info) => !OWN.has(info.id));
  return [...own, ...others].map((info) => {
    const ui = OWN.get(info.id) ?? genericUi(info);
    return { ...info, title: ui.title ?? info.title, about: ui.about ?? info.about, ui };
  });
}
