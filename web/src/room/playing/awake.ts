import { useEffect } from "preact/hooks";

/** A way to keep the screen on. `take` may be called again, for what the browser has ended. */
interface Hold {
  take(): void;
  release(): void;
}

function wakeLock(): Hold {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const release = () => lock?.then((held) => held?.release()).catch(() => {});
  function take() {
    release();
    lock = navigator.wakeLock.request("screen").catch(() => undefined);
  }
  return { take, release };
}

/**
 * Plain http has no wake lock. But Chromium and Firefox keep the screen on for a live video,
 * however small, as for a call. With no sound track it leaves the phone's music alone.
 */
function liveVideo(): Hold {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const context = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const video = document.createElement("video");
  Object.assign(video, { muted: true, playsInline: true, srcObject: stream });
  video.className = "room-awake";
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  function take() {
    if (!video.paused) return;
    context?.fillRect(0, 0, 2, 2); // a stream without a frame does not play
    video.play().catch(() => {});
  }
  // A phone that saves power plays only from a tap.
  addEventListener("pointerup", take);
  function release() {
    removeEventListener("pointerup", take);
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  }
  return { take, release };
}

/** Keeps the screen on while `wanted`, where the browser has a way. */
export function useAwake(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !(navigator.wakeLock || "captureStream" in HTMLCanvasElement.prototype)) return;
    const hold = navigator.wakeLock ? wakeLock() : liveVideo();
    // The browser ends either whenever the page is hidden.
    const take = () => document.hidden || hold.take();
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      hold.release();
    };
  }, [wanted]);
}
