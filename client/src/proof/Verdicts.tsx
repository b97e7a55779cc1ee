import { useState } from "preact/hooks";
import { strings } from "../i18n/strings";
import type { Rolled } from "../protocol";
import type { Session } from "../session/session";
import { watchOf } from "./watch";
import "./proof.css";

const t = strings({
  alarm: ["This record cannot be trusted.", "Diesem Protokoll ist nicht zu trauen."],
  different: [
    "The server now shows a different past than this device saw up to line {seq}.",
    "Der Server zeigt jetzt eine andere Vergangenheit, als dieses Gerät bis Zeile {seq} gesehen hat.",
  ],
  shorter: [
    "This device has seen {seq} lines of this game. The server now shows fewer.",
    "Dieses Gerät hat {seq} Zeilen dieses Spiels gesehen. Der Server zeigt jetzt weniger.",
  ],
  chain: [
    "Line {seq} does not follow from the past that this device has seen.",
    "Zeile {seq} passt nicht zu der Vergangenheit, die dieses Gerät gesehen hat.",
  ],
  dice: [
    "The dice in line {seq} are not those that the server had committed to.",
    "Die Würfel in Zeile {seq} sind nicht die, auf die sich der Server festgelegt hatte.",
  ],
  seal: [
    "The secret revealed in line {seq} is not the one that was sealed.",
    "Das in Zeile {seq} aufgedeckte Geheimnis ist nicht das versiegelte.",
  ],
  more: ["What now?", "Was nun?"],
  advice: [
    "Ask whoever runs the server: a restored backup looks like this too. This is the last sound line that this device saw:",
    "Frag nach, wer den Server betreibt: Auch eine zurückgespielte Sicherung sieht so aus. Das ist die letzte stimmige Zeile, die dieses Gerät gesehen hat:",
  ],
  accept: ["Accept the server's version", "Fassung des Servers übernehmen"],
  checked: ["checked on this device", "auf diesem Gerät geprüft"],
  failed: ["fails this device's check", "besteht die Prüfung nicht"],
  byHand: ["thrown by hand, so not checkable", "von Hand gewürfelt, daher nicht prüfbar"],
});

export function Warning({ session }: { session: Session }) {
  const watch = watchOf(session);
  const [open, setOpen] = useState(false);
  const suspicion = watch.suspicion.value;
  if (!suspicion) return null;
  return (
    <div class="notice bad alarm stack tight" role="alert">
      <p>
        <b>{t("alarm")}</b> {t(suspicion.kind, { seq: suspicion.seq })}
      </p>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        {t("more")}
      </button>
      {open && (
        <>
          <p>
            {t("advice")} <code>{watch.known ? `${watch.known.seq}: ${watch.known.hash}` : "–"}</code>
          </p>
          <button type="button" class="danger" onClick={() => watch.acceptThisPast()}>
            {t("accept")}
          </button>
        </>
      )}
    </div>
  );
}

export function DiceCheck({ session, seq, roll }: { session: Session; seq: number; roll: Rolled }) {
  const watch = watchOf(session);
  if (watch.checked.value < seq) return null;
  if (watch.checker.badRolls.has(seq)) return <span class="tag bad">{t("failed")}</span>;
  return roll.link || roll.kept ? (
    <span class="tag good">✓ {t("checked")}</span>
  ) : (
    <span class="tag">{t("byHand")}</span>
  );
}
