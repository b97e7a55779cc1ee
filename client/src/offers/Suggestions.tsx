import type { Words } from "../i18n/words";
import type { Answer, Offer } from "../protocol";
import { onlySelects, suggestionLabel } from "./answers";
import { t } from "./strings";

const MOST_BUTTONS = 3;

interface Props {
  offer: Offer;
  /** Indexes into the offer's suggestions. */
  shown: number[];
  answer: Answer;
  words: Words;
  onPick: (suggestion: Answer) => void;
}

/** Many that only fill in the form fold into a list, which leaves room for their odds. */
export function Suggestions({ offer, shown, answer, words, onPick }: Props) {
  const at = (index: number) => offer.suggestions[index] as Answer;
  const isChosen = (index: number) =>
    Object.entries(at(index)).every(
      ([name, value]) => JSON.stringify(value) === JSON.stringify(answer[name]),
    );
  const [selects, isSole] = [
    onlySelects(offer, words),
    offer.suggestions.length === 1 && !offer.fields?.length && !offer.doubts?.length,
  ];
  if (!shown.length) return null;
  if (offer.previews && shown.length > MOST_BUTTONS) {
    return (
      <select
        class="suggestions"
        aria-label={t("suggestions")}
        value={shown.find(isChosen) ?? ""}
        onChange={(event) => onPick(at(Number(event.currentTarget.value)))}
      >
        <option value="" disabled>
          {t("suggestions")}
        </option>
        {shown.map((index) => (
          <option key={index} value={index}>
            {suggestionLabel(offer, index, words)}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div
      class={
        offer.previews || shown.length > MOST_BUTTONS ? "options many suggestions" : "options suggestions"
      }
    >
      {shown.map((index) => (
        <button
          type="button"
          key={index}
          class={isSole ? "primary" : selects ? undefined : "sends"}
          aria-pressed={selects ? isChosen(index) : undefined}
          onClick={() => onPick(at(index))}
        >
          {suggestionLabel(offer, index, words)}
        </button>
      ))}
    </div>
  );
}
