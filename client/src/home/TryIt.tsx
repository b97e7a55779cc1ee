import { go } from "../app/router";
import { noteGame, playerName } from "../device/games";
import { strings } from "../i18n/strings";
import type { Example } from "../protocol";
import { fetchJson } from "../session/http";
import { IconText, Problem } from "../ui/controls";
import { useTask } from "../ui/task";
import { ServerKey } from "./ServerKey";

const t = strings({
  practice: ["Try it now, against bots", "Gegen Bots ausprobieren"],
  finished: ["Replay a game with a dispute", "Partie mit Einspruch ansehen"],
  guest: ["Guest", "Gast"],
});

export function TryIt() {
  const task = useTask();
  const open = (guide: "practice" | "finished", body: object) =>
    task.run(async () => {
      const { game, token } = await fetchJson<Example>(`/api/examples/${guide}`, { body });
      noteGame(game, { tokens: [token], guide, tip: 0 });
      go(`/g/${game}`);
    });
  return (
    <div class="stack tight" aria-busy={task.busy}>
      <div class="options">
        <button
          type="button"
          disabled={task.busy}
          onClick={() => open("practice", { name: playerName.value.trim() || t("guest") })}
        >
          <IconText icon="die">{t("practice")}</IconText>
        </button>
        <button type="button" disabled={task.busy} onClick={() => open("finished", {})}>
          <IconText icon="play">{t("finished")}</IconText>
        </button>
      </div>
      {task.problem && <ServerKey />}
      <Problem>{task.problem}</Problem>
    </div>
  );
}
