import { SideMark, sideClass } from "../board/sides";
import { language, strings } from "../i18n/strings";
import type { Words } from "../i18n/words";
import type { Line } from "../session/record";
import type { Session } from "../session/session";
import { Sheet } from "../ui/Sheet";
import "./proof.css";

/** In standard errors: fair dice stay within this in 19 games of 20. */
const USUAL = 1.96;
const FEW = 30;

const t = strings({
  title: ["Dice", "Würfel"],
  none: ["No die has been rolled yet.", "Noch ist kein Würfel gefallen."],
  nobody: ["For no player", "Für keinen Spieler"],
  sample: ["{n} D{sides}", "{n} W{sides}"],
  mean: [
    "Average {mean}, expected {expected}. In 19 games of 20, so many fair dice average {low} to {high}.",
    "Im Schnitt {mean}, erwartet {expected}. In 19 von 20 Spielen liegen so viele faire Würfel zwischen {low} und {high}.",
  ],
  few: ["too few to tell", "zu wenige für ein Urteil"],
  usual: ["as expected", "wie erwartet"],
  high: ["unusually high", "ungewöhnlich hoch"],
  low: ["unusually low", "ungewöhnlich niedrig"],
  each: [
    "The line marks the {count} expected of each face.",
    "Die Linie zeigt die erwarteten {count} je Augenzahl.",
  ],
  face: ["{face}: {count} times", "{face}: {count}-mal"],
  how: [
    "Every die of the record counts once, undone ones too. This device checks each of the server's rolls against what the server committed to beforehand. Whoever runs the server can read its secret, though.",
    "Jeder Würfel im Protokoll zählt einmal, auch zurückgenommene. Dieses Gerät prüft jeden Wurf des Servers gegen das, worauf er sich vorher festgelegt hat. Wer den Server betreibt, kann dessen Geheimnis allerdings lesen.",
  ],
});

interface Tally {
  side: string;
  /** How often each face fell, from 1. */
  counts: number[];
}

function tallies(lines: readonly Line[]): Tally[] {
  const found = new Map<string, Tally>();
  for (const line of lines) {
    if (line.type !== "rolled") continue;
    const side = line.side ?? "";
    const key = `${side || "~"}${String(line.sides).padStart(3, "0")}`;
    for (const face of line.faces.slice(line.kept)) {
      const tally = found.get(key) ?? { side, counts: Array(line.sides).fill(0) };
      tally.counts[face - 1] = (tally.counts[face - 1] ?? 0) + 1;
      found.set(key, tally);
    }
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tally]) => tally);
}

function Sample({ side, counts, words }: Tally & { words: Words }) {
  const figure = (value: number) => value.toLocaleString(language.value, { maximumFractionDigits: 2 });
  const sides = counts.length;
  const n = counts.reduce((sum, count) => sum + count);
  const mean = counts.reduce((sum, count, index) => sum + count * (index + 1), 0) / n;
  const expected = (sides + 1) / 2;
  const margin = USUAL * Math.sqrt((sides * sides - 1) / 12 / n);
  const verdict =
    n < FEW ? "few" : Math.abs(mean - expected) <= margin ? "usual" : mean > expected ? "high" : "low";
  const range = {
    low: figure(Math.max(1, expected - margin)),
    high: figure(Math.min(sides, expected + margin)),
  };
  const [column, scale] = [300 / sides, 56 / Math.max(...counts)];
  return (
    <section class="card stack tight" data-side={side}>
      <h3 class="row wrap">
        {side && <SideMark side={side} />} {side ? words.side(side) : t("nobody")} ·{" "}
        {t("sample", { n, sides })}
        <span class="tag">{t(verdict)}</span>
      </h3>
      <svg
        class={`histogram ${sideClass(side || null)}`}
        viewBox="0 0 300 86"
        role="img"
        aria-label={counts.map((count, index) => t("face", { face: index + 1, count })).join(", ")}
      >
        {counts.map((count, index) => (
          <g key={index} transform={`translate(${(index + 0.5) * column} 70)`}>
            <rect x={-column * 0.35} y={-count * scale} width={column * 0.7} height={count * scale} />
            <text y={-count * scale - 3}>{count}</text>
            <text y="13" font-weight="700">
              {index + 1}
            </text>
          </g>
        ))}
        <path d={`M0 ${70 - (n / sides) * scale}h300`} />
      </svg>
      <p class="small">
        {t("mean", { mean: figure(mean), expected: figure(expected), ...range })}{" "}
        {t("each", { count: figure(n / sides) })}
      </p>
    </section>
  );
}

export function DicePage({ session, onClose }: { session: Session; onClose: () => void }) {
  const { record, words } = session;
  const samples = tallies(record.lines.slice(0, record.seq.value));
  return (
    <Sheet title={t("title")} onClose={onClose}>
      {samples.map((tally) => (
        <Sample key={tally.side + tally.counts.length} {...tally} words={words.value} />
      ))}
      <p class="small muted">{t(samples.length ? "how" : "none")}</p>
    </Sheet>
  );
}
