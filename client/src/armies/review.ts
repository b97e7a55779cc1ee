import { useEffect, useState } from "preact/hooks";
import { language } from "../i18n/strings";
import type { Glossary, Note } from "../protocol";
import { changeList, type KeptList } from "./lists";
import { glossaryOf, readList } from "./server";

interface Review {
  glossary?: Glossary;
  notes: Note[];
  /** Those that the notes are about, as JSON. */
  units?: string;
  problem?: string;
}

/** Has the server check a list after each change, except while `paused`, and keeps what it adds. */
export function useReview({ id, army }: KeptList, paused: boolean) {
  const [review, setReview] = useState<Review>({ notes: [] });
  const [attempt, setAttempt] = useState(0);
  const wanted = JSON.stringify([army.units, language.value, attempt]);
  useEffect(() => {
    if (paused) return;
    let current = true;
    const run = async () => {
      const [glossary, reading] = await Promise.all([
        glossaryOf(army.game).then((glossary) => {
          setReview((before) => ({ ...before, glossary }));
          return glossary;
        }),
        army.units.length ? readList(army) : null,
      ]);
      if (!current) return;
      const units = reading?.army.units ?? [];
      if (JSON.stringify(units) !== JSON.stringify(army.units)) changeList(id, (now) => ({ ...now, units }));
      setReview({ glossary, notes: reading?.notes ?? [], units: JSON.stringify(units) });
    };
    run().catch((error) => current && setReview((before) => ({ ...before, problem: error.message })));
    return () => {
      current = false;
    };
  }, [wanted, paused]);
  return {
    ...review,
    isCurrent: review.units === JSON.stringify(army.units),
    retry: () => setAttempt(attempt + 1),
  };
}
