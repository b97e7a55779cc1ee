import { useState } from "preact/hooks";
import { Cases } from "../disputes/Cases";
import { strings } from "../i18n/strings";
import { replayAt } from "../session/focus";
import type { Session } from "../session/session";
import "./guide.css";

const t = strings({
  about: [
    "Bots played this example, and one ruling was challenged. Every step can be replayed and questioned.",
    "Dieses Beispiel haben Bots gespielt, und eine Entscheidung wurde angefochten. Jeder Schritt lässt sich nachspielen und prüfen.",
  ],
  replay: ["Replay from the start", "Von vorn ansehen"],
  dispute: ["Open the dispute", "Zum Einspruch"],
});

/** The two things worth doing with the example game. */
export function Finished({ session }: { session: Session }) {
  const [reading, setReading] = useState(false);
  const opening = session.record.lines.find((line) => line.type === "turn-began" && line.round > 0);
  const [motion] = session.view.value.motions;
  return (
    <aside class="banner row wrap guide">
      <p>{t("about")}</p>
      <div class="options">
        <button type="button" onClick={() => (replayAt.value = opening?.seq ?? 1)}>
          {t("replay")}
        </button>
        <button type="button" onClick={() => setReading(true)}>
          {t("dispute")}
        </button>
      </div>
      {reading && <Cases session={session} motion={motion?.seq} onClose={() => setReading(false)} />}
    </aside>
  );
}
