import { useEffect } from "preact/hooks";

/** Keeps the screen on while `wanted`, where the browser allows: it takes https or localhost. */
export function useAwake(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = () => lock?.then((held) => held?.release()).catch(() => {});
    // The browser takes the lock away whenever the page is hidden.
    function take() {
      if (document.hidden) return;
      release();
      lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    }
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      release();
    };
  }, [wanted]);
}
