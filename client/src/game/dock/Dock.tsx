import { useEffect, useRef, useState } from "preact/hooks";
import { armed, isDrawn, selected } from "../../board/focus";
import { SideMark } from "../../board/sides";
import { noteGame } from "../../device/games";
import { isOneTap, offerTitle } from "../../offers/answers";
import { OfferForm } from "../../offers/OfferForm";
import { t as offerText } from "../../offers/strings";
import { isProceeding, nameOf, THROW } from "../../session/kinds";
import type { Offer, Session } from "../../session/session";
import { useBack } from "../../ui/back";
import { IconButton } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { SETTLING_MS, useSettling } from "../../ui/settling";
import type { Device } from "../device";
import { ruleOpen } from "../panels";
import { t } from "../strings";
import { Choices, Extras, OfferGroup, type Picker } from "./Choices";
import { Mistyped } from "./Mistyped";
import { BarredList, Selection } from "./Selection";
import { Waiting } from "./Waiting";
import "./dock.css";

const LONGEST_HEADING = 50;

/** What the player has opened: an offer's form, or a group of offers. */
interface Open {
  offer?: string;
  group?: (offer: Offer) => boolean;
  title?: string;
}
const NOTHING: Open = {};

const Result = lazy(() => import("../Result").then((module) => module.Result));
const TableChoices = lazy(() => import("../../table/TableChoices").then((module) => module.TableChoices));

/** The second tap of a double tap must not repeat an action that leaves the same choices. */
function useSending(session: Session): boolean {
  const [recent, setRecent] = useState(false);
  useEffect(
    () =>
      session.pending.subscribe((acts) => {
        if (!acts.length) return;
        setRecent(true);
        setTimeout(() => setRecent(false), SETTLING_MS);
      }),
    [session],
  );
  return recent || session.pending.value.length > 0;
}

/** Lets go of a piece when its part is over, and picks up the only one that can act. */
function useFollowingSelection(session: Session, turn: number, flow: Offer[], question?: Offer): void {
  const { mode, result } = session.view.value;
  const subjects = [...new Set(flow.flatMap(({ subject }) => subject ?? []))];
  const sole = (mode === "screen" && subjects.length === 1 && subjects[0]) || null;
  const busy = subjects.find((subject) => subject === selected.value);
  useEffect(
    () => () => {
      const stillBusy = session.offers.peek().some(({ subject, aside }) => subject === busy && !aside);
      if (busy === selected.peek() && !stillBusy) selected.value = null;
    },
    [busy],
  );
  useEffect(() => {
    selected.value = sole;
  }, [turn, !result, session, session.actingFor.value, question?.id, sole]);
}

function Question({ session, offer, onBack }: { session: Session; offer: Offer; onBack?: () => void }) {
  const words = session.words.value;
  const title = offerTitle(offer, words);
  const roller = offer.kind === THROW && words.view?.pieces[`${offer.args?.for}`]?.id;
  const subject = words.name(offer.subject || roller || "");
  const { rule } = offer;
  return (
    <>
      <div class="row">
        {onBack && <IconButton label={offerText("back")} icon="back" onClick={onBack} />}
        <h2 class={title.length > LONGEST_HEADING ? "grow wordy" : "grow"}>
          {title} {subject && !title.includes(subject) && <span class="subject">{subject}</span>}
        </h2>
        {rule && (
          <IconButton
            label={offerText("rule", { title: words.title(rule) })}
            icon="book"
            onClick={() => (ruleOpen.value = rule)}
          />
        )}
      </div>
      <OfferForm
        key={JSON.stringify([offer.for, offer.aside ? nameOf(offer) : [offer.id, offer.fields]])}
        session={session}
        offer={offer}
        about={offer.aside ? selected.value : null}
        onDone={onBack}
      />
    </>
  );
}

/** Tells the members of an unfolded group. One of asides takes in those that a newer list brings. */
function groupOf(members: Offer[]): (offer: Offer) => boolean {
  if (members.some(({ aside }) => !aside)) return (offer) => members.map(nameOf).includes(nameOf(offer));
  const kinds = new Set(members.map(({ kind }) => kind));
  return ({ aside, kind }) => !!aside && (kinds.size > 1 || kinds.has(kind));
}

/** The offer whose form is open. A report outlasts the pause in which another player is asked something. */
function useOpened(session: Session, offers: Offer[], name?: string): Offer | undefined {
  const last = useRef<Offer | undefined>(undefined);
  const waits = session.menus.paused.value && !offers.length && last.current?.aside;
  const among = waits && last.current ? [last.current] : offers;
  last.current = among.find((offer) => nameOf(offer) === name);
  return last.current;
}

