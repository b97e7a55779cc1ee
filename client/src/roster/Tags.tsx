import type { Words } from "../i18n/words";
import type { Piece, View } from "../protocol";
import { t } from "./strings";
import "./roster.css";

/** What there is to say about a piece just now, in short. */
export function Tags({ piece, view, words }: { piece: Piece; view: View; words: Words }) {
  const carried = Object.values(view.pieces).filter(({ carrier }) => carrier === piece.id);
  const claimant = view.claims[piece.id];
  const tags = piece.removed
    ? [words.word(piece.removed)]
    : [
        piece.wounds && words.wounds(piece.wounds),
        ...words.conditions(piece),
        piece.carrier && t("carriedBy", { what: words.name(piece.carrier) ?? "" }),
        piece.engaged?.length && t("engaged", { what: words.show(piece.engaged) }),
        claimant && words.seat(claimant),
      ];
  return (
    <span class="tags">
      {carried.map(({ id }) => (
        <span key={id} class="tag gold">
          {t("carries", { what: words.name(id) ?? "" })}
        </span>
      ))}
      {tags.filter(Boolean).map((tag) => (
        <span key={tag} class="tag">
          {tag}
        </span>
      ))}
    </span>
  );
}

export function strength({ models = 1, profile }: Piece): string {
  const full = Math.max(models, profile.models ?? 1);
  return full > 1 ? `${models}/${full}` : "";
}
