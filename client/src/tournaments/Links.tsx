import { Anchor } from "../app/router";
import { strings } from "../i18n/strings";
import { IconText } from "../ui/controls";
import { tournaments } from "./known";

const t = strings({ organise: ["Run a tournament", "Turnier ausrichten"] });

/** For the start page. */
export function TournamentLinks() {
  return (
    <div class="row wrap">
      {Object.entries(tournaments.value)
        .filter(([, { name, token, invite }]) => name && (token || invite))
        .reverse()
        .map(([id, { name }]) => (
          <Anchor key={id} to={`/t/${id}`} class="button">
            <IconText icon="score">{name}</IconText>
          </Anchor>
        ))}
      <Anchor to="/t" class="button">
        <IconText icon="plus">{t("organise")}</IconText>
      </Anchor>
    </div>
  );
}
