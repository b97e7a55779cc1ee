import { common } from "../i18n/common";
import type { Setting } from "../protocol";
import { dataField } from "../session/kinds";
import type { Offer, Session } from "../session/session";
import { useDraft } from "../ui/drafts";
import { Sheet } from "../ui/Sheet";
import { acceptable, HouseRules, type Settings } from "./HouseRules";
import { t } from "./strings";

export function SettingsSheet(props: {
  session: Session;
  offer: Offer;
  known: Setting[];
  onClose: () => void;
}) {
  const { session, offer, known, onClose } = props;
  const { scenario, settings } = session.view.value;
  // Only what was changed here is kept and sent, so that it does not undo what someone else changed meanwhile.
  const [draft, setDraft] = useDraft<Settings>(`settings.${session.game}`, {});
  const values = { ...settings, ...draft };
  const differing = (some: Settings) =>
    Object.fromEntries(Object.entries(some).filter(([id, value]) => value !== settings[id]));
  const changes = differing(acceptable(known, draft));
  const apply = async () => {
    if (!(await session.act(offer, { [dataField(offer)?.name ?? ""]: changes }))) return;
    setDraft();
    onClose();
  };
  return (
    <Sheet title={common("houseRules")} onClose={onClose}>
      <HouseRules
        scenario={scenario}
        known={known}
        words={session.words.value}
        values={values}
        onChange={(next) => setDraft(differing(next))}
      />
      <button type="button" class="primary confirm" disabled={!Object.keys(changes).length} onClick={apply}>
        {t("apply")}
      </button>
    </Sheet>
  );
}
