"""The score of a combat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from schiri_events.values import Piece, PieceId, Side, Term
from schiri_projections.table import Table
from schiri_rules.kernel.settings import value_of

from ..house_rules import LAP_STRENGTH, PAIRS, THREE_WAY_RESULT
from ..movement.terms import Face
from ..units import has_standard, members, model_strength, rank_bonus, seventh, skirmishes, unit_strength
from ..vocabulary import Condition, Kind, Rule, Trait
from .melee import Melee
from .strikes import lapping

FLANKING_STRENGTH = 5
MOST_OVERKILL = 5
Units = Sequence[PieceId]


class Tally(NamedTuple):
    """What is counted before and during the blows. Wounds are kept by striking and struck unit."""

    ranks: dict[PieceId, int]
    cast: dict[PieceId, tuple[PieceId, ...]]
    """Each unit with the characters in it."""
    wounds: Counter[tuple[PieceId, PieceId]]
    overkill: Counter[tuple[PieceId, PieceId]]

    def standing(self, table: Table, units: Units) -> list[Piece]:
        """What is left of these units, characters who have outlived theirs included."""
        pieces = (table.pieces[piece] for unit in units for piece in self.cast[unit])
        return [piece for piece in pieces if not piece.removed and piece.carrier is None]


def open_tally(table: Table, melee: Melee) -> Tally:
    units = [table.pieces[unit] for unit in melee.units]
    return Tally(
        {unit.id: rank_bonus(table, unit, lapping(unit)) for unit in units},
        {unit.id: tuple(piece.id for piece in members(table, unit)) for unit in units},
        Counter(),
        Counter(),
    )


def contests(table: Table, melee: Melee) -> list[tuple[Units, Units]]:
    """The active player's units against all opponents together, or against each player's in turn."""
    sides = {unit: table.pieces[unit].side for unit in melee.units}
    ours = [unit for unit in melee.units if sides[unit] == melee.side]
    theirs = [unit for unit in melee.units if sides[unit] != melee.side]
    if value_of(table, THREE_WAY_RESULT) != PAIRS:
        return [(ours, theirs)]
    opponents: dict[Side | None, list[PieceId]] = {}
    for unit in theirs:
        opponents.setdefault(sides[unit], []).append(unit)
    return [
        ([unit for unit in ours if any(front.foe in foes for front in melee.fronts_of(unit))], foes)
        for foes in opponents.values()
    ]


def _faces_assailed(table: Table, melee: Melee, unit: Piece, by: Units, skirmishers: bool) -> set[Face]:
    """The sides of a unit that enemies of unit strength 5 or more are fighting."""
    if skirmishes(unit):
        return set()
    foes = [(front.face, table.pieces[front.foe]) for front in melee.fronts_of(unit.id) if front.foe in by]
    strong = [(face, foe) for face, foe in foes if unit_strength(table, foe) >= FLANKING_STRENGTH]
    return {face for face, foe in strong if skirmishers or not skirmishes(foe)}


def _lapped_faces(table: Table, melee: Melee, unit: Piece, foe: Piece) -> set[Face]:
    """Lapping models fill the foe's flanks first, and then go on to its rear."""
    fronts, each = melee.fronts_of(unit.id), model_strength(table, unit.profile)
    if not fronts or fronts[0].foe != foe.id or skirmishes(foe):
        return set()
    least, round_it = int(value_of(table, LAP_STRENGTH)), lapping(unit)
    behind = round_it - 2 * foe.ranks
    return {face for face, models in ((Face.LEFT, round_it), (Face.REAR, behind)) if models * each >= least}


def _banners(table: Table, units: list[Piece]) -> Iterator[Term]:
    pieces = [piece for unit in units for piece in members(table, unit)]
    plain = any(has_standard(piece) for piece in pieces)
    if plain:
        yield Term(Rule.COMBAT_SCORE, 1, "standard")
    bearers = (p for p in pieces if p.kind == Kind.CHARACTER and Trait.BATTLE_STANDARD in p.profile.traits)
    if any(Condition.HIDING not in bearer.conditions for bearer in bearers) and (seventh(table) or not plain):
        yield Term(Rule.BATTLE_STANDARD, 1)


def score(table: Table, melee: Melee, tally: Tally, ours: Units, theirs: Units) -> tuple[Term, ...]:
    """One side's, after the blows. Each bonus counts once."""
    own, foes = tally.standing(table, ours), tally.standing(table, theirs)
    pairs = [(unit, foe) for unit in ours for foe in theirs]
    firm = [
        u for u in own if _faces_assailed(table, melee, u, melee.units, skirmishers=False) <= {Face.FRONT}
    ]
    faces = {face for foe in foes for face in _faces_assailed(table, melee, foe, ours, skirmishers=True)}
    faces |= {face for unit in own for foe in foes for face in _lapped_faces(table, melee, unit, foe)}
    strengths = [sum(unit_strength(table, unit) for unit in units) for units in (own, foes)]
    above = [
        unit in melee.high and foe not in melee.high for unit, foe, *_ in melee.fronts if (unit, foe) in pairs
    ]
    ranks, unshaken = (max((tally.ranks.get(u.id, 0) for u in units), default=0) for units in (own, firm))
    bonuses = (
        Term(Rule.CHALLENGE, min(MOST_OVERKILL, sum(tally.overkill[pair] for pair in pairs)), "overkill"),
        Term(Rule.RANKS, ranks, "ranks"),
        Term(Rule.COMBAT_SCORE, unshaken - ranks, "ranks-disrupted"),
        Term(Rule.UNIT_STRENGTH, int(strengths[0] > strengths[1]), "outnumbering"),
        *_banners(table, own),
        Term(Rule.COMBAT_SCORE, int(bool(own) and any(above)), "high-ground"),
        Term(Rule.COMBAT_SCORE, int(bool(faces & {Face.LEFT, Face.RIGHT})), "flank-attack"),
        Term(Rule.COMBAT_SCORE, 2 * (Face.REAR in faces), "rear-attack"),
    )
    wounds = Term(Rule.COMBAT_SCORE, sum(tally.wounds[pair] for pair in pairs), "wounds-caused")
    return (wounds, *(term for term in bonuses if term.amount))


def has_musician(table: Table, tally: Tally, units: Units) -> bool:
    return any(Trait.MUSICIAN in unit.profile.traits for unit in tally.standing(table, units))
