import { useEffect, useRef } from "preact/hooks";
import { AnswerSheet } from "./AnswerSheet";
import { placeOf, useDraftExpiry } from "./draft";
import { Easel } from "./Easel";
import { Scoreboard } from "./Scoreboard";
import type { Props } from "./state";
import { Countdown, Waiting } from "./Waiting";

const holdsRelay = ({ view: { state }, seated }: Props) =>
  seated && state.stage !== "countdown" && state.task !== null;

function Scene(props: Props) {
  const { stage, task } = props.view.state;
  if (stage === "countdown") return <Countdown {...props} />;
  if (!holdsRelay(props)) return <Waiting {...props} />;
  return task === "draw" ? <Easel {...props} /> : <AnswerSheet {...props} />;
}

export function Table(props: Props) {
  const { view, seated } = props;
  const stage = useRef<HTMLDivElement>(null);
  const scene = placeOf(view).subject;
  useDraftExpiry(props);
  // A new scene takes the focused control with it; the next Tab then starts from here.
  useEffect(() => {
    if (seated && document.activeElement === document.body) {
      stage.current?.focus({ preventScroll: true });
    }
  }, [scene, seated]);
  // The holder's paper gets all the room, and shows the time and the score itself.
  const holding = holdsRelay(props);
  return (
    <div class={holding ? "sk-holding" : "sk-table"}>
      {!holding && <Scoreboard {...props} />}
      <div class="sk-stage" ref={stage} tabIndex={-1}>
        <Scene key={scene} {...props} />
      </div>
    </div>
  );
}
