"""What a rule may await and record. One referee serves one action."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn, TypeVar, cast

from schiri_events.outcomes import ConditionLost, Ended, Event, Forecast, Queued, Scored, TurnBegan
from schiri_events.proceedings import NextRoll
from schiri_events.reasons import Declared, Measured, Rolled, Ruled
from schiri_events.values import Answer, Figure, PieceId, RuleId, Scalar, Side, Term, Text, Value

from . import forms
from .dice import D6, Dice, Roll
from .engine.facts import declared_value, doubts_about, fact_offer, with_doubts
from .engine.gate import MALFORMED
from .engine.journal import Diverged, Journal, Seal
from .engine.mended import DOUBTED_REPORTS
from .offers import INSISTED, Draft, Fact, Odds, Offer, Preview, Question, Refusal
from .rulebook import Rulebook, Situation
from .scenario import Scenario

THROW = "kernel.throw"
REROLL = "kernel.reroll"
LARGEST_MODIFIER = 20
MOST_DICE = 5000
"""In one roll. No army comes near it, but a correction of a count could."""

Places = tuple[tuple[Side, ...], ...]
V = TypeVar("V", bool, int, str)
H = TypeVar("H")


class Reply(NamedTuple):
    answer: Answer
    seq: int


class Correction(NamedTuple):
    """What an overturn puts in the place of line `of`."""

    of: int
    value: Any


class GameOver(Exception):
    """Unwinds the action in which the game ended."""


class Pause:
    """Hands questions to the trampoline, which sends back the replies in the same order."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions

    def __await__(self) -> Generator["Pause", list[Reply], list[Reply]]:
        return (yield self)


