import { t } from "../../language/messages";
import { useSecondsLeft } from "./clock";

/** With `calm` nobody has to act, as in a reveal, so the last seconds are no alarm. */
export function TimeLeft({ calm = false }: { calm?: boolean }) {
  const left = useSecondsLeft();
  if (left === null) return null;
  return (
    <span
      class={`room-time ${left < 10 && !calm ? "short" : ""}`}
      role="timer"
      aria-label={t("room.timeLeft")}
    >
      {t("room.seconds", { seconds: Math.ceil(left) })}
    </span>
  );
}
