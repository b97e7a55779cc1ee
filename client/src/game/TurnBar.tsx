import { SideMark } from "../board/sides";
import { offerTitle, suggestionLabel } from "../offers/answers";
import { PAUSE, TAKE_BACK } from "../session/kinds";
import type { Session } from "../session/session";
import { IconButton } from "../ui/controls";
import { lazy } from "../ui/lazy";
import { awaitedNames, isAwaited, whereWeAre } from "./awaited";
import type { Device } from "./device";
import { menuOpen } from "./panels";
import { t } from "./strings";

function headline(session: Session, shared: boolean): string {
  const words = session.words.value;
  const { result } = session.view.value;
  if (result) return t("over");
  if (session.actingFor.value) return t("answering", { who: words.seat(session.actingFor.value) });
  if (!isAwaited(session)) return t("waiting", { who: awaitedNames(session) || "…" });
  return shared ? t("moveOf", { who: words.seat(session.seat.value ?? 0) }) : t("yourMove");
}

export function TurnBar({ device, session }: { device: Device; session: Session }) {
  const takeBack = session.offer(TAKE_BACK);
  const due = isAwaited(session) || session.actingFor.value;
  return (
    <header class={due ? "bar turn-bar due" : "bar turn-bar"}>
      {session.side.value && <SideMark side={session.side.value} />}
      <div class="grow" aria-live="polite" aria-atomic="true">
        <h1>{headline(session, device.seated.length > 1)}</h1>
        <p class="small">{whereWeAre(session)}</p>
      </div>
      {session.pacing.isBehind.value && (
        <IconButton
          label={t("skip")}
          path="M5 5l7 7-7 7M13 5l7 7-7 7"
          onClick={() => session.pacing.release(true)}
        />
      )}
      {takeBack?.suggestions[0] && !session.view.value.result && (
        <IconButton
          label={offerTitle(takeBack, session.words.value)}
          icon="undo"
          onClick={() => session.act(takeBack)}
        />
      )}
      <IconButton label={t("menu")} icon="menu" onClick={() => (menuOpen.value = true)} />
    </header>
  );
}

const InGame = lazy(() => import("../tournaments/InGame").then((module) => module.InGame));

/** What stands between the player and the server, and which seat a shared device is playing. */
export function Connection({ device, session }: { device: Device; session: Session }) {
  const lost = session.link.state.value !== "live";
  const { seated } = device;
  const { paused, result, tournament } = session.view.value;
  const resume = session.offer(PAUSE);
  return (
    <>
      {tournament && <InGame tournament={tournament} game={session.game} />}
      <div role="status">
        {lost && (
          <p class="banner bad">
            {session.obstacle.value || t("lost")} {session.pending.value.length > 0 && <b>{t("pending")}</b>}
          </p>
        )}
        {paused && !result && (
          <p class="banner row">
            <b class="grow">{t("paused")}</b>
            {resume && (
              <button type="button" class="quiet" onClick={() => session.act(resume, resume.suggestions[0])}>
                {suggestionLabel(resume, 0, session.words.value)}
              </button>
            )}
          </p>
        )}
      </div>
      {seated.length > 1 && (
        <nav class="seat-tabs" aria-label={t("seats")}>
          {seated.map((one) => (
            <button
              type="button"
              key={one.token}
              aria-pressed={one.seat.value === session.seat.value}
              onClick={() => (device.chosen.value = one)}
            >
              <SideMark side={one.side.value} />
              <span>{session.words.value.seat(one.seat.value ?? 0)}</span>
              {isAwaited(one) && <i class="dot" />}
            </button>
          ))}
        </nav>
      )}
    </>
  );
}
