"""The taught meanings that hold for a piece just now, and rules that are used once a game."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.outcomes import Noted
from schiri_events.values import (
    Army,
    ChangedStat,
    ExtraDice,
    Meaning,
    Piece,
    Profile,
    Reminder,
    RollAgain,
    RollModifier,
    SameAs,
    Side,
    SpecialRule,
    SureSuccess,
    Term,
    Text,
)
from schiri_projections.table import Table
from schiri_rules.geometry.measure import gap
from schiri_rules.geometry.shapes import footprint
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from .lasting import MOUNT, is_lasting, subject_of
from .vocabulary import Teachable

MOST_EXTRA_DICE = 10
_MOST_ARMIES = 1024
_taught: dict[int, tuple[bool, Army]] = {}


class Lesson(NamedTuple):
    bearer: str
    """A piece, or the side for a rule of the whole army."""
    rule: SpecialRule
    meaning: Meaning

    @property
    def in_use(self) -> str:
        """The note that a rule for once a game holds this turn."""
        return f"in-use {self.bearer} {self.rule.name}"

    @property
    def used(self) -> str:
        """The note that counts its uses."""
        return f"used {self.bearer} {self.rule.name}"

    def uses_left(self, table: Table) -> int:
        used = table.notes.get(self.used)
        return self.rule.copies - (used if isinstance(used, int) else 0)


class Lessons(Struct, frozen=True):
    """Meanings that hold. The methods pick those about some rolls or stats, and cite them as terms."""

    game: Teachable
    found: Sequence[Lesson] = ()

    def __bool__(self) -> bool:
        return bool(self.found)

    def given(self, circumstances: Container[str], factors: Mapping[str, int]) -> "Lessons":
        """A meaning with an `only` or a `per` counts once it is settled here."""

        def settled(meaning: Meaning) -> Meaning:
            if meaning.only in circumstances:
                meaning = replace(meaning, only="")
            if isinstance(meaning, RollModifier | ChangedStat) and factors.get(meaning.per, 0) > 0:
                meaning = replace(meaning, per="", amount=meaning.amount * factors[meaning.per])
            return meaning

        return Lessons(self.game, [one._replace(meaning=settled(one.meaning)) for one in self.found])

    def of(self, kind: type[Meaning], *subjects: str) -> list[Lesson]:
        if not self.found:
            return []
        return [
            one
            for one in self.found
            if isinstance(one.meaning, kind)
            and not (one.meaning.only or one.meaning.per)
            and (not subjects or subject_of(one.meaning) in subjects)
        ]

    def sure(self, *rolls: str) -> tuple[Term, ...]:
        """The rule by which a roll always succeeds, if there is one."""
        return tuple(self.cite(one) for one in self.of(SureSuccess, *rolls) if not one.meaning.once)[:1]

    def cite(self, lesson: Lesson, amount: int = 0) -> Term:
        return Term(self.game.rule, amount, lesson.rule.name)

    def added(self, *subjects: str, sign: int = 1) -> tuple[Term, ...]:
        """Modifiers and changes of stats. With `sign` -1, as they change the number that a die needs."""
        return tuple(
            self.cite(one, sign * one.meaning.amount)
            for one in self.of(Meaning, *subjects)
            if isinstance(one.meaning, RollModifier | ChangedStat) and not is_lasting(one.meaning, self.game)
        )

    def dice(self, *rolls: str) -> tuple[Term, ...]:
        return tuple(
            self.cite(one, max(0, min(MOST_EXTRA_DICE, one.meaning.dice)))
            for one in self.of(ExtraDice, *rolls)
            if isinstance(one.meaning, ExtraDice)
        )

    def again(self, *rolls: str) -> tuple[Term, ...]:
        """The rule that allows a second roll, if any does."""
        return tuple(map(self.cite, self.of(RollAgain, *rolls)[:1]))

    def attitude(self, word: str) -> tuple[Term, ...]:
        """The rule by which one of the game's `attitudes` holds, if any does."""
        return tuple(map(self.cite, self.of(SameAs, word)[:1]))

    def included(self, *subjects: str) -> tuple[Term, ...]:
        """Cites those that the profile already includes."""
        if not self.found:
            return ()
        lasting = (one for one in self.of(Meaning, *subjects) if is_lasting(one.meaning, self.game))
        return tuple(dict.fromkeys(map(self.cite, lasting)))


