import { Dice } from "../board/drawing/Dice";
import { SideMark } from "../board/sides";
import type { Words } from "../i18n/words";
import type { ChoiceField, ChoicesField, FacesField, Field } from "../protocol";
import { IconButton, Options, Stepper } from "../ui/controls";
import { fieldLabel } from "./answers";
import { t } from "./strings";
import "./offers.css";

const MOST_NUMBER_BUTTONS = 6;
const FEW_OPTIONS = 6;

interface Props<F extends Field = Field> {
  field: F;
  value: unknown;
  words: Words;
  /** Long lists fold away, which takes less room and one more tap. */
  compact?: boolean;
  /** A tap on an option is the whole answer. */
  sends?: boolean;
  /** Without a value it is unanswered, so even “none” and the least number must be chosen. */
  blank?: boolean;
  onChange: (value: unknown) => void;
}

const range = (least: number, most: number) =>
  Array.from({ length: most - least + 1 }, (_, step) => least + step);

/** The value of a choice once that option has been tapped. */
export function toggled(field: ChoiceField | ChoicesField, value: unknown, option: string): unknown {
  if (field.type === "choice") return field.optional && value === option ? undefined : option;
  const picked = (value ?? []) as string[];
  if (picked.includes(option)) return picked.filter((other) => other !== option);
  return [...picked, option].slice(-(field.most ?? Infinity));
}

function ChoiceInput(props: Props<ChoiceField | ChoicesField>) {
  const { field, value, words, compact, sends, blank, onChange } = props;
  const isLong = field.options.length > FEW_OPTIONS;
  const name = (option: string, index: number) => {
    const label = field.labels?.[index];
    return label ? words.say(label) : words.show(option);
  };
  if (compact && isLong && field.type === "choice") {
    return (
      <label class="field">
        {fieldLabel(field, words)}
        <select
          value={(value as string | undefined) ?? ""}
          onChange={(event) => onChange(event.currentTarget.value || undefined)}
        >
          <option value="">{t("choose")}</option>
          {field.options.map((option, index) => (
            <option key={option} value={option}>
              {name(option, index)}
            </option>
          ))}
        </select>
      </label>
    );
  }
  const picked = [value ?? []].flat() as string[];
  const show = (option: string, index: number) => {
    const side = words.view?.pieces[option]?.side ?? (option in (words.view?.scores ?? {}) ? option : null);
    return (
      <>
        {field.type === "choices" && picked.includes(option) && (
          <span class="rank">{picked.indexOf(option) + 1}</span>
        )}
        {side && <SideMark side={side} />}
        {name(option, index)}
      </>
    );
  };
  const buttons = (
    <Options
      label={fieldLabel(field, words)}
      options={field.options}
      picked={picked}
      class={isLong ? "options many" : undefined}
      show={show}
      sends={sends}
      onPick={(option) => onChange(toggled(field, value, option))}
    />
  );
  const none = blank && field.type === "choices" && !field.least && (
    <button type="button" class="none" aria-pressed={!!value && !picked.length} onClick={() => onChange([])}>
      {t("none")}
    </button>
  );
  if (!compact || !isLong || (blank && !none)) {
    return (
      <>
        {buttons}
        {none}
      </>
    );
  }
  // What the question itself names is the likeliest answer, and stays in reach.
  const named = Object.values(field.label?.args ?? {}).filter((value): value is string =>
    field.options.includes(value as string),
  );
  return (
    <div class="folded titled">
      <details>
        <summary>
          {fieldLabel(field, words)}{" "}
          <span class={blank && !value ? "tag" : "tag good"}>
            {picked.map((option) => name(option, field.options.indexOf(option))).join(", ") ||
              t(blank && !value ? "unanswered" : "none")}
          </span>
        </summary>
        {buttons}
      </details>
      <div class="options many likely">
        {named.map((option) => (
          <button
            type="button"
            key={option}
            aria-pressed={picked.includes(option)}
            onClick={() => onChange(toggled(field, value, option))}
          >
            {show(option, field.options.indexOf(option))}
          </button>
        ))}
        {none}
      </div>
    </div>
  );
}

function FacesInput({ field: { count, sides }, value, onChange }: Props<FacesField>) {
  const faces = (value ?? []) as number[];
  return (
    <fieldset class="faces">
      <legend>{t("throwDice", { n: count })}</legend>
      {count > 1 && (
        <div class="row" aria-live="polite">
          <span class="grow">{faces.length > 0 && <Dice faces={faces} sides={sides} />}</span>
          <b>{`${faces.length} / ${count}`}</b>
          <IconButton
            label={t("lastDie")}
            icon="undo"
            disabled={!faces.length}
            onClick={() => onChange(faces.slice(0, -1))}
          />
        </div>
      )}
      <div class={sides > 6 ? "keypad many" : "keypad"}>
        {range(1, sides).map((face) => (
          <button
            type="button"
            key={face}
            disabled={count > 1 && faces.length === count}
            onClick={() => onChange([...faces.slice(0, count - 1), face])}
          >
            {sides > 6 ? face : <Dice faces={[face]} sides={sides} />}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** Any field but those that are answered on the board or in an editor of their own. */
export function FieldInput(props: Props) {
  const { field, value, words, sends, blank, onChange } = props;
  const label = fieldLabel(field, words);
  switch (field.type) {
    case "yes-no":
      return (
        <Options
          label={label}
          options={[true, false]}
          picked={[value]}
          show={(yes) => words.show(yes as boolean)}
          onPick={onChange}
          sends={sends}
          class="options yes-no"
        />
      );
    case "number": {
      const { least, most, length } = field;
      if (!length && most - least < MOST_NUMBER_BUTTONS) {
        return (
          <Options
            label={label}
            options={range(least, most)}
            picked={[value]}
            show={String}
            onPick={onChange}
          />
        );
      }
      return (
        <Stepper
          label={length ? `${label} (${words.unitSign})` : label}
          value={((value ?? field.default) as number | undefined) ?? Math.max(least, 0)}
          blank={blank && value === undefined}
          least={least}
          most={most}
          scale={length ? words.unit : 1}
          onChange={onChange}
        />
      );
    }
    case "choice":
    case "choices":
      return <ChoiceInput {...props} field={field} />;
    case "faces":
      return <FacesInput {...props} field={field} />;
    case "words":
      return (
        <label class="field">
          {label}
          <input
            value={(value as string | undefined) ?? ""}
            maxLength={field.longest ?? 500}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </label>
      );
    default:
      return null;
  }
}
