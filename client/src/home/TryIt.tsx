import { playerName } from "../device/games";
import { strings } from "../i18n/strings";
import type { ScenarioSummary } from "../protocol";
import { IconText, Problem } from "../ui/controls";
import { useTask } from "../ui/task";
import { openGame } from "./open";

const t = strings({
  tryIt: ["Try it now, against bots", "Gegen Bots ausprobieren"],
  guest: ["Guest", "Gast"],
});

export function TryIt({ scenarios: [first] }: { scenarios: ScenarioSummary[] }) {
  const task = useTask();
  if (!first) return null;
  const [players] = first.players;
  const start = () => openGame({ scenario: first.id, players }, playerName.value || t("guest"), players - 1);
  return (
    <div class="row wrap">
      <button type="button" disabled={task.busy} onClick={() => task.run(start)}>
        <IconText icon="play">{t("tryIt")}</IconText>
      </button>
      <Problem>{task.problem}</Problem>
    </div>
  );
}
