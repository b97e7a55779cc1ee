// The browser's Back closes what is open. One extra entry in the history stands for all that is.
import { useLayoutEffect, useRef } from "preact/hooks";

const open: { current?: () => void }[] = [];

/** Whether the history stands at the extra entry. It stays when the last thing is closed by a tap. */
export const isOnExtraEntry = (): boolean => !!history.state?.extra;

let extraAt = isOnExtraEntry() && location.href;

function addEntry(): void {
  if (!open.length || isOnExtraEntry()) return;
  history.pushState({ extra: true }, "");
  extraAt = location.href;
}

/** For a move to another page. */
export function leaveExtraEntry(): void {
  extraAt = false;
}

addEventListener("popstate", () => {
  const wentBack = extraAt === location.href && !isOnExtraEntry();
  extraAt = isOnExtraEntry() && location.href;
  if (!wentBack) return;
  if (!open.length) return history.back();
  open.at(-1)?.current?.();
  setTimeout(addEntry);
});

/** While `close` is given, Back calls it. What was opened last goes first. */
export function useBack(close?: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    if (!close) return;
    open.push(latest);
    addEntry();
    return () => void open.splice(open.indexOf(latest), 1);
  }, [!close]);
}