/** What the player can do now, within reach of the thumb. */
export function Dock({ device, session }: { device: Device; session: Session }) {
  const [view, words] = [session.view.value, session.words.value];
  const offers = session.offers.value.filter((offer) => !isProceeding(offer));
  const flow = offers.filter((offer) => !offer.aside);
  const [open, setOpen] = useState(NOTHING);
  const isSending = useSending(session);
  const region = useRef<HTMLElement>(null);

  const hasBoard = view.mode === "screen";
  const other = session.actingFor.value;
  // At the table, a turn that passes between others must leave a report that is under way alone.
  const turn = hasBoard || !view.active || view.active === session.playing.value ? view.turn : 0;
  const opened = useOpened(session, offers, open.offer);
  const group = offers.filter((offer) => open.group?.(offer));
  const [question] =
    flow.length === 1 ? flow.filter((offer) => !offer.late && !isOneTap(offer) && !isDrawn(offer)) : [];
  const shown = opened ? [open.offer] : [flow.map(nameOf), question?.id, group.map(nameOf), selected.value];
  const settling = useSettling(JSON.stringify([shown, session.seat.value, other, !view.result])) || isSending;
  const back = () => setOpen(NOTHING);
  useBack(opened || group.length ? back : undefined);
  const stopAnswering = () => {
    noteGame(session.game, { forAll: false });
    session.actingFor.value = null;
  };
  const picker: Picker = {
    session,
    choose(offer, unread) {
      armed.value = isDrawn(offer) ? (offer.id ?? null) : null;
      if (hasBoard && offer.subject) selected.value = offer.subject;
      if (isOneTap(offer) && !unread) session.act(offer, offer.suggestions[0]).then(back);
      else setOpen(isDrawn(offer) ? NOTHING : { offer: nameOf(offer) });
    },
    unfold: (title, members) => setOpen({ title, group: groupOf(members) }),
  };

  useEffect(() => {
    if (opened?.subject !== selected.value) back();
  }, [selected.value]);
  useEffect(back, [turn, turn && view.phase, session, other, question?.id]);
  useFollowingSelection(session, turn, flow, question);
  useEffect(() => {
    if (open.offer && !opened) back();
    // The button that was pressed has gone, and the keyboard should not have to start from the top.
    if (document.activeElement === document.body) region.current?.focus({ preventScroll: true });
  });
  useEffect(
    () => region.current?.scrollTo(0, 0),
    [open, question?.id, selected.value, turn, turn && view.phase],
  );

  const content = () => {
    if (opened) return <Question session={session} offer={opened} onBack={back} />;
    if (group.length) return <OfferGroup {...picker} title={open.title ?? ""} offers={group} onBack={back} />;
    const id = selected.value;
    if (question) {
      return (
        <>
          {id && id !== question.subject && <Selection session={session} id={id} />}
          <Question session={session} offer={question} />
          {session.menus.paused.value && <BarredList session={session} />}
          <div class="options">
            <Extras {...picker} offers={offers.filter((offer) => offer.aside)} />
          </div>
        </>
      );
    }
    if (view.result) return id ? <Selection session={session} id={id} /> : <Result session={session} />;
    return (
      <>
        {flow.every(({ late }) => late) && <Waiting device={device} session={session} />}
        {hasBoard ? <Choices {...picker} offers={offers} /> : <TableChoices {...picker} offers={offers} />}
      </>
    );
  };

  const isTall = opened || question || group.length || view.result;
  // Where nothing can be dragged, the board may give way. Else a piece's offers rise over its edge.
  const isRoomy = flow.length > 0 && !flow.some(isDrawn);
  const height = isTall ? " tall" : isRoomy ? " roomy" : selected.value && !armed.value ? " rising" : "";
  return (
    <section
      ref={region}
      class={`dock${height}${settling ? " settling" : ""}`}
      aria-label={t("actions")}
      aria-busy={settling}
      tabIndex={-1}
    >
      {other && (
        <p class="row small answering">
          <SideMark side={view.players[other - 1]?.side} />
          <b class="grow">{t("answering", { who: words.seat(other) })}</b>
          <IconButton label={t("stopAnswering")} icon="close" onClick={stopAnswering} />
        </p>
      )}
      {!view.result && <Mistyped session={session} />}
      {content()}
      {session.pending.value.length > 0 && (
        <p class="pending row small">
          <Icon name="clock" /> {t("pending")}
        </p>
      )}
    </section>
  );
}
