import { useEffect } from "preact/hooks";
import { APP_NAME, t } from "../../language/messages";
import { sound } from "../../preferences";

let audio: AudioContext | undefined;

// Browsers let a page make sound only from a gesture on.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!sound.value) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

function chime(): void {
  if (!audio || !sound.value) return;
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

/** Sets the tab's title, and calls the player back when their turn comes. */
export function useAttention(place: string, yourTurn = false): void {
  useEffect(() => {
    document.title = `${yourTurn ? `${t("room.tabYourTurn")} · ` : ""}${place} · ${APP_NAME}`;
    if (yourTurn) chime();
    return () => {
      document.title = APP_NAME;
    };
  }, [place, yourTurn]);
}
