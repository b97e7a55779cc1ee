"""The river, in the order of its text.

Each clause is under its rule id. A paragraph that begins with "Reading" is Schiri's, not the text's.
"""

from collections.abc import Iterator, Sequence

from schiri_rules.geometry.sliding import clip, collide
from schiri_rules.kit import (
    CM,
    Choices,
    Fact,
    GameEnding,
    Measurement,
    Piece,
    PieceId,
    Prospect,
    Referee,
    Rulebook,
    Side,
    Situation,
    Table,
    disc,
)

from ...board.board import body_of
from ...board.terrain import WATER, Kind, landscape_of
from ...happenings import Arranging, Duration
from ...names import UNIT
from ...procedures.losses import award, is_destroyed
from ...procedures.setup import roles, settle_roles
from ...procedures.turns import witness
from ...troops.pieces import flies, has, units_of
from ...troops.vocabulary import Trait
from .layout import LEAST_ZONE
from .settings import CAP, CREDITED, CROSSERS, DEPLOY, GAP, LENGTH, SLAYERS, STANDS, THEFT, WHOLLY

rules = Rulebook()


# river.deploy


@rules.on(Arranging)
async def face_each_other(ref: Referee, plan: Arranging) -> None:
    """The armies deploy as usual, 80 cm apart.

    Reading: the attacker has the bottom edge, and the zones share what is left of the table's depth.
    """
    plan.bottom, _ = await settle_roles(ref)
    plan.depth, plan.rule = max(LEAST_ZONE, (ref.table.depth - GAP.of(ref.table)) // 2), DEPLOY


# river.length


@rules.amends(Duration)
def six_rounds(table: Table, duration: Duration) -> None:
    """Six rounds are played."""
    duration.rule = LENGTH


# river.crossers


def could_count(table: Table, unit: Piece) -> bool:
    """An attacking unit counts if it has at least two stands and is no flyer."""
    return not flies(unit) and unit.models >= STANDS.of(table)


def is_across(table: Table, unit: Piece) -> bool:
    """It must end the game on the defender's side of the river.

    Reading: every stand has water between it and the attacker's edge, and is wholly off water and bridges.
    """
    land = landscape_of(table)
    river, crossings = land.of_kind(*WATER), land.of_kind(*WATER, Kind.BRIDGE)
    for stand, part in zip(unit.stands, body_of(unit).parts, strict=True):
        if not any(clip((stand.x, 0), stand.point, water.shape) for water in river):
            return False
        counts = part if WHOLLY.of(table) else disc(stand.point, CM / 10)
        if any(collide(counts, crossing.shape) for crossing in crossings):
            return False
    return True


def crossers(table: Table, attacker: Side) -> tuple[PieceId, ...]:
    units = units_of(table, attacker)
    return tuple(
        unit.id for unit in units if unit.stands and could_count(table, unit) and is_across(table, unit)
    )


# river.theft


def _fallen(table: Table, attacker: Side) -> list[Piece]:
    """The attacker's destroyed units, the cheapest first."""
    units = [piece for piece in table.pieces.values() if piece.side == attacker and piece.kind == UNIT]
    return sorted(filter(is_destroyed, units), key=lambda unit: unit.profile.points)


def thefts(table: Table, sides: tuple[Side, Side], across: Sequence[PieceId]) -> Iterator[Prospect]:
    """Each unit across takes from the defender one destroyed unit's points: at most 100, cheapest first.

    Reading: the points are only deducted, and the attacker does not gain them.
    """
    attacker, defender = sides
    fallen = [unit for unit in _fallen(table, attacker) if gave_points(unit)]
    for crosser, unit in zip(across, fallen, strict=False):
        points = min(unit.profile.points, CAP.of(table))
        yield Prospect(defender, -points, THEFT, {"unit": crosser, "fallen": unit.id})
        if CREDITED.of(table):
            yield Prospect(attacker, points, THEFT, {"unit": crosser, "fallen": unit.id})


@rules.on(GameEnding)
async def count_the_crossers(ref: Referee, _: GameEnding) -> None:
    """Finds out which units are across, if any points hang on it, and scores their thefts."""
    table, sides = ref.table, roles(ref.table)
    if not sides:
        return
    attacker, fallen = sides[0], _fallen(table, sides[0])
    able = tuple(unit.id for unit in units_of(table, attacker) if could_count(table, unit))
    for unit in fallen:
        if not gave_points(unit):
            ref.rule(SLAYERS, True, unit=unit.id)
    if not able or not any(map(gave_points, fallen)):
        return

    def measure(board: Table) -> Measurement:
        return Measurement(tuple(unit for unit in crossers(board, attacker) if unit in able))

    named = await ref.fact(witness(table), Fact("river.who-crossed", Choices("crossed", able), measure))
    across = [unit for unit in able if isinstance(named, tuple | list) and unit in named]
    count = ref.rule(CROSSERS, len(across), unit=tuple(across), stands=STANDS.of(table))
    # A dispute may have raised the count, and then other able units make it up.
    thieves = [*across, *(unit for unit in able if unit not in across)][: max(0, count)]
    for theft in thefts(table, sides, thieves):
        award(ref, theft)


@rules.forecast
def points_taken_back(situation: Situation) -> Iterator[Prospect]:
    table, sides = situation.table, roles(situation.table)
    if sides and _fallen(table, sides[0]):
        yield from thefts(table, sides, crossers(table, sides[0]))


# river.slayers


def gave_points(fallen: Piece) -> bool:
    """Destroyed slayers give the defender no points, so none can be taken back for them."""
    return not has(fallen, Trait.SLAYER)
