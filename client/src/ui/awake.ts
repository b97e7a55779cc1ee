import { useEffect } from "preact/hooks";

/** Keeps the screen on. Browsers allow it on HTTPS and localhost, and end it whenever the page is hidden. */
export function useAwake(wanted = true): void {
  useEffect(() => {
    if (!wanted) return;
    let lock: Promise<WakeLockSentinel | null> | undefined;
    const ask = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
    };
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => {
      document.removeEventListener("visibilitychange", ask);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
