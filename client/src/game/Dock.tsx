import { useEffect, useRef, useState } from "preact/hooks";
import { armed, isDrawn, selected } from "../board/focus";
import { SideMark } from "../board/sides";
import { Advice } from "../offers/Advice";
import { isOneTap, offerTitle } from "../offers/answers";
import { OfferForm } from "../offers/OfferForm";
import { t as offerText } from "../offers/strings";
import { isProceeding } from "../session/kinds";
import type { Offer, Session } from "../session/session";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import type { Device } from "./device";
import { ruleOpen } from "./panels";
import { BarredList, Selection } from "./Selection";
import { t } from "./strings";
import { Waiting } from "./Waiting";

/** The second tap of a double tap must not land on whatever is offered next. */
const DOUBLE_TAP_MS = 350;

const Result = lazy(() => import("./Result").then((module) => module.Result));

function useSettling(session: Session): boolean {
  const latest = session.pending.value.at(-1)?.id;
  const [recent, setRecent] = useState(false);
  useEffect(
    () =>
      session.pending.subscribe((acts) => {
        if (!acts.length) return;
        setRecent(true);
        setTimeout(() => setRecent(false), DOUBLE_TAP_MS);
      }),
    [session],
  );
  return recent || !!latest;
}

function Question({ session, offer, onBack }: { session: Session; offer: Offer; onBack?: () => void }) {
  const words = session.words.value;
  const title = offerTitle(offer, words);
  const subject = offer.subject && words.name(offer.subject);
  const { rule } = offer;
  return (
    <>
      <div class="row">
        {onBack && <IconButton label={offerText("back")} icon="back" onClick={onBack} />}
        <h2 class="grow">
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
        key={JSON.stringify([offer.id, offer.for, offer.fields])}
        session={session}
        offer={offer}
        onDone={onBack}
      />
    </>
  );
}

/** What the player can do now, within reach of the thumb. */
export function Dock({ device, session }: { device: Device; session: Session }) {
  const [view, words] = [session.view.value, session.words.value];
  const offers = session.offers.value.filter((offer) => !isProceeding(offer));
  const flow = offers.filter((offer) => !offer.aside);
  const [openId, setOpenId] = useState<string>();
  const [group, setGroup] = useState<string>();
  const settling = useSettling(session);
  const region = useRef<HTMLElement>(null);

  const hasBoard = view.mode === "screen";
  const only = flow.length === 1 ? flow[0] : undefined;
  const opened = offers.find((offer) => offer.id === openId);
  const form =
    opened ?? (offers.length === 1 && only && !isOneTap(only) && !isDrawn(only) ? only : undefined);
  const finish = () => {
    setOpenId(undefined);
    setGroup(undefined);
  };
  const choose = (offer: Offer) => {
    armed.value = isDrawn(offer) ? (offer.id ?? null) : null;
    if (hasBoard && offer.subject) selected.value = offer.subject;
    if (isOneTap(offer)) session.act(offer, offer.suggestions[0]).then(finish);
    else if (!isDrawn(offer)) setOpenId(offer.id);
  };
  const pickPiece = (id: string) => {
    const own = offers.filter((offer) => offer.subject === id);
    selected.value = id;
    if (own.length === 1 && own[0] && isDrawn(own[0])) choose(own[0]);
  };

  useEffect(() => {
    if (opened?.subject !== selected.value) finish();
  }, [selected.value]);
  useEffect(() => {
    finish();
    if (!hasBoard) selected.value = null;
  }, [view.turn, session, session.actingFor.value]);
  // The button that was pressed has gone, and the keyboard should not have to start from the top.
  useEffect(() => {
    if (document.activeElement === document.body) region.current?.focus({ preventScroll: true });
  });
  useEffect(() => region.current?.scrollTo(0, 0), [form?.id, selected.value]);

  const button = (offer: Offer, label = offerTitle(offer, words), look?: string) => (
    <button
      type="button"
      key={offer.id}
      class={look}
      data-offer={offer.kind}
      data-subject={offer.subject}
      aria-pressed={isDrawn(offer) ? armed.value === offer.id : undefined}
      onClick={() => choose(offer)}
    >
      {label}
    </button>
  );
  const general = offers.filter((offer) => !offer.subject);
  const ofPieces = offers.filter((offer) => offer.subject);
  const titled = (title?: string) => ofPieces.filter((offer) => offerTitle(offer, words) === title);
  const due = general.filter((offer) => !offer.aside);
  const main = due.findLast(isOneTap) ?? due[0];

  const byDeed = () =>
    [...new Set(ofPieces.map((offer) => offerTitle(offer, words)))].map((title) => {
      const [first, ...more] = titled(title) as [Offer, ...Offer[]];
      const name = words.name(first.subject ?? "") ?? "";
      if (!more.length)
        return button(
          first,
          title.includes(name) ? title : `${title} · ${name}`,
          first === only ? "primary" : undefined,
        );
      return (
        <button type="button" key={title} data-offer={first.kind} onClick={() => setGroup(title)}>
          {title}
        </button>
      );
    });
  const byPiece = () =>
    [...new Set(ofPieces.map((offer) => offer.subject as string))].map((id) => (
      <button type="button" key={id} data-subject={id} onClick={() => pickPiece(id)}>
        {words.show(id)}
      </button>
    ));

  const content = () => {
    if (form) return <Question session={session} offer={form} onBack={opened && finish} />;
    if (titled(group).length) {
      return (
        <>
          <div class="row">
            <IconButton label={offerText("back")} icon="back" onClick={finish} />
            <h2>{group}</h2>
          </div>
          <div class="options">{titled(group).map((offer) => button(offer, words.show(offer.subject)))}</div>
        </>
      );
    }
    const id = only && isOneTap(only) && only.subject ? null : selected.value;
    const fewDeeds = !hasBoard || (ofPieces.length <= 2 && !ofPieces.some(isDrawn));
    return (
      <>
        {id && (
          <Selection session={session} id={id}>
            {ofPieces.filter((offer) => offer.subject === id).map((offer) => button(offer))}
          </Selection>
        )}
        {view.result
          ? !id && <Result session={session} />
          : !flow.length && <Waiting device={device} session={session} />}
        <Advice
          words={words}
          hints={offers
            .filter(
              (offer) => isOneTap(offer) && (offer.subject ? offer === only || offer.subject === id : !id),
            )
            .flatMap((offer) => offer.hints ?? [])}
        />
        {!id &&
          !fewDeeds &&
          ofPieces.some((offer) => isDrawn(offer) && view.pieces[offer.subject ?? ""]?.pose) && (
            <p class="small muted">{t("dragHint")}</p>
          )}
        {!id && <div class={fewDeeds ? "options" : "options strip"}>{fewDeeds ? byDeed() : byPiece()}</div>}
        {!id && <BarredList session={session} subject={null} />}
        <div class="options main-actions">
          {general.filter((offer) => offer !== main).map((offer) => button(offer))}
          {main && button(main, undefined, "primary")}
        </div>
      </>
    );
  };

  const other = session.actingFor.value;
  return (
    <section
      ref={region}
      class={`dock${form ? " asking" : ""}${settling ? " settling" : ""}`}
      aria-label={t("actions")}
      aria-busy={settling}
      tabIndex={-1}
    >
      {other && (
        <p class="row small acting">
          <SideMark side={view.players[other - 1]?.side} />
          <b>{t("answering", { who: words.seat(other) })}</b>
        </p>
      )}
      {content()}
      {session.pending.value.length > 0 && (
        <p class="pending row small">
          <Icon name="clock" /> {t("pending")}
        </p>
      )}
    </section>
  );
}
