import { useState } from "preact/hooks";
import { SideMark } from "../board/sides";
import { games } from "../device/games";
import { openAside } from "../game/panels";
import { t as game } from "../game/strings";
import { common } from "../i18n/common";
import { offerTitle } from "../offers/answers";
import type { Player } from "../protocol";
import { RuleCards } from "../roster/rules";
import { ADD_BOT, FREE_SEAT, LEAVE, PLAYERS, RENAME } from "../session/kinds";
import { askForLink, takeSeat } from "../session/seats";
import type { Session } from "../session/session";
import { IconButton, IconText, Problem, TextField } from "../ui/controls";
import { lazy } from "../ui/lazy";
import { wide } from "../ui/room";
import { Sheet } from "../ui/Sheet";
import { useTask } from "../ui/task";
import { t } from "./strings";

export const LinkCard = lazy(() => import("../evening/LinkCard").then((module) => module.LinkCard));

/** Renaming and leaving for one's own seat, and freeing for another. */
function SeatTools({ session, seat }: { session: Session; seat: number }) {
  const words = session.words.value;
  const isOwn = seat === session.seat.value;
  const [rename, free] = [isOwn && session.offer(RENAME), session.offer(isOwn ? LEAVE : FREE_SEAT)];
  return (
    <>
      {rename && (
        <IconButton label={offerTitle(rename, words)} icon="edit" onClick={() => openAside(rename)} />
      )}
      {free && (
        <IconButton
          label={isOwn ? offerTitle(free, words) : t("free", { who: words.seat(seat) })}
          icon="close"
          onClick={() => session.act(free, isOwn ? {} : { seat })}
        />
      )}
    </>
  );
}

function PlayerCount({ session }: { session: Session }) {
  const offer = session.offer(PLAYERS);
  const [field] = offer?.fields ?? [];
  if (!offer || field?.type !== "number") return null;
  const count = session.view.value.players.length;
  return (
    <div class="options small">
      {count > field.least && (
        <button type="button" onClick={() => session.act(offer, { [field.name]: count - 1 })}>
          <IconText icon="minus">{t("fewer")}</IconText>
        </button>
      )}
      {count < field.most && (
        <button type="button" onClick={() => session.act(offer, { [field.name]: count + 1 })}>
          <IconText icon="plus">{t("more")}</IconText>
        </button>
      )}
    </div>
  );
}

function Taken({ session, player }: { session: Session; player: Player }) {
  const [view, words] = [session.view.value, session.words.value];
  const army = view.announced[player.side];
  const units = view.armies[player.side]?.units ?? [];
  const summary = army ? `${words.profile(army)} · ${t("points", { n: army.points })}` : t("noArmy");
  const isHere = player.bot || session.presence.value.seats.includes(player.seat);
  return (
    <>
      <div class="row">
        <SideMark side={player.side} />
        <b class="grow">
          {words.seat(player.seat)}{" "}
          {player.seat === session.seat.value && <span class="small muted">({t("you")})</span>}
        </b>
        <SeatTools session={session} seat={player.seat} />
      </div>
      <p class="row">
        <span class={player.ready ? "tag good" : "tag"}>{t(player.ready ? "ready" : "notReady")}</span>
        {!isHere && <span class="tag bad">{game("offline")}</span>}
      </p>
      {units.length ? (
        <details>
          <summary class="small">{summary}</summary>
          <ul class="small">
            {units.map((unit, index) => (
              <li key={index} class="row">
                <span class="grow">{`${unit.models ?? 1} × ${words.profile(unit)}`}</span> {unit.points ?? 0}
              </li>
            ))}
          </ul>
        </details>
      ) : (
        <p class="small muted">{summary}</p>
      )}
      {!!army?.special_rules?.length && (
        <details open={player.side !== session.side.value}>
          <summary class="small">{t("taught", { n: army.special_rules.length })}</summary>
          <RuleCards game={view.base_game} rules={army.special_rules} />
        </details>
      )}
      {!!army?.objections?.length && (
        <div class="notice small">
          <b>{t("objections")}</b>
          {army.objections.map((text, index) => (
            <p key={index}>{words.say(text)}</p>
          ))}
        </div>
      )}
    </>
  );
}

function Open({ session, player: { seat, side } }: { session: Session; player: Player }) {
  const [asking, setAsking] = useState<"name" | "invitation">();
  const [name, setName] = useState("");
  const task = useTask();
  const fill = async () => {
    const invite =
      games.value[session.game]?.invite ?? (await askForLink(session, { kind: "invitation" })).token;
    await takeSeat(session.game, { invite, name: name.trim(), seat });
  };
  const addBot = session.offer(ADD_BOT);
  const isNext = session.view.value.players.find(({ taken }) => !taken)?.seat === seat;
  const close = () => setAsking(undefined);
  return (
    <>
      <p class="row muted">
        <SideMark side={side} /> {common("open")}
      </p>
      {!session.seat.value && isNext && games.value[session.game]?.invite && (
        <button type="button" onClick={() => setAsking("name")}>
          {t("join")}
        </button>
      )}
      {!!session.seat.value && isNext && (
        <div class="options small">
          {!wide.value && (
            <button type="button" onClick={() => setAsking("invitation")}>
              {t("inviteShort")}
            </button>
          )}
          <button type="button" disabled={!addBot} onClick={() => addBot && session.act(addBot)}>
            {t("addBot")}
          </button>
          <button type="button" onClick={() => setAsking("name")}>
            {t("addHere")}
          </button>
        </div>
      )}
      {asking === "invitation" && (
        <Sheet title={t("invite")} onClose={close}>
          <LinkCard bearer={session} kind="invitation" />
        </Sheet>
      )}
      {asking === "name" && (
        <Sheet title={t("whoElse")} onClose={close}>
          <form class="stack" onSubmit={task.submit(fill)}>
            <TextField label={t("theirName")} value={name} required maxLength={40} onInput={setName} />
            <Problem>{task.problem}</Problem>
            <button type="submit" class="primary">
              <IconText icon="person">{t("join")}</IconText>
            </button>
          </form>
        </Sheet>
      )}
    </>
  );
}

export function Seats({ session }: { session: Session }) {
  return (
    <section class="card">
      <h2>{t("players")}</h2>
      <ul class="seats">
        {session.view.value.players.map((player) => (
          <li key={player.seat}>
            {player.taken ? (
              <Taken session={session} player={player} />
            ) : (
              <Open session={session} player={player} />
            )}
          </li>
        ))}
      </ul>
      <PlayerCount session={session} />
    </section>
  );
}
