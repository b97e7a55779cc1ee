import { useState } from "preact/hooks";
import { compass, DEGREE, FULL_TURN } from "../board/geometry";
import { kept } from "../device/storage";
import { CM, INCH, type Words } from "../i18n/words";
import type { Layout, ScenarioDetail, Terrain } from "../protocol";
import { IconButton, Stepper, Toggle } from "../ui/controls";
import { type Draft, SMALLEST } from "./draft";
import { t } from "./strings";

const LARGEST = 500 * CM;
const SMALLEST_TABLE = 50 * CM;

const savedLayouts = kept<{ game: string; name: string; layout: Layout }[]>("layouts", []);

interface Props {
  draft: Draft;
  words: Words;
  scenario: ScenarioDetail;
}

const measure = (words: Words, label: Parameters<typeof t>[0]) => ({
  label: t(label, { unit: words.unit === INCH ? "″" : "cm" }),
  scale: words.unit,
  most: LARGEST,
});

/** The scenario's own piece of a kind says how high such terrain is, and what else holds for it. */
const modelOf = (scenario: ScenarioDetail, kind: string) =>
  scenario.layout.terrain?.find((each) => each.kind === kind);

function Kinds({ scenario, words }: Omit<Props, "draft">) {
  return scenario.terrain_kinds.map((kind) => (
    <option key={kind} value={kind}>
      {words.word(kind)}
    </option>
  ));
}

export function PiecePanel({ draft, words, scenario, piece }: Props & { piece: Terrain }) {
  const [x, y, facing] = piece.pose;
  function changeKind(kind: string) {
    const model = modelOf(scenario, kind);
    draft.change({ kind, label: "", height: model?.height, traits: model?.traits });
  }
  return (
    <>
      <div class="row">
        <select
          class="grow"
          aria-label={t("kind")}
          value={piece.kind}
          onChange={(event) => changeKind(event.currentTarget.value)}
        >
          <Kinds scenario={scenario} words={words} />
        </select>
        <button type="button" onClick={() => (draft.chosen.value = undefined)}>
          {t("done")}
        </button>
      </div>
      {words.has(`terrain.${piece.kind}`) && (
        <p class="small muted">{words.phrase(`terrain.${piece.kind}`)}</p>
      )}
      <div class="options">
        <button type="button" onClick={() => draft.add(piece.kind, piece)}>
          {t("copy")}
        </button>
        <button type="button" class="danger" onClick={() => draft.remove()}>
          {t("remove")}
        </button>
      </div>
      <Stepper
        {...measure(words, "width")}
        least={SMALLEST}
        value={piece.width}
        onChange={(width) => draft.change({ width })}
      />
      <Stepper
        {...measure(words, "depth")}
        least={SMALLEST}
        value={piece.depth}
        onChange={(depth) => draft.change({ depth })}
      />
      <Stepper
        {...measure(words, "height")}
        least={0}
        value={piece.height ?? 0}
        onChange={(height) => draft.change({ height })}
      />
      <Stepper
        label={t("turn")}
        scale={DEGREE}
        least={-FULL_TURN}
        most={FULL_TURN}
        value={facing}
        onChange={(to) => draft.change({ pose: [x, y, compass(to)] })}
      />
      <Toggle label={t("oval")} on={!!piece.oval} onChange={(oval) => draft.change({ oval })} />
      <label class="field">
        {t("name")}
        <input
          maxLength={40}
          value={piece.name ?? ""}
          onChange={(event) => draft.change({ name: event.currentTarget.value.trim() })}
        />
      </label>
    </>
  );
}

function Saved({ draft, scenario: { game } }: Omit<Props, "words">) {
  const [name, setName] = useState("");
  const without = (gone: string) =>
    savedLayouts.value.filter((each) => each.game !== game || each.name !== gone);
  function save() {
    savedLayouts.value = [...without(name.trim()), { game, name: name.trim(), layout: draft.layout.value }];
    setName("");
  }
  return (
    <>
      <h3>{t("saved")}</h3>
      {savedLayouts.value
        .filter((each) => each.game === game)
        .map((each) => (
          <div class="row" key={each.name}>
            <button type="button" class="grow" onClick={() => draft.set(each.layout)}>
              {each.name}
            </button>
            <IconButton
              label={t("forget", { name: each.name })}
              icon="close"
              onClick={() => (savedLayouts.value = without(each.name))}
            />
          </div>
        ))}
      <div class="row">
        <input
          class="grow"
          maxLength={60}
          aria-label={t("saveAs")}
          placeholder={t("saveAs")}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="button" disabled={!name.trim()} onClick={save}>
          {t("save")}
        </button>
      </div>
    </>
  );
}

export function TablePanel({ draft, words, scenario, onRandom }: Props & { onRandom: () => void }) {
  const { width, depth } = draft.layout.value;
  return (
    <>
      <p class="small muted">{t("help")}</p>
      <select
        aria-label={t("add")}
        value=""
        onChange={({ currentTarget: { value } }) => draft.add(value, modelOf(scenario, value))}
      >
        <option value="" disabled>
          {t("add")}
        </option>
        <Kinds scenario={scenario} words={words} />
      </select>
      <div class="options">
        <button type="button" onClick={onRandom}>
          {t("random")}
        </button>
        <button type="button" onClick={() => draft.set(scenario.layout)}>
          {t("standard")}
        </button>
      </div>
      <Stepper
        {...measure(words, "tableWidth")}
        least={SMALLEST_TABLE}
        value={width}
        onChange={(to) => draft.resize(to, depth)}
      />
      <Stepper
        {...measure(words, "tableDepth")}
        least={SMALLEST_TABLE}
        value={depth}
        onChange={(to) => draft.resize(width, to)}
      />
      <Saved draft={draft} scenario={scenario} />
    </>
  );
}
