import { useEffect, useState } from "preact/hooks";
import { language } from "../../i18n/strings";
import type { Glossary, Profile, SpecialRule } from "../../protocol";
import "../armies.css";
import { glossaryOf } from "../server";
import { t } from "../strings";
import { inWords } from "./meanings";
import { rulesOf, titleOf } from "./rules";

/** Rules with their texts and their meanings. A page without a server shows the texts alone. */
export function RuleCards(props: { game?: string; rules?: SpecialRule[]; of?: Profile; open?: boolean }) {
  const rules = props.of ? rulesOf(props.of) : (props.rules ?? []);
  const [glossary, setGlossary] = useState<Glossary>();
  const wanted = location.protocol !== "file:" && rules.some((rule) => rule.meanings?.length) && props.game;
  useEffect(() => {
    if (wanted) glossaryOf(wanted).then(setGlossary, () => setGlossary(undefined));
  }, [wanted, language.value]);
  return (
    <ul class="stack tight small armies-cited">
      {rules.map((rule, index) => {
        const meanings = glossary ? (rule.meanings ?? []).map((one) => inWords(one, glossary)) : [];
        const head = (
          <span>
            <b>{titleOf(rule)}</b> · {rule.meanings?.length ? meanings.join("; ") : t("left")}
          </span>
        );
        return (
          <li key={index}>
            {rule.text ? (
              <details open={props.open}>
                <summary>{head}</summary>
                <p class="armies-text">{rule.text}</p>
              </details>
            ) : (
              head
            )}
          </li>
        );
      })}
    </ul>
  );
}
