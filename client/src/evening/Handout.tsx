import { Frame } from "../app/Frame";
import { Anchor } from "../app/router";
import { baseGameName, common } from "../i18n/common";
import { language, strings } from "../i18n/strings";
import { Words } from "../i18n/words";
import type { Scalar, ScenarioDetail } from "../protocol";
import { fetchCatalogue, scenarioDetail, useLoaded, useScenario } from "../session/scenario";
import type { Session } from "../session/session";
import { Problem } from "../ui/controls";
import { Loading } from "../ui/lazy";
import "./evening.css";

const t = strings({
  print: ["Print", "Drucken"],
  back: ["Back", "Zurück"],
  settings: ["Settings in force", "Geltende Einstellungen"],
  changed: ["Bold: differs from the scenario as written.", "Fett: weicht vom Szenario ab."],
});

function Handout(props: {
  scenario: ScenarioDetail;
  words: Words;
  values: Record<string, Scalar>;
  back: string;
}) {
  const { scenario, words, values } = props;
  const clauses = Object.entries(words.catalogue.rules).filter(([id]) =>
    scenario.prefixes.includes(id.split(".")[0] ?? ""),
  );
  const settings = (scenario.settings[words.view?.mode ?? "table"] ?? []).map((setting) => ({
    ...setting,
    value: values[setting.id] ?? setting.default,
  }));
  return (
    <article class="handout">
      <div class="row no-print">
        <Anchor to={props.back} class="button">
          {t("back")}
        </Anchor>
        <button type="button" class="primary" onClick={() => print()}>
          {t("print")}
        </button>
      </div>
      <h1>{`${words.phrase(`scenario.${scenario.id}`)} · ${baseGameName(scenario.game)}`}</h1>
      <p>{words.phrase(`scenario.${scenario.id}.summary`)}</p>
      <div class="clauses">
        {clauses.map(([id, { title, text }]) => (
          <p key={id}>
            <b>{title}.</b> {text}
          </p>
        ))}
        <h2>{t("settings")}</h2>
        <ul>
          {settings.map(({ id, value, unit, default: usual }) => (
            <li key={id} class={value === usual ? undefined : "changed"}>
              {`${words.phrase(`setting.${id}`)}: ${words.setting(id, value, unit)}`}
            </li>
          ))}
        </ul>
        {settings.some((setting) => setting.value !== setting.default) && <p>{t("changed")}</p>}
      </div>
    </article>
  );
}

/** The scenario as written. */
export function HandoutPage({ scenario }: { scenario: string }) {
  const [loaded, problem] = useLoaded(
    () => Promise.all([scenarioDetail(scenario), fetchCatalogue(scenario)]),
    [scenario, language.value],
  );
  return (
    <Frame title={common("handout")}>
      <Problem>{problem}</Problem>
      {loaded && (
        <Handout scenario={loaded[0]} words={new Words(loaded[1])} values={{}} back={`/new/${scenario}`} />
      )}
    </Frame>
  );
}

/** The scenario as one game plays it. */
export function GameHandout({ session }: { session: Session }) {
  const { scenario: id, settings } = session.view.value;
  const scenario = useScenario(id);
  return (
    <Frame title={common("handout")}>
      {scenario ? (
        <Handout
          scenario={scenario}
          words={session.words.value}
          values={settings}
          back={`/g/${session.game}`}
        />
      ) : (
        <Loading />
      )}
    </Frame>
  );
}
