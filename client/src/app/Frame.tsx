import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { language } from "../i18n/strings";
import { Anchor } from "./router";
import "./app.css";

const ICON = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title === "Schiri" ? title : `${title} · Schiri`;
  }, [title]);
}

export function LanguageSwitch({ class: look }: { class?: string }) {
  const other = language.value === "de" ? "en" : "de";
  return (
    <button type="button" class={look} lang={other} onClick={() => (language.value = other)}>
      {other === "de" ? "Deutsch" : "English"}
    </button>
  );
}

/** Any page but a running game. */
export function Frame(props: { title: string; tools?: ComponentChildren; children: ComponentChildren }) {
  useTitle(props.title);
  return (
    <>
      <header class="bar">
        <Anchor to="/" class="brand">
          <img src={ICON} alt="" width="36" height="36" />
          Schiri
        </Anchor>
        <span class="grow" />
        <LanguageSwitch />
        {props.tools}
      </header>
      <main class="page">{props.children}</main>
    </>
  );
}
