import { SideMark } from "../board/sides";
import { strings } from "../i18n/strings";
import type { Words } from "../i18n/words";
import type { View } from "../protocol";

const t = strings({
  amended: ["Amended after the game", "Nachträglich geändert"],
  place: ["Place {n}", "Rang {n}"],
});

export const Amended = () => <span class="tag gold">{t("amended")}</span>;

/** After two who share the first place comes the third. */
export function Place({ side, places = [] }: { side: string; places?: string[][] }) {
  const index = places.findIndex((sides) => sides.includes(side));
  return index < 0 ? null : (
    <span class="tag place">{t("place", { n: places.slice(0, index).flat().length + 1 })}</span>
  );
}

/** Who came where, and whether a verdict has touched that. */
export function Places({ view: { result }, words }: { view: View; words: Words }) {
  return (
    <ul class="stack tight places">
      {!!result?.amendments?.length && (
        <li>
          <Amended />
        </li>
      )}
      {result?.places?.flat().map((side) => (
        <li key={side} class="row">
          <Place side={side} places={result.places} /> <SideMark side={side} /> {words.side(side)}
        </li>
      ))}
    </ul>
  );
}
