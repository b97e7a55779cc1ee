import type { Doubt } from "../protocol";
import type { Offer, Session } from "../session/session";
import { Icon } from "../ui/Icon";
import { suggestionLabel } from "./answers";
import { t } from "./strings";

const MOST_UNFOLDED = 3;

interface Props {
  session: Session;
  offer: Offer;
  onDone?: () => void;
}

/** An answer that Schiri's own state rules out, greyed out with the reason. A tap offers to insist on it. */
export function DoubtButton({
  session,
  offer,
  doubt,
  label,
  onDone,
}: Props & { doubt: Doubt; label: string }) {
  const why = session.words.value.say(doubt.why);
  const insist = async () =>
    (await session.insist(offer, doubt.answer, { rule: doubt.rule, why })) && onDone?.();
  return (
    <button type="button" class="barred doubted" data-doubt={doubt.rule} onClick={insist}>
      <Icon name="warn" />
      <span>
        <s>{label}</s> <span class="small">({session.words.value.title(doubt.rule)})</span>
      </span>
    </button>
  );
}

export function Doubts(props: Props) {
  const { session, offer } = props;
  const { doubts = [] } = offer;
  if (!doubts.length) return null;
  const labelOf = ({ answer, label }: Doubt) =>
    suggestionLabel(
      { ...offer, suggestions: [answer], labels: label ? [label] : [] },
      0,
      session.words.value,
    );
  const list = (
    <div class="options many">
      {doubts.map((doubt, index) => (
        <DoubtButton key={index} {...props} doubt={doubt} label={labelOf(doubt)} />
      ))}
    </div>
  );
  if (doubts.length <= MOST_UNFOLDED || !offer.suggestions.length) return list;
  return (
    <details>
      <summary class="small">{t("doubted", { n: doubts.length })}</summary>
      {list}
    </details>
  );
}
