import { useEffect } from "preact/hooks";
import { RuleText } from "../log/RuleText";
import { challenged, inspected, replayAt } from "../session/focus";
import type { Session } from "../session/session";
import { draftOf } from "../ui/drafts";
import { lazy } from "../ui/lazy";
import { Sheet } from "../ui/Sheet";
import { asideOpen, cardOpen, menuOpen, ruleOpen } from "./panels";

const cards = () => import("./cards");
const RulingCard = lazy(() => cards().then((module) => module.RulingCard));
const PieceCard = lazy(() => cards().then((module) => module.PieceCard));
const AsideSheet = lazy(() => import("./AsideSheet").then((module) => module.AsideSheet));
const Confirmation = lazy(() => import("./dock/Confirmation").then((module) => module.Confirmation));
const Menu = lazy(() => import("./Menu").then((module) => module.Menu));
const Replay = lazy(() => import("../replay/Replay").then((module) => module.Replay));
const Challenge = lazy(() => import("../disputes/Challenge").then((module) => module.Challenge));

/** Everything that opens on top of the lobby or the game. */
export function Sheets({ session }: { session: Session }) {
  const words = session.words.value;
  const aside = session.offer(asideOpen.value ?? "");
  // A sheet whose offer has gone must not spring open when the next of its kind comes.
  useEffect(() => {
    if (!aside) asideOpen.value = null;
  }, [aside, asideOpen.value]);
  // A replay, and with it a link to a line, outlasts a reload.
  useEffect(() => {
    replayAt.value ??= draftOf<number>(`replay.${session.game}`) ?? null;
  }, []);
  return (
    <div class="sheets">
      {menuOpen.value && <Menu session={session} />}
      {replayAt.value !== null && (
        <Replay session={session} at={replayAt.value} onClose={() => (replayAt.value = null)} />
      )}
      {cardOpen.value && <PieceCard session={session} id={cardOpen.value} />}
      {inspected.value && <RulingCard session={session} seq={inspected.value} />}
      {challenged.value && (
        <Challenge session={session} of={challenged.value} onClose={() => (challenged.value = null)} />
      )}
      {aside && <AsideSheet key={aside.kind} session={session} offer={aside} />}
      {session.query.value && <Confirmation session={session} query={session.query.value} />}
      {ruleOpen.value && (
        <Sheet title={words.title(ruleOpen.value)} onClose={() => (ruleOpen.value = null)}>
          <RuleText rule={ruleOpen.value} words={words} />
        </Sheet>
      )}
    </div>
  );
}
