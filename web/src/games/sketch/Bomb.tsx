import { t } from "../../language/messages";
import { useSecondsLeft } from "../../room/playing/clock";
import type { Props } from "./state";

const BURST =
  "m50 4 9 20 19-13-2 23 22 3-17 15 14 18-23-1-2 23-18-15-17 17-4-23-23 2 13-19L3 39l22-5-3-22 20 11z";

/** The fuse, from the cap up and over to the right. `left` runs from 1 down to 0. */
function fuse(left: number): [x: number, y: number][] {
  return Array.from({ length: 17 }, (_, step) => {
    const at = (left * step) / 16;
    return [
      54 + 26 * at + 12 * Math.sin(at * 2.2),
      22 - 19 * Math.sin(at * 4) * (1 - at / 2) + 6 * at,
    ];
  });
}

/** The time on the bomb or the countdown, which stands still in a pause. */
export function useTimeLeft(view: Props["view"]): number | null {
  const running = useSecondsLeft();
  return view.paused ? view.seconds_left : running;
}

export function Bomb({ view }: Pick<Props, "view">) {
  const { state } = view;
  const clock = useTimeLeft(view);
  if (state.stage === "over" && !state.stopped) {
    return (
      <svg
        class="sk-bomb sk-bang"
        viewBox="0 0 100 100"
        role="img"
        aria-label={t("sketch.timeIsUp")}
      >
        <path d={BURST} />
        <text x="51" y="62">
          0
        </text>
      </svg>
    );
  }
  const lit = state.stage === "relay" && !view.paused;
  const left = state.stage === "countdown" ? state.seconds : clock;
  const seconds = left === null ? null : Math.ceil(left);
  const cord = fuse(Math.min(1, (left ?? state.seconds) / state.seconds));
  const urgent = lit && seconds !== null && seconds <= 10;
  return (
    <div
      class={urgent ? "sk-bomb sk-urgent" : "sk-bomb"}
      role="timer"
      aria-label={seconds === null ? t("sketch.bomb") : t("sketch.secondsLeft", { seconds })}
    >
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <polyline class="sk-fuse" points={cord.join(" ")} />
        <rect class="sk-shell" x="43" y="20" width="20" height="14" rx="3" />
        <circle class="sk-shell" cx="48" cy="63" r="35" />
        <path class="sk-shine" d="M23 50a28 28 0 0 1 14-13" />
        <text x="48" y="73" font-size={(seconds ?? 0) > 999 ? 24 : 29}>
          {seconds}
        </text>
        {lit && (
          <g transform={`translate(${cord.at(-1)}) scale(.26) translate(-50 -50)`}>
            <path class="sk-spark" d={BURST} />
          </g>
        )}
      </svg>
    </div>
  );
}
