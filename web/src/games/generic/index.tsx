import type { GameInfo } from "../../net/protocol";
import type { GameUi } from "../game";
import { Art } from "./Art";
import { fieldsOf } from "./fields";
import "./art.css";

/** For a game with no folder of its own here: everything is drawn from what the server says. */
export function genericUi(info: GameInfo): GameUi {
  return {
    Art: () => <Art game={info} />,
    fields: fieldsOf(info),
  };
}
