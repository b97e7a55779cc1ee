import type { SpecialRule, Term, View } from "../protocol";
import { lazy } from "../ui/lazy";

export const RuleCards = lazy(() =>
  import("../armies/teaching/RuleCards").then((module) => module.RuleCards),
);

export const citesTaught = (term: Term) => term.rule.endsWith(".taught");

/** The taught rules that every player was shown before the game. */
export const taughtIn = (view?: View, side?: string | null): SpecialRule[] =>
  Object.values(view?.announced ?? {}).flatMap((army) =>
    side === undefined || army.side === side ? (army.special_rules ?? []) : [],
  );
