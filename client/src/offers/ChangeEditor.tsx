import { useEffect, useState } from "preact/hooks";
import { selected } from "../board/focus";
import { Picture } from "../board/Picture";
import { strings } from "../i18n/strings";
import type { Change, Pose } from "../protocol";
import { scenarioOf, useScenario } from "../session/scenario";
import type { Session } from "../session/session";
import { Options, Stepper, Toggle } from "../ui/controls";

const DEGREE = 100;
const MOST_POINTS = 9999;

const t = strings({
  what: ["What changes?", "Was ändert sich?"],
  casualties: ["Losses", "Verluste"],
  condition: ["Condition", "Zustand"],
  position: ["Position", "Position"],
  points: ["Points", "Punkte"],
  roll: ["Next roll", "Nächster Wurf"],
  piece: ["Unit", "Einheit"],
  side: ["For whom?", "Für wen?"],
  models: ["Models lost (below 0: brought back)", "Verlorene Modelle (unter 0: zurückgeholt)"],
  wounds: ["Wounds (below 0: healed)", "Wunden (unter 0: geheilt)"],
  flip: ["Give or take away", "Geben oder entfernen"],
  remove: ["no longer: {name}", "nicht mehr: {name}"],
  x: ["From the left edge", "Von der linken Kante"],
  y: ["From the lower edge", "Von der unteren Kante"],
  facing: ["Facing, in degrees", "Ausrichtung in Grad"],
  modifier: ["Modifier", "Modifikator"],
  reroll: ["May be rolled again", "Darf wiederholt werden"],
});

/** Reports the change, or undefined while it would change nothing. */
export function ChangeEditor(props: {
  session: Session;
  value?: Change;
  onChange: (change?: Change) => void;
}) {
  const { session, onChange } = props;
  const view = session.view.value;
  const words = session.words.value;
  const conditions = useScenario(scenarioOf(view))?.conditions ?? [];
  const pieces = Object.values(view.pieces);
  const [form, setForm] = useState(() => ({
    kind: "casualties" as Change["kind"],
    piece:
      (
        view.pieces[selected.peek() ?? ""] ??
        pieces.find(({ side }) => side === session.side.value) ??
        pieces[0]
      )?.id ?? "",
    side: session.side.value ?? "A",
    models: 0,
    wounds: 0,
    condition: "",
    pose: undefined as Pose | undefined,
    points: 0,
    modifier: 0,
    reroll: false,
    ...props.value,
  }));
  const set = (changes: Partial<typeof form>) => setForm({ ...form, ...changes });
  const { kind, piece, side, models, wounds, condition, pose, points, modifier, reroll } = form;
  const unit = view.pieces[piece];
  const has = (name: string) => name in (unit?.conditions ?? {});
  const changes: Record<Change["kind"], Change | false> = {
    casualties: !!(models || wounds) && { kind: "casualties", piece, models, wounds },
    condition: !!condition && { kind: "condition", piece, condition, present: !has(condition) },
    position: !!pose && { kind: "position", piece, pose },
    points: !!points && { kind: "points", side, points },
    roll: (!!modifier || reroll) && { kind: "roll", side, modifier, reroll },
  };
  useEffect(() => onChange(changes[kind] || undefined), [form]);

  const kinds = (Object.keys(changes) as Change["kind"][]).filter(
    (one) => one !== "position" || view.mode === "screen",
  );
  const number = (name: "models" | "wounds" | "points" | "modifier", most: number) => (
    <Stepper
      label={t(name)}
      value={form[name]}
      least={-most}
      most={most}
      onChange={(value) => set({ [name]: value })}
    />
  );
  const place = pose ?? unit?.pose ?? [view.width >> 1, view.depth >> 1, 0];
  const axis = (index: number, label: string, most: number, scale: number) => (
    <Stepper
      label={label}
      value={place[index] ?? 0}
      least={0}
      most={most}
      scale={scale}
      onChange={(value) => set({ pose: place.map((old, at) => (at === index ? value : old)) as Pose })}
    />
  );
  return (
    <>
      <Options
        label={t("what")}
        options={kinds}
        picked={[kind]}
        show={(one) => t(one)}
        onPick={(one) => set({ kind: one })}
      />
      {kind === "points" || kind === "roll" ? (
        <Options
          label={t("side")}
          options={Object.keys(view.scores)}
          picked={[side]}
          show={(one) => words.side(one)}
          onPick={(one) => set({ side: one })}
        />
      ) : (
        <label class="field">
          {t("piece")}
          <select
            value={piece}
            onChange={(event) => set({ piece: event.currentTarget.value, pose: undefined })}
          >
            {pieces.map(({ id }) => (
              <option key={id} value={id}>
                {words.show(id)}
              </option>
            ))}
          </select>
        </label>
      )}
      {kind === "casualties" && number("models", unit?.profile.models ?? 1)}
      {kind === "casualties" && number("wounds", 10)}
      {kind === "condition" && (
        <Options
          label={t("flip")}
          options={conditions}
          picked={[condition]}
          show={(name) => (has(name) ? t("remove", { name: words.condition(name) }) : words.condition(name))}
          onPick={(name) => set({ condition: name })}
        />
      )}
      {kind === "position" && unit && (
        <>
          <Picture
            view={{ ...view, pieces: { ...view.pieces, [piece]: { ...unit, pose: place, stands: [] } } }}
            words={words}
            highlight={[piece]}
          />
          {axis(0, t("x"), view.width, words.unit)}
          {axis(1, t("y"), view.depth, words.unit)}
          {axis(2, t("facing"), 359 * DEGREE, DEGREE)}
        </>
      )}
      {kind === "points" && number("points", MOST_POINTS)}
      {kind === "roll" && number("modifier", 12)}
      {kind === "roll" && <Toggle label={t("reroll")} on={reroll} onChange={(on) => set({ reroll: on })} />}
    </>
  );
}