class Referee(Situation):
    def __init__(self, journal: Journal, scenario: Scenario, rules: Rulebook) -> None:
        super().__init__(journal.table, rules)
        self._journal, self._scenario = journal, scenario
        self._header = journal.history.header
        self._seal: Seal | None = None
        self._grounds: list[int] = []
        self.correction: Correction | None = None
        self.last_ruling = 0

    @property
    def by_hand(self) -> bool:
        """Whether players throw their own dice, and so are shown a roll's hints and odds."""
        return self._header.dice == "physical"

    def record(self, *events: Event) -> None:
        for event in events:
            self._journal.write(event, self._seal)

    def clear(self, piece: PieceId, *conditions: str) -> None:
        """Takes those of the conditions off a piece, or off terrain, that it has."""
        held = (self.table.pieces.get(piece) or self.table.terrain[piece]).conditions
        for condition in conditions:
            if condition in held:
                self.record(ConditionLost(piece, condition))

    def rule(
        self,
        rule: RuleId,
        verdict: V,
        /,
        *,
        terms: Iterable[Term] = (),
        figures: Iterable[Figure] = (),
        **inputs: Value,
    ) -> V:
        """Records a ruling. Go on with the verdict that comes back: a dispute may have changed it."""
        corrects, corrected = self._corrected(Ruled, verdict)
        if corrects is not None:
            verdict = cast(V, corrected)
        if citer := self.rules.citers.get(rule):
            own = tuple(terms)
            terms = own + tuple(term for term in citer(self.table, rule, inputs) if term not in own)
        readings: dict[str, Scalar] = {}
        cited: tuple[int, ...] = ()
        if bearing := self._scenario.readings.get(rule):
            readings = {
                setting: self.table.settings[setting] for setting in bearing if setting in self.table.settings
            }
            decided = self._journal.history.ledger.precedents
            cited = self._precedents(bearing, decided) if decided else ()
        grounds, self._grounds = tuple(self._grounds), []
        ruling = self._journal.decided(
            Ruled(rule, verdict, inputs, tuple(terms), tuple(figures), grounds, readings, cited, corrects)
        )
        self.last_ruling = self._journal.write(ruling, self._seal)
        return cast(V, ruling.verdict)

    def _precedents(self, bearing: Iterable[str], decided: dict[str, int]) -> tuple[int, ...]:
        if isinstance(recorded := self._journal.upcoming(), Ruled):
            return recorded.precedents
        return tuple(decided[setting] for setting in bearing if setting in decided)

    def _corrected(self, kind: type[Ruled | Measured], value: Any) -> tuple[int | None, Any]:
        recorded = self._journal.upcoming()
        if recorded is None:
            correction, self.correction = self.correction, None
            return correction or (None, value)
        if isinstance(recorded, kind) and recorded.corrects is not None:
            return recorded.corrects, recorded.verdict if isinstance(recorded, Ruled) else recorded.value
        return None, value

    def score(self, side: Side, points: int, rule: RuleId, /, **inputs: Value) -> None:
        """A ruling whose verdict is the points, with `side` among its inputs, and the score itself."""
        if (track := self._scenario.track_of(rule)) is not None:
            points = self.rule(rule, points, terms=(), figures=(), **{"side": side} | inputs)
            self.record(Scored(side, points, rule, self.last_ruling, track))

    def end(self, rule: RuleId, winners: Iterable[Side], places: Places = (), /, **inputs: Value) -> NoReturn:
        """No winners means a draw."""
        won, self._seal = tuple(winners), None
        self.rule(rule, bool(won), terms=(), figures=(), **{"winners": won} | inputs)
        self.record(Ended(rule, won, self.last_ruling, places))
        raise GameOver

    def end_on_points(self, rule: RuleId) -> NoReturn:
        self.end(rule, self.table.leader())

    def begin_turn(self, round: int, side: Side | None) -> None:
        """Also notes how the round before would have ended, for the score chart."""
        table = self.table
        if 0 < table.round < round and (self.rules.forecasters or table.scores):
            scores = {each: table.total(each) for each in table.sides}
            for prospect in self._scenario.on_their_tracks(self.prospects()):
                scores[prospect.side] += 0 if prospect.track else prospect.points
            self.record(Forecast(table.round, scores))
        self.record(TurnBegan(round, side))

    def recorded(self, seq: int) -> Event:
        return self._journal.history.event(seq)

    def later(self, task: str, subject: str = "") -> None:
        self.record(Queued(task, subject))

    async def announce(self, happening: H) -> H:
        for listener in self.rules.listeners.get(type(happening), ()):
            await listener(self, happening)
        return happening

    @contextmanager
    def sealed(self, side: Side, topic: str) -> Iterator[None]:
        """What is recorded within, rolls apart, is a secret of the side. The topic itself is public."""
        outer, self._seal = self._seal, Seal(side, topic)
        try:
            yield
        finally:
            self._seal = outer

    def reveal(self, topic: str) -> None:
        """The other sides' tables take in the sealed events now, in their order."""
        for seq in [seq for seq, sealed in self.table.sealed.items() if sealed == topic]:
            self._journal.reveal(seq)

    async def ask(
        self,
        side: Side,
        offer: Offer,
        *,
        check: Callable[[Answer], None] | None = None,
        preview: Callable[[Draft], Preview] | None = None,
        routine: bool = False,
    ) -> Answer:
        return (await self.ask_all([Question(side, offer, check, preview, routine)]))[side]

    async def ask_all(self, questions: Iterable[Question]) -> dict[Side, Answer]:
        """One question a side. The answers stay sealed until all are in, and come back in side order."""
        asked = sorted(questions, key=lambda question: question.side)
        replies = await self._pause(asked) if asked else []
        return {question.side: reply.answer for question, reply in zip(asked, replies, strict=True)}

    async def _pause(self, questions: Sequence[Question]) -> list[Reply]:
        replies = await Pause(questions)
        self._grounds += [reply.seq for reply in replies]
        return replies

    async def choose(
        self,
        side: Side,
        kind: str,
        options: Sequence[str],
        /,
        *,
        subject: PieceId | None = None,
        labels: tuple[Text, ...] = (),
        rule: RuleId | None = None,
        routine: bool = False,
        **args: Value,
    ) -> str:
        """A single option is taken without asking. The answer's field is `choice`."""
        if len(options) == 1:
            return options[0]
        field = forms.Choice("choice", tuple(options), labels)
        offer = Offer(kind, [{"choice": option} for option in options], subject, (field,), args, labels, rule)
        return cast(str, (await self.ask(side, offer, routine=routine))["choice"])

    async def confirm(
        self,
        side: Side,
        kind: str,
        /,
        *,
        first: bool = True,
        subject: PieceId | None = None,
        rule: RuleId | None = None,
        routine: bool = False,
        **args: Value,
    ) -> bool:
        """The answer's field is `yes`; `first` is suggested first."""
        labels = tuple(Text("word.yes" if yes else "word.no") for yes in (first, not first))
        offer = Offer(kind, [{"yes": first}, {"yes": not first}], subject, (), args, labels, rule)
        return cast(bool, (await self.ask(side, offer, routine=routine))["yes"])

    async def fact(self, side: Side, fact: Fact, *, figures: tuple[Figure, ...] = ()) -> Any:
        return (await self.facts(side, [fact], figures=figures))[0]

    async def facts(
        self,
        side: Side,
        facts: Sequence[Fact],
        *,
        title: Text | None = None,
        figures: tuple[Figure, ...] = (),
    ) -> list[Any]:
        """Measured on screen; at the table, asked of the side on one screen, under `title` and `figures`."""
        if self._header.mode == "screen" or not facts:
            return [self._measure(fact) for fact in facts]
        question = Question(side, fact_offer(facts, title, figures), facts=tuple(facts))
        if any(fact.doubts for fact in facts) and DOUBTED_REPORTS.in_force(self.table):
            question = with_doubts(question)
        (reply,) = await Pause([question])
        for doubt in doubts_about(facts, reply.answer) if question.may_insist else ():
            self.rule(INSISTED, True, side=side, against=doubt.rule)
        values = [declared_value(fact, reply.answer) for fact in facts]
        for fact, value in zip(facts, values, strict=True):
            declared = Declared(fact.name, value, side, reply.seq, fact.field.name, fact.args)
            self._grounds.append(self._journal.write(declared, self._seal))
        return values

    def _measure(self, fact: Fact) -> Value:
        measurement = fact.measure(self.table)
        corrects, value = self._corrected(Measured, measurement.value)
        measured = self._journal.decided(Measured(fact.name, value, fact.args, measurement.figures, corrects))
        self._grounds.append(self._journal.write(measured, self._seal))
        return measured.value

    async def roll(
        self,
        dice: Dice,
        rule: RuleId,
        subject: str = "",
        *,
        side: Side | None = None,
        by_referee: bool = False,
        hints: tuple[Text, ...] = (),
        odds: tuple[Odds, ...] = (),
    ) -> Roll:
        """Thrown by `side`, else by the subject's owner, else by the active side.

        With `by_referee` the dice are nobody's, and the server's even in a game with physical dice. Hints and
        odds are shown to a player who throws by hand. A roll is never sealed.
        """
        if dice.count <= 0:
            return Roll(())
        if dice.count > MOST_DICE:
            raise Refusal(MALFORMED, f"{THROW}.too-many", most=MOST_DICE)
        owner = self.table.pieces[subject].side if subject in self.table.pieces else None
        side = None if by_referee else side or owner or self.table.active or self.table.in_play()[0]
        adjustment, change = self._adjustment_for(side, rule)
        roll = await self._throw(dice, rule, subject, side, hints, odds, adjustment, change.modifier)
        if not (change.reroll and side):
            return roll
        places = tuple(str(place) for place in range(dice.count))
        labels = tuple(Text("kernel.die", {"face": face}) for face in roll.faces)
        field = forms.Choices("dice", places, labels=labels)
        titles = (Text("kernel.reroll.none"), Text("kernel.reroll.all"))
        offer = Offer(REROLL, [{"dice": []}, {"dice": places}], None, (field,), {"rule": rule}, titles)
        chosen = (await self.ask(side, offer))["dice"]
        if not chosen:
            return roll
        again = await self._throw(Dice(len(chosen), dice.sides), rule, subject, side, hints, (), None, 0)
        fresh = dict(zip(chosen, again.faces, strict=True))
        faces = tuple(fresh.get(place, face) for place, face in zip(places, roll.faces, strict=True))
        return Roll(faces, roll.modifier + again.modifier)

    def _adjustment_for(self, side: Side | None, rule: RuleId) -> tuple[int | None, NextRoll]:
        for seq, adjusted in self.table.adjustments.items():
            change = adjusted.change
            if isinstance(change, NextRoll) and change.side == side and change.rule in ("", rule):
                return seq, change
        return None, _UNADJUSTED

    async def _throw(
        self,
        dice: Dice,
        rule: RuleId,
        subject: str,
        side: Side | None,
        hints: tuple[Text, ...],
        odds: tuple[Odds, ...],
        adjustment: int | None,
        modifier: int,
    ) -> Roll:
        journal, turn = self._journal, self.table.turn
        occurrence = self.table.rolls.get((rule, subject), 0)
        undone = journal.history.kept_roll((turn, rule, subject, occurrence), dice.sides, journal.next_seq)
        kept = undone.roll.faces[: dice.count] if undone else ()
        link, fresh, missing = None, (), dice.count - len(kept)
        if missing and side and self.by_hand:
            answer = await self.ask(side, _throw_offer(missing, dice.sides, rule, subject, hints, odds))
            fresh, modifier = tuple(answer.get("faces", ())), modifier + answer.get("modifier", 0)
        if missing and not fresh:
            link, fresh = self._server_dice(missing, dice.sides, len(kept))
        kept_from = undone.seq if undone else None
        faces = kept + fresh
        rolled = Rolled(
            rule,
            dice.sides,
            faces,
            side,
            subject,
            turn,
            occurrence,
            link,
            len(kept),
            kept_from,
            modifier,
            adjustment,
        )
        self._grounds.append(journal.write(rolled))
        return Roll(faces, modifier)

    def _server_dice(self, count: int, sides: int, kept: int) -> tuple[str | None, Any]:
        recorded = self._journal.upcoming()
        if recorded is None:
            return self._journal.throw(count, sides)
        if not isinstance(recorded, Rolled) or len(recorded.faces) != kept + count:
            raise Diverged
        return recorded.link, recorded.faces[kept:]

    async def roll_off(self, sides: Sequence[Side], rule: RuleId) -> list[Side]:
        """The sides from the highest D6 down. Those who tie roll again for the places that they share."""
        if len(sides) < 2:
            return list(sides)
        totals = {side: (await self.roll(D6, rule, side, side=side)).total for side in sides}
        ranking = []
        for total in sorted(set(totals.values()), reverse=True):
            ranking += await self.roll_off([side for side in sides if totals[side] == total], rule)
        return ranking


_UNADJUSTED = NextRoll("")


def _throw_offer(
    count: int, sides: int, rule: RuleId, subject: str, hints: tuple[Text, ...], odds: tuple[Odds, ...]
) -> Offer:
    fields = (
        forms.Faces("faces", count, sides, optional=True),
        forms.Number("modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER, optional=True),
    )
    args: dict[str, Value] = {"count": count, "sides": sides, "rule": rule, "for": subject or None}
    return Offer(THROW, [{}], None, fields, args, (Text("kernel.throw.server"),), rule, hints, odds=odds)
