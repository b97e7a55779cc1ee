import { language } from "../i18n/strings";
import type { Words } from "../i18n/words";
import type { Odds, Text } from "../protocol";
import "./offers.css";

function Chance({ odds, words }: { odds: Odds; words: Words }) {
  const [above = 0, below = 1] = odds.chance.split("/").map(Number);
  const chance = above / below;
  // A small chance must not read as none, nor a large one as certain.
  const digits = chance % 1 && (chance < 0.01 || chance > 0.99) ? 2 : 0;
  return (
    <li class="odds" title={odds.chance}>
      <span class="grow">{words.say(odds.label)}</span>
      {below > 1 && odds.chance.length < 10 && <span class="muted">{odds.chance}</span>}
      <b>{chance.toLocaleString(language.value, { style: "percent", maximumFractionDigits: digits })}</b>
      <i style={{ width: `${chance * 100}%` }} />
    </li>
  );
}

/** What a player should know before answering. */
export function Advice({ words, hints = [], odds = [] }: { words: Words; hints?: Text[]; odds?: Odds[] }) {
  if (!hints.length && !odds.length) return null;
  return (
    <ul class="advice">
      {hints.map((hint, index) => (
        <li key={index}>{words.say(hint)}</li>
      ))}
      {odds.map((one, index) => (
        <Chance key={`odds${index}`} odds={one} words={words} />
      ))}
    </ul>
  );
}
