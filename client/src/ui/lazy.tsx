import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { t } from "./strings";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  let asked = false;
  return (props: Props) => {
    if (!asked) {
      asked = true;
      load().then(
        (component) => (loaded.value = component),
        () => (loaded.value = "failed"),
      );
    }
    const Component = loaded.value;
    if (Component === null) return <Loading />;
    if (Component !== "failed") return <Component {...props} />;
    // Browsers remember a failed import until the page is loaded again.
    return (
      <p class="notice bad row" role="alert">
        {t("notLoaded")}
        <button type="button" onClick={() => location.reload()}>
          {t("retry")}
        </button>
      </p>
    );
  };
}

export function Loading() {
  return <p class="loading">{t("loading")}</p>;
}
