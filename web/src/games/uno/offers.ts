import type { Move } from "../../net/protocol";
import type { Props, State } from "./state";

type Meaning = State["legal"][number];

/** The moves of one type that the view allows. `move` is undefined while none can be sent. */
export function offers<Type extends Meaning["type"]>({ view, seated }: Props, type: Type) {
  const open = seated && view.phase === "playing" && !view.paused;
  const all = view.state.legal.map((meaning, index) => ({ ...meaning, move: view.legal[index] }));
  type Offer = Extract<Meaning, { type: Type }> & { move: Move | undefined };
  return all.filter((each) => open && each.type === type) as Offer[];
}

export const tap = async ({ send }: Props, move?: Move): Promise<boolean> =>
  move ? send(move) : false;
