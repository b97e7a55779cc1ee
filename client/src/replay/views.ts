import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { View } from "../protocol";

export type ViewAt = (seq: number) => Promise<View>;

const KEPT_VIEWS = 200;
const RETRY_MS = 1500;

/** The table after line `seq`, and as it stood after line `since`. */
interface Moment {
  seq: number;
  since: number;
  view: View;
  before: View;
}

function remembering(viewAt: ViewAt): ViewAt {
  const views = new Map<number, Promise<View>>();
  return (seq) => {
    if (views.size > KEPT_VIEWS) views.clear();
    const view = views.get(seq) ?? viewAt(seq);
    views.set(seq, view);
    view.catch(() => views.delete(seq));
    return view;
  };
}

/** Asks for one moment at a time, so that a fast slider on a slow network builds no queue. */
export function useViews(viewAt: ViewAt, seq: number, since: number, next?: number) {
  const load = useMemo(() => remembering(viewAt), []);
  const [state, setState] = useState<{ shown?: Moment; problem?: string }>({});
  const busy = useRef(false);
  useEffect(() => {
    if (busy.current) return;
    if (state.shown?.seq === seq) {
      // Fetched ahead for the next step, which reports any failure.
      if (next) load(next).catch(() => {});
      return;
    }
    busy.current = true;
    const finish = (result: typeof state) => {
      busy.current = false;
      setState(result);
    };
    Promise.all([load(seq), load(since)]).then(
      ([view, before]) => finish({ shown: { seq, since, view, before } }),
      (error: Error) => setTimeout(() => finish({ ...state, problem: error.message }), RETRY_MS),
    );
  }, [seq, state]);
  return state;
}
