// The dock at the table: the turn's own buttons, or what can be reported of the thing that was tapped.
import { useEffect, useState } from "preact/hooks";
import { selected } from "../board/focus";
import { ByKind, Extras, MOST_UNFOLDED, OfferButton, type Picker } from "../game/dock/Choices";
import { BarredList, Selection } from "../game/dock/Selection";
import { Advice } from "../offers/Advice";
import { isOneTap, offerTitle } from "../offers/answers";
import { t as offerText } from "../offers/strings";
import type { Offer, Session } from "../session/session";
import { useBack } from "../ui/back";
import { IconButton } from "../ui/controls";
import { useSettling } from "../ui/settling";
import { ByArmy, plainName } from "./Names";
import { Report, WhoDoesIt } from "./Reports";
import { t } from "./strings";
import { answerAbout, isPartOf, offersAt } from "./taps";
import "./table.css";

type Props = Picker & { offers: Offer[] };

const exhibitOf = (session: Session, id: string) =>
  session.outlook.value.picture?.find((one) => one.id === id);

function Units({ session, ids, onBack }: Picker & { ids: string[]; onBack: () => void }) {
  const words = session.words.value;
  const settling = useSettling(true);
  useBack(onBack);
  return (
    <div class={settling ? "stack tight settling" : "stack tight"}>
      <div class="row">
        <IconButton label={offerText("back")} icon="back" onClick={onBack} />
        <h2>{t("whose")}</h2>
      </div>
      <ByArmy ids={ids} words={words} first={session.playing.value}>
        {(id) => (
          <button type="button" key={id} data-unit={id} onClick={() => (selected.value = id)}>
            {plainName(words, id)}
          </button>
        )}
      </ByArmy>
    </div>
  );
}

function Tapped({ id, offers, ...picker }: Props & { id: string }) {
  const { session } = picker;
  const words = session.words.value;
  const exhibit = exhibitOf(session, id);
  const begun = offersAt(id, exhibit, offers);
  const thing = session.view.value.pieces[id] ?? session.view.value.terrain[id];
  const notes = exhibit?.notes?.filter(
    (note) => !thing || !words.conditions(thing).includes(words.say(note)),
  );
  const isSame = begun.length > 1 && begun.every(({ offer }) => offer.kind === begun[0]?.offer.kind);
  const differOnlyInWho =
    isSame &&
    new Set(begun.map(({ offer }) => offerTitle(offer, words))).size === 1 &&
    begun.every(({ offer, given }) => offer.suggestions.some((one) => isPartOf(one, given)));
  return (
    <Selection session={session} id={id} title={exhibit && words.say(exhibit.name)}>
      {exhibit?.at && session.view.value.round > 0 && (
        <Advice words={words} hints={notes} odds={isSame ? begun[0]?.offer.odds : []} />
      )}
      {differOnlyInWho ? (
        <WhoDoesIt {...picker} alike={begun} />
      ) : (
        begun.map((one) => <Report key={one.offer.id} {...picker} {...one} isExhibit={!!exhibit} />)
      )}
    </Selection>
  );
}

export function TableChoices({ offers, ...picker }: Props) {
  const { session } = picker;
  const [view, words, id] = [session.view.value, session.words.value, selected.value];
  const [isListing, setListing] = useState(false);
  useEffect(() => setListing(false), [id, view.active === session.playing.value]);
  useBack(id ? () => (selected.value = null) : undefined);
  const flow = offers.filter(({ aside, late }) => !aside && !late);
  const reports = offers.filter((offer) => !flow.includes(offer));
  const general = flow.length === 1 ? flow : flow.filter(({ subject }) => !subject);
  const main = general.find(isOneTap) ?? general[0];
  const others = flow.filter((offer) => offer !== main);
  const units = Object.values(view.pieces)
    .filter((piece) => piece.side && reports.some((offer) => answerAbout(offer, piece.id)))
    .map((piece) => piece.id);
  // A card with an arrow says already which way its piece goes.
  const arrows = session.outlook.value.picture?.flatMap(({ id, heading }) => (heading == null ? [] : id));
  const hints = general
    .filter(isOneTap)
    .flatMap(({ hints = [] }) => hints)
    .filter(({ args = {} }) => !Object.values(args).some((one) => arrows?.includes(one as string)));
  const last = session.record.lines.findLast(({ type }) => type === "acted" || type === "turn-began");
  const isNew =
    view.round === 1 &&
    view.active === session.playing.value &&
    last?.type !== "acted" &&
    session.outlook.value.picture?.some((exhibit) => offersAt(exhibit.id, exhibit, offers).length);
  // Right under the names and reports of a tapped thing, the end of the turn would be hit by mistake.
  // It comes back, set apart, once a try has been made.
  const hasTried = last?.type === "acted" && last.subject === id;
  const isReporting =
    !!id && !hasTried && offersAt(id, exhibitOf(session, id), [...others, ...reports]).length > 0;
  if (isListing && !id) return <Units {...picker} ids={units} onBack={() => setListing(false)} />;
  return (
    <>
      {id ? (
        <Tapped {...picker} id={id} offers={[...others, ...reports]} />
      ) : (
        <>
          <Advice words={words} hints={hints} />
          {isNew && <p class="small muted">{t("tapIt")}</p>}
          <div class="options many">
            {others
              .filter((offer) => general.includes(offer))
              .map((offer) => (
                <OfferButton key={offer.id} {...picker} offer={offer} />
              ))}
            <ByKind {...picker} offers={others.filter((offer) => !general.includes(offer))} />
            {units.length > 0 && new Set(reports.map(({ kind }) => kind)).size > MOST_UNFOLDED && (
              <button type="button" class="losses" onClick={() => setListing(true)}>
                {t("losses")}
              </button>
            )}
            <Extras {...picker} offers={reports} />
          </div>
          <BarredList session={session} subject={null} />
        </>
      )}
      {main && (!isReporting || main.subject === id) && (
        <div class={id ? "options main-actions apart" : "options main-actions sticking"}>
          <OfferButton {...picker} offer={main} main />
        </div>
      )}
    </>
  );
}
