"""Which of a unit's stands can try to set a fire: measured on screen, asked at the table."""

from collections.abc import Container

from schiri_rules.geometry.sliding import meet
from schiri_rules.kit import (
    ConditionGained,
    Fact,
    Measurement,
    Noted,
    Number,
    Piece,
    PieceId,
    Referee,
    Table,
    Terrain,
    Value,
    YesNo,
    ground,
    owner,
)

from ...battlefield import unseen
from ...board.board import body_of
from ...mends import FIRES_BY_STAND
from ...names import Mark
from ...screen.combat.blows import combats
from ...troops.pieces import confused, marked
from .settings import BURN_AND_SHOOT, CONFUSED_BURN

TORCHED = "torched"
"""Before `FIRES_BY_STAND`: the condition of a unit that has tried to set a fire in this turn."""


def tried(unit: PieceId, house: PieceId) -> str:
    """The note of how many stands of a unit have rolled at a building in this turn."""
    return f"torches.{unit}.{house}"


def _tries(table: Table, unit: Piece) -> dict[PieceId, int]:
    prefix = tried(unit.id, "")
    return {
        note.removeprefix(prefix): stands
        for note, stands in table.notes.items()
        if note.startswith(prefix) and isinstance(stands, int) and note.removeprefix(prefix) in table.terrain
    }


def free_stands(table: Table, unit: Piece) -> int:
    """How many of its stands have not yet shot or tried to set a fire in this phase."""
    if BURN_AND_SHOOT.of(table):
        return unit.models - sum(_tries(table, unit).values())
    return unit.models - marked(unit, Mark.BUSY_STANDS)


def stands_touching(table: Table, unit: Piece, house: Terrain) -> int:
    """How many stands could roll at a building. One that touches two has rolled at the first."""
    parts = body_of(unit).parts if unit.stands else []
    earlier = [ground(table.terrain[other]) for other in _tries(table, unit)]
    fresh = [part for part in parts if not any(meet(part, other) for other in earlier)]
    return min(free_stands(table, unit), sum(meet(part, ground(house)) for part in fresh))


def left_to_try(table: Table, unit: Piece, houses: list[Terrain]) -> list[Terrain]:
    """Those of the buildings at which a unit still has a stand to roll."""
    if not FIRES_BY_STAND.in_force(table):
        return houses
    if unseen(unit):
        return [house for house in houses if tried(unit.id, house.id) not in table.notes]
    return [house for house in houses if stands_touching(table, unit, house)]


def touched(unit: Piece, houses: list[Terrain]) -> list[Terrain]:
    """Those of the buildings that a unit touches. At the table it may be any of them."""
    if unseen(unit):
        return houses
    body = body_of(unit) if unit.stands else None
    return [house for house in houses if body and body.touches(ground(house))]


def all_in_combat(table: Table) -> set[PieceId]:
    """The units on the board that fight in a combat, or support one."""
    return {unit for combat in combats(table) for unit in combat if table.pieces[unit].stands}


def in_combat(table: Table, unit: PieceId) -> bool:
    return bool(table.pieces[unit].stands) and unit in all_in_combat(table)


def is_free(table: Table, unit: Piece, fighting: Container[PieceId]) -> bool:
    """Reading: each stand tries once a turn, even when confused, but not while its unit supports a combat."""
    spent = TORCHED in unit.conditions or free_stands(table, unit) < 1
    return not (spent or (confused(unit) and not CONFUSED_BURN.of(table)) or unit.id in fighting)


def note_the_try(ref: Referee, unit: Piece, house: Terrain, stands: int) -> None:
    """Reading: a stand that tries does not shoot."""
    if FIRES_BY_STAND.in_force(ref.table):
        ref.record(Noted(tried(unit.id, house.id), stands, "turn"))
    else:
        ref.record(ConditionGained(unit.id, TORCHED, until="turn"))
    if not BURN_AND_SHOOT.of(ref.table):
        busy = marked(unit, Mark.BUSY_STANDS) + stands
        ref.record(ConditionGained(unit.id, Mark.BUSY_STANDS, busy, "phase"))


async def count_torches(ref: Referee, unit: Piece, house: Terrain) -> int:
    """How many dice a unit rolls to burn a building."""
    names: dict[str, Value] = {"unit": unit.id, "building": house.id}
    free = free_stands(ref.table, unit)
    touching = Fact(
        "village.stands-touching",
        Number("stands", 0, free, default=None if FIRES_BY_STAND.in_force(ref.table) else free),
        lambda table: Measurement(min(free, stands_touching(table, table.pieces[unit.id], house))),
        names,
    )
    fighting = Fact(
        "village.in-combat",
        YesNo("fighting", default=False),
        lambda table: Measurement(in_combat(table, unit.id)),
        names,
    )
    count, fights = await ref.facts(owner(unit), [touching, fighting])
    return count if isinstance(count, int) and not fights else 0
