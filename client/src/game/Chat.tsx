import { CHAT } from "../session/kinds";
import type { Session } from "../session/session";
import { draftOf, useDraft } from "../ui/drafts";
import { t } from "./strings";

export function Chat({ session }: { session: Session }) {
  const key = `chat.${session.game}`;
  const [text, setText] = useDraft(key, "");
  const offer = session.offer(CHAT);
  const [field] = offer?.fields ?? [];
  if (!offer || field?.type !== "words") return null;
  const send = async (event: Event) => {
    event.preventDefault();
    const isSent = text.trim() && (await session.act(offer, { [field.name]: text.trim() }));
    if (isSent && draftOf(key) === text) setText();
  };
  return (
    <form class="with-button" onSubmit={send}>
      <input
        aria-label={t("message")}
        placeholder={t("message")}
        value={text}
        maxLength={field.longest ?? 500}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">{t("send")}</button>
    </form>
  );
}