def named_only(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Cites rules in a sum that they add nothing to, such as those that gave it more dice."""
    return tuple(Term(term.rule, 0, term.word) for term in terms)


def _lines(profile: Profile) -> Iterator[Profile]:
    yield profile
    for part in profile.parts:
        yield from _lines(part)


def _is_untaught(army: Army | None) -> bool:
    """Whether an army is known to have no meanings. It cannot be hashed, so it goes by identity."""
    if army is None:
        return False
    if (known := _taught.get(id(army))) is None:
        if len(_taught) >= _MOST_ARMIES:
            _taught.clear()
        holders: list[Army | Profile] = [army, *(line for unit in army.units for line in _lines(unit))]
        taught = any(rule.meanings for holder in holders for rule in holder.special_rules)
        known = _taught[id(army)] = taught, army
    return not known[0]


def _all_of(table: Table, side: Side | None) -> Iterator[tuple[Piece | None, Profile | None, Lesson]]:
    """Every meaning that a side has in play, with the piece and the stat line that bear it."""
    army = table.armies.get(side or "")
    for rule in army.special_rules if army else ():
        yield from ((None, None, Lesson(side or "", rule, meaning)) for meaning in rule.meanings)
    for piece in table.pieces.values():
        if piece.side == side and not piece.removed:
            for line in _lines(piece.profile):
                for rule in line.special_rules:
                    yield from ((piece, line, Lesson(piece.id, rule, meaning)) for meaning in rule.meanings)


def _is_ready(table: Table, lesson: Lesson) -> bool:
    if not lesson.meaning.once:
        return True
    if isinstance(lesson.meaning, SureSuccess):
        return lesson.uses_left(table) > 0
    return lesson.in_use in table.notes


def _is_named(wanted: str, *names: str) -> bool:
    """Whether one of the words between the commas is part of a name, in any letter case."""
    words = filter(None, (word.strip().casefold() for word in wanted.split(",")))
    return not wanted or any(word in name.casefold() for word in words for name in names)


def _names_of(table: Table, other: Piece | None, side: Side | None) -> tuple[str, ...]:
    """A friend goes by its own name alone, or every unit of "Orcs and Goblins" would be a goblin."""
    army = table.armies.get(other.side or "") if other and other.side != side else None
    return (other.profile.name, army.faction if army else "") if other else ()


def _is_near(table: Table, game: Teachable, piece: Piece, bearer: Piece, reach: int) -> bool:
    """At the table Schiri knows no distances, so only the bearer's own unit counts as near."""
    one, other = (table.pieces[game.unit_of(table, each)] for each in (piece, bearer))
    placed = all(each.pose or each.stands for each in (one, other))
    return one is other or (placed and gap(footprint(one), footprint(other)) <= reach)


def lessons_for(
    table: Table, game: Teachable, piece: Piece, role: str = "", against: Piece | None = None
) -> Lessons:
    """What holds for a piece or, with `role`, for its champion, mount or crew. A name counts once."""
    if not piece.profile.special_rules and _is_untaught(table.armies.get(piece.side or "")):
        return Lessons(game)
    unit = game.unit_of(table, piece)
    setup = game.setup_of(table.pieces.get(unit, piece))
    found: list[Lesson] = []
    for bearer, line, lesson in _all_of(table, piece.side):
        meaning = lesson.meaning
        is_own = bearer is None or (bearer.id == piece.id and line is bearer.profile)
        if meaning.holds_for == "bearer":
            on_part = bearer is not None and bearer.id == piece.id and not is_own
            holds = bool(on_part and line and line.slot == role) or (is_own and role != MOUNT)
        elif meaning.holds_for == MOUNT:
            holds = is_own and role == MOUNT
        elif role == MOUNT or bearer is None:
            holds = role != MOUNT
        elif meaning.holds_for == "unit":
            holds = game.unit_of(table, bearer) == unit
        else:
            holds = not meaning.within or _is_near(table, game, piece, bearer, meaning.within)
        if (
            holds
            and setup.charging >= meaning.charging
            and setup.first_round >= meaning.first_round
            and meaning.against in ("", against.profile.troop if against else "")
            and _is_named(meaning.against_named, *_names_of(table, against, piece.side))
            and _is_named(meaning.for_named, piece.profile.name)
            and _is_ready(table, lesson)
            and not any(one.rule.name == lesson.rule.name and one.meaning == meaning for one in found)
        ):
            found.append(lesson)
    return Lessons(game, found)


def lessons_of_side(table: Table, game: Teachable, side: Side, affected: Sequence[Piece] = ()) -> Lessons:
    """What holds for a side's roll. A meaning for its bearer's unit needs that to be `affected`."""
    if _is_untaught(table.armies.get(side)):
        return Lessons(game)
    units = [game.unit_of(table, piece) for piece in affected]
    found = [
        lesson
        for bearer, _, lesson in _all_of(table, side)
        if _is_ready(table, lesson)
        and (lesson.meaning.holds_for != "unit" or (bearer and game.unit_of(table, bearer) in units))
    ]
    return Lessons(game, found)


def lasting_for(table: Table, game: Teachable, name: str) -> Lessons:
    """The meanings in the profiles of a piece and of all who are with it, or of a whole side."""
    piece = table.pieces.get(name)
    side = piece.side if piece else name
    if _is_untaught(table.armies.get(side or "")):
        return Lessons(game)
    found = [
        lesson
        for bearer, _, lesson in _all_of(table, side)
        if not (piece and bearer) or name in (bearer.id, game.unit_of(table, bearer))
    ]
    return Lessons(game, [one for one in found if is_lasting(one.meaning, game)])


def reminds_at(table: Table, side: Side, moment: str) -> bool:
    """Whether the side has a rule in play that its players apply at this moment."""
    found = () if _is_untaught(table.armies.get(side)) else _all_of(table, side)
    return any(isinstance(one.meaning, Reminder) and one.meaning.moment == moment for _, _, one in found)


def allows(ref: Referee, cited: Sequence[Term], who: str) -> bool:
    """Rules that a taught rule steps in, if one is cited. A dispute may say that it does not."""
    return bool(cited) and ref.rule(cited[0].rule, True, terms=cited, unit=who, using=cited[0].word)


def _spend(ref: Referee, lesson: Lesson) -> None:
    ref.record(Noted(lesson.used, lesson.rule.copies - lesson.uses_left(ref.table) + 1))


async def succeeds_anyway(
    ref: Referee, lessons: Lessons, side: Side | None, *rolls: str, about: str = ""
) -> bool:
    """Whether a roll succeeds without dice. Before a rule is used up on `about`, the player is asked."""
    asked = set()
    for lesson in sorted(lessons.of(SureSuccess, *rolls), key=lambda one: one.meaning.once):
        name, rule = lesson.rule.name, lessons.game.rule
        if lesson.meaning.once:
            if name in asked or side is None:
                continue
            asked.add(name)
            if not await ref.confirm(
                side, f"{rule}.spend", first=False, rule=rule, using=name, about=about or lesson.bearer
            ):
                continue
        if allows(ref, (lessons.cite(lesson),), lesson.bearer):
            if lesson.meaning.once:
                _spend(ref, lesson)
            return True
    return False


def rules_for_single_uses(game: Teachable) -> Rulebook:
    """Lets a player call on a rule that holds once a game. It then holds until the turn ends."""
    rules = Rulebook()

    class Use(Action, frozen=True):
        kind = f"{game.rule}.use"
        using: str
        piece: str = ""

    def unused(table: Table, side: Side) -> dict[str, dict[str, Lesson]]:
        found: dict[str, dict[str, Lesson]] = {}
        for bearer, _, lesson in () if _is_untaught(table.armies.get(side)) else _all_of(table, side):
            waiting = lesson.meaning.once and not isinstance(lesson.meaning, SureSuccess)
            if waiting and lesson.uses_left(table) > 0 and lesson.in_use not in table.notes:
                found.setdefault(bearer.id if bearer else "", {})[lesson.rule.name] = lesson
        return found

    @rules.asides
    def single_uses(situation: Situation, side: Side) -> Iterator[Offer]:
        for bearer, names in unused(situation.table, side).items():
            labels = tuple(Text(f"{Use.kind}.named", {"using": name}) for name in names)
            answers = [{"using": name} for name in names]
            yield Offer(Use.kind, answers, bearer or None, labels=labels, rule=game.rule, aside=True)

    @rules.performs(Use)
    async def use(ref: Referee, side: Side, action: Use) -> None:
        lesson = unused(ref.table, side)[action.piece][action.using]
        if allows(ref, (Lessons(game).cite(lesson),), lesson.bearer):
            _spend(ref, lesson)
            ref.record(Noted(lesson.in_use, True, "turn"))

    return rules
