import { useState } from "preact/hooks";
import { CHAT } from "../session/kinds";
import type { Session } from "../session/session";
import { t } from "./strings";

export function Chat({ session }: { session: Session }) {
  const [text, setText] = useState("");
  const offer = session.offer(CHAT);
  const [field] = offer?.fields ?? [];
  if (!offer || field?.type !== "words") return null;
  const send = async (event: Event) => {
    event.preventDefault();
    if (text.trim() && (await session.act(offer, { [field.name]: text.trim() })))
      setText((typed) => (typed === text ? "" : typed));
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
