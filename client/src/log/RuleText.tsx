import { strings } from "../i18n/strings";
import type { Words } from "../i18n/words";

const t = strings({ reading: ["How Schiri reads it:", "So legt Schiri das aus:"] });

export function RuleText({ rule, words }: { rule: string; words: Words }) {
  const text = words.rule(rule);
  return (
    <>
      <p>{text?.text}</p>
      {text?.reading && (
        <p class="small muted">
          <b>{t("reading")}</b> {text.reading}
        </p>
      )}
    </>
  );
}
