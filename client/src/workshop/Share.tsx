import { go } from "../app/router";
import { download } from "../device/files";
import { randomId } from "../device/random";
import { ServerKey } from "../home/ServerKey";
import type { Uploaded } from "../protocol";
import { fetchJson, request } from "../session/http";
import { forgetScenarios } from "../session/scenario";
import { IconText, Problem } from "../ui/controls";
import { useTask } from "../ui/task";
import { toast } from "../ui/toast";
import { authorTokens, type Draft, drafts, noteDraft } from "./drafts";
import { t } from "./strings";

/** `file` is missing while the latest change is being checked. */
export function Share(props: { name: string; draft: Draft; file?: string; isSound: boolean }) {
  const { name, draft, file, isSound } = props;
  const task = useTask();
  const ownToken = draft.saved ? authorTokens.value[draft.saved] : undefined;
  const content = () => new Blob([file ?? ""], { type: "application/toml" });
  async function save(): Promise<string> {
    const token = ownToken ?? randomId();
    const { id } = await fetchJson<Uploaded>("/api/scenarios", { body: content(), token });
    // An id that has a token already held this very file, and stays with that token.
    authorTokens.value = { [id]: token, ...authorTokens.peek() };
    const design = drafts.peek()[name]?.design ?? draft.design;
    noteDraft(name, { saved: id, design: design.id === id ? design : { ...design, id } });
    forgetScenarios();
    return id;
  }
  async function withdraw() {
    await request(`/api/scenarios/${draft.saved}`, { method: "DELETE", token: ownToken });
    toast(t("withdrawn"));
  }
  const disabled = !isSound || task.busy;
  return (
    <section class="card stack">
      <h2>{t("share")}</h2>
      <p class="small muted">{t("saveHelp")}</p>
      <ServerKey />
      <button
        type="button"
        class="primary big"
        disabled={disabled}
        onClick={() => task.run(async () => go(`/new/${await save()}`))}
      >
        <IconText icon="play">{t("play")}</IconText>
      </button>
      <div class="options">
        <button
          type="button"
          disabled={disabled}
          onClick={() => task.run(async () => toast(t("saved", { id: await save() })))}
        >
          {t("save")}
        </button>
        <button
          type="button"
          disabled={!file}
          onClick={() => download(`${draft.design.id || "scenario"}.toml`, content())}
        >
          <IconText icon="save">{t("download")}</IconText>
        </button>
        {ownToken && (
          <button type="button" class="danger" onClick={() => task.run(withdraw)}>
            {t("withdraw")}
          </button>
        )}
      </div>
      <Problem>{task.problem}</Problem>
      <details>
        <summary>{t("file")}</summary>
        <pre class="small">{file}</pre>
      </details>
    </section>
  );
}
