import { strings } from "../i18n/strings";
import type { Session } from "../session/session";
import { watchOf } from "./watch";
import { fingerprint, resultLine } from "./words";
import "./proof.css";

const t = strings({
  title: ["Fingerprint", "Fingerabdruck"],
  compare: [
    "This device has checked chain and dice. Read the words aloud: if they match, you all saw the same game.",
    "Dieses Gerät hat Kette und Würfel geprüft. Lest die Wörter vor: Stimmen sie überein, habt ihr dasselbe Spiel gesehen.",
  ],
  head: ["To check the record file", "Zum Prüfen der Protokolldatei"],
});

export function Fingerprint({ session }: { session: Session }) {
  const watch = watchOf(session);
  const { hashes } = watch.checker;
  const seq = resultLine(session.record.lines);
  const hash = watch.checked.value >= seq && hashes[seq - 1];
  if (!hash || watch.suspicion.value) return null;
  return (
    <section class="stack tight">
      <h3>{t("title")}</h3>
      <p class="fingerprint">{fingerprint(hash).join(" ")}</p>
      <p class="small muted">{t("compare")}</p>
      <details class="small">
        <summary>{t("head")}</summary>
        <code>schiri verify --head {hashes.at(-1)} …</code>
      </details>
    </section>
  );
}
