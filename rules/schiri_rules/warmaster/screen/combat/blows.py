"""Who takes part in a combat, and with how many dice each unit strikes at whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from schiri_events.values import Piece, PieceId, RuleId, Term
from schiri_projections.table import Table
from schiri_rules.geometry.nearby import in_box
from schiri_rules.geometry.shapes import Shape

from ...board.board import body_of
from ...board.cover import Cover, Threat, cover_of
from ...board.formations import Edge, backs_up, edge_touching
from ...board.terrain import landscape_of
from ...names import UNIT, Mark, Rule
from ...troops.pieces import companions, confused, has, is_a, marked, stat, units_of
from ...troops.vocabulary import Stat, Trait, Troop

PURSUIT_STEP = 3
"""Centimetres of retreat for each further attack."""
_PRIORITY = {Edge.FRONT: 0, Edge.LEFT: 1, Edge.RIGHT: 1, Edge.REAR: 1, Edge.CORNER: 2}


class Touch(NamedTuple):
    """A contact between a stand and one of an enemy's."""

    edge: Edge
    """The edge with which the stand touches."""
    foe: Piece
    stand: int
    """Which of the enemy's stands it touches."""


class Blow(NamedTuple):
    """The attacks of one unit on those stands of an enemy that have the same cover."""

    attacker: PieceId
    target: PieceId
    cover: Cover
    terms: tuple[Term, ...]

    @property
    def dice(self) -> int:
        return sum(term.amount for term in self.terms)


class Support(NamedTuple):
    """The support that one stand of `unit` gives to a fighting unit."""

    unit: PieceId
    supported: PieceId


def touches_of(table: Table, unit: Piece, index: int) -> list[Touch]:
    stand, base = unit.stands[index], unit.profile.base
    return [
        Touch(edge, foe, theirs)
        for foe in (table.pieces[foe] for foe in unit.engaged)
        for theirs, part in enumerate(body_of(foe).parts)
        if (edge := edge_touching(stand, base, part))
    ]


def supports_of(table: Table, fighters: Sequence[Piece]) -> list[Support]:
    found = []
    for side in table.sides:
        fronts = [
            (unit.id, stand)
            for unit in fighters
            if unit.side == side and is_a(unit, Troop.INFANTRY)
            for index, stand in enumerate(unit.stands)
            if any(touch.edge is Edge.FRONT for touch in touches_of(table, unit, index))
        ]
        for unit in units_of(table, side) if fronts else ():
            if not unit.stands or not is_a(unit, Troop.INFANTRY) or confused(unit):
                continue
            base, shape = unit.profile.base, body_of(unit).shape
            reach = 2 * (base.width + base.depth)
            close = [
                (by, front) for by, front in fronts if in_box((*front.point, *front.point), shape, reach)
            ]
            for index, stand in enumerate(unit.stands if close else ()):
                supported = next((by for by, front in close if backs_up(stand, front, base)), None)
                if supported and not touches_of(table, unit, index):
                    found.append(Support(unit.id, supported))
    return found


def combats(table: Table) -> list[list[PieceId]]:
    """The units of each combat, supporters included."""
    engaged = [unit for unit in table.pieces.values() if unit.engaged and unit.kind == UNIT]
    if not engaged:
        return []
    links = {unit.id: list(unit.engaged) for unit in engaged}
    for supporter, supported in supports_of(table, engaged):
        links.setdefault(supporter, []).append(supported)
        links[supported].append(supporter)
    found: list[list[PieceId]] = []
    for unit in engaged:
        if not any(unit.id in combat for combat in found):
            found.append([unit.id])
            for member in found[-1]:
                found[-1] += [other for other in dict.fromkeys(links[member]) if other not in found[-1]]
    return found


def _outflanked(own: Shape, touch: Touch) -> bool:
    their_edge = edge_touching(touch.foe.stands[touch.stand], touch.foe.profile.base, own)
    return _PRIORITY[touch.edge] == 1 and their_edge is Edge.FRONT


def _modifiers(
    unit: Piece, own: Shape, touches: Sequence[Touch], target: Piece, cover: Cover
) -> Iterator[Term]:
    yield Term(Rule.PROFILE, stat(unit, Stat.ATTACKS), "attacks")
    if Mark.CHARGED in unit.conditions and not cover.grade:
        yield Term(Rule.ATTACKS, 1, "charging")
        if is_a(unit, Troop.CHARIOT, Troop.MONSTER):
            yield Term(Rule.ATTACKS, 1, "impact")
    if Mark.PURSUING in unit.conditions:
        yield Term(Rule.ATTACKS, 1 + marked(unit, Mark.PURSUING) // PURSUIT_STEP, "pursuing")
    fearless = has(unit, Trait.TERRIFYING) or has(unit, Trait.SLAYER)
    if not fearless and any(has(touch.foe, Trait.TERRIFYING) for touch in touches):
        yield Term(Rule.ATTACKS, -1, "terror")
    if any(_outflanked(own, touch) for touch in touches):
        yield Term(Rule.ATTACKS, -1, "outflanked")
    if confused(unit):
        yield Term(Rule.CONFUSION, -1, "confused")
    if has(unit, Trait.SLAYER) and is_a(target, Troop.MONSTER):
        yield Term(Rule.SLAYER, 1, "monster")


def blows_of(table: Table, unit: Piece) -> list[Blow]:
    land, sums = landscape_of(table), dict[tuple[PieceId, Cover], Counter[tuple[RuleId, str]]]()
    climbed = marked(unit, Mark.CLIMBED_FROM) if Mark.CLIMBED_FROM in unit.conditions else None
    for index, (stand, own) in enumerate(zip(unit.stands, body_of(unit).parts, strict=True)):
        touches = touches_of(table, unit, index)
        if not touches:
            continue
        threat = Threat(stand, own, False, Mark.PURSUING not in unit.conditions, climbed)
        first = min(_PRIORITY[touch.edge] for touch in touches)
        cover, target = min(
            (cover_of(table, land, touch.foe, touch.foe.stands[touch.stand], threat), touch.foe.id)
            for touch in touches
            if _PRIORITY[touch.edge] == first
        )
        terms = list(_modifiers(unit, own, touches, table.pieces[target], cover))
        terms.append(Term(Rule.ATTACKS, max(0, -sum(term.amount for term in terms)), "at-least"))
        for term in terms:
            sums.setdefault((target, cover), Counter())[term.rule, term.word] += term.amount
    for leading in list(sums.values())[:1]:
        heroes = companions(table, unit)
        leading[Rule.CHARACTER, "character"] += max((stat(hero, Stat.ATTACKS) for hero in heroes), default=0)
        leading[Rule.ATTACKS, "at-least"] += not any(parts.total() for parts in sums.values())
    return [
        Blow(
            unit.id,
            target,
            cover,
            tuple(Term(rule, amount, word) for (rule, word), amount in parts.items() if amount),
        )
        for (target, cover), parts in sums.items()
        if parts.total()
    ]
