"""A design together with its base game: what all of the blocks' rules start from."""

from collections.abc import Iterator
from operator import itemgetter
from typing import TypeVar

from schiri_events.values import CM, Piece, RuleId, Side, Value
from schiri_projections.table import Table
from schiri_rules.geometry.measure import covers, within
from schiri_rules.geometry.nearby import Index, box_round_all
from schiri_rules.geometry.shapes import Shape, footprint
from schiri_rules.kernel.dice import Dice
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.scenario import Settings
from schiri_rules.kernel.settings import Setting, number, pick

from ..design import values
from ..design.frame import Design
from ..design.troops import ANYONE, Who
from .adapter import adapter_of
from .numbers import knobs_of, tuned
from .roles import Roles

ATTACKER = "blocks.attacker"
"""The note that names the attacking side."""
WHO_ATTACKS = pick("attacker", ("roll-off", "A", "B"), "blocks.roles", prominent=True)
V = TypeVar("V", bool, int)


class Plan:
    roles = Roles(WHO_ATTACKS, "blocks.pick-role", ATTACKER)

    def __init__(self, design: Design) -> None:
        self.design, self.adapter = design, adapter_of(design.game)
        self.vocabulary = self.adapter.vocabulary
        self.unit = self.vocabulary.game.unit
        self.knobs = knobs_of(design, self.unit)
        rounds = design.rounds or self.vocabulary.rounds
        self.rounds = number("rounds", rounds, 1, 20, self.rule("ending"), prominent=True)
        depth = self.vocabulary.zone_depth if design.setup.depth is None else self.length(design.setup.depth)
        self.zone_depth = Setting(
            "zone-depth", depth, (), depth // 4, 4 * depth, "length", (self.rule("setup"),)
        )

    def rule(self, *parts: str) -> RuleId:
        """Such as `four-fields.score.fields`. Offers and conditions are named in the same way."""
        return ".".join((self.design.id, *parts))

    def consequence(self, ref: Referee, rule: RuleId, verdict: V, **inputs: Value) -> V:
        """Rules on what follows from an action, such as a new state or a trap's hits."""
        return ref.rule(rule, verdict, terms=(), figures=(), **inputs)

    def length(self, written: float | str) -> int:
        return values.length(written, self.unit)

    def under(self, settings: Settings) -> Design:
        return tuned(self.design, self.knobs, settings)

    def _tuned(self, table: Table) -> Design:
        return self.under(table.settings)

    def of(self, table: Table) -> Design:
        """The design as it is played in a game, with its house rules."""
        return table.landscape(self._tuned)

    def _fitting(self, words: tuple[str, ...], table: Table, piece: Piece) -> Iterator[bool]:
        for word in words:
            yield self.vocabulary.troops[word](table, piece)

    def admits(self, who: Who, table: Table, piece: Piece) -> bool:
        """Whether a piece is one of those that a rule is about."""
        return (
            (not who.only or any(self._fitting(who.only, table, piece)))
            and (not who.needs or all(self._fitting(who.needs, table, piece)))
            and not (who.never and any(self._fitting(who.never, table, piece)))
            and piece.models >= who.least_models
            and piece.profile.points >= who.least_points
            and (not who.least_strength or self.adapter.strength(table, piece) >= who.least_strength)
        )

    def counts(self, piece: Piece) -> bool:
        """Whether a piece is a unit that counts now."""
        return self.adapter.is_body(piece) and self.adapter.is_able(piece)

    def units(self, table: Table, side: Side | None = None, who: Who = ANYONE) -> list[Piece]:
        """The units that count now, of one side or of all."""
        pieces = table.pieces_of(side) if side else table.pieces.values()
        return [piece for piece in pieces if self.counts(piece) and self.admits(who, table, piece)]

    def units_around(self, table: Table, shapes: tuple[Shape, ...], reach: int) -> list[Piece]:
        """All units that count and are near the shapes, and some that are a little further."""
        near = standing(table).near(box_round_all(shapes), reach + CM) if shapes else ()
        return [piece for piece, _ in near if self.counts(piece)]

    def is_near(self, unit: Piece, shapes: tuple[Shape, ...], reach: int = 0, wholly: bool = False) -> bool:
        """Never, if Schiri does not know where one of them is."""
        if unit.pose is None:
            return False
        own, reach = footprint(unit), max(reach, self.adapter.touch)
        return any(covers(shape, own) if wholly else within(own, shape, reach) for shape in shapes)


def _shape_of(table: Table, piece: Piece) -> tuple[Piece, Shape] | None:
    return (piece, footprint(piece)) if piece.pose and piece.side and piece.removed is None else None


def _standing(table: Table) -> Index[tuple[Piece, Shape]]:
    return Index(filter(None, table.by_piece(_shape_of).values()), itemgetter(1))


def anyone_stands(table: Table) -> bool:
    """Whether Schiri knows where any army's piece is."""
    return any(p.pose and p.side and p.removed is None for p in table.pieces.values())


def standing(table: Table) -> Index[tuple[Piece, Shape]]:
    """The armies' pieces on the board, each with its shape."""
    return table.board(_standing)


def witness(table: Table) -> Side:
    """The side that is asked how things stand."""
    sides = table.in_play()
    return table.active if table.active in sides else sides[0]


def host_of(table: Table, piece: Piece) -> Piece:
    """The unit that a character has joined, else the piece itself."""
    return table.pieces[piece.carrier] if piece.carrier else piece


def noted(table: Table, note: str) -> int:
    value = table.notes.get(note)
    return value if isinstance(value, int) else 0


async def rolled(ref: Referee, throw: values.Throw, rule: RuleId, subject: str) -> int:
    """What a number or a length comes to. Its dice are nobody's."""
    roll = await ref.roll(Dice(throw.dice, throw.sides), rule, subject, by_referee=True)
    return (roll.total + throw.plus) * throw.times
