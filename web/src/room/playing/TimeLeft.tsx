import { t } from "../../language/messages";
import { useSecondsLeft } from "./clock";

export function TimeLeft() {
  const left = useSecondsLeft();
  if (left === null) return null;
  return (
    <span
      class={`room-time ${left < 10 ? "short" : ""}`}
      role="timer"
      aria-label={t("room.timeLeft")}
    >
      {t("room.seconds", { seconds: Math.ceil(left) })}
    </span>
  );
}
