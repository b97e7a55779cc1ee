import { useState } from "preact/hooks";
import { common } from "../i18n/common";
import type { Setting } from "../protocol";
import { dataField } from "../session/kinds";
import type { Offer, Session } from "../session/session";
import { Sheet } from "../ui/Sheet";
import { acceptable, HouseRules } from "./HouseRules";
import { t } from "./strings";

export function SettingsSheet(props: {
  session: Session;
  offer: Offer;
  known: Setting[];
  onClose: () => void;
}) {
  const { session, offer, known, onClose } = props;
  const { scenario, settings } = session.view.value;
  const [opening] = useState(settings);
  const [values, setValues] = useState(settings);
  // Only what was changed here is sent, so that it does not undo what someone else changed meanwhile.
  const changes = Object.entries(acceptable(known, values)).filter(([id, value]) => value !== opening[id]);
  const apply = async () => {
    if (await session.act(offer, { [dataField(offer)?.name ?? ""]: Object.fromEntries(changes) })) onClose();
  };
  return (
    <Sheet title={common("houseRules")} onClose={onClose}>
      <HouseRules
        scenario={scenario}
        known={known}
        words={session.words.value}
        values={values}
        onChange={setValues}
      />
      <button type="button" class="primary confirm" disabled={!changes.length} onClick={apply}>
        {t("apply")}
      </button>
    </Sheet>
  );
}
