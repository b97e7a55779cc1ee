"""Which of a unit's stands can try to set a fire: measured on screen, asked at the table."""

from schiri_rules.geometry.sliding import meet
from schiri_rules.kit import (
    Fact,
    Measurement,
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
from ...names import Mark
from ...screen.combat.blows import combats
from ...troops.pieces import marked
from .layout import standing
from .settings import BURN_AND_SHOOT


def free_stands(table: Table, unit: Piece) -> int:
    """How many of its stands have not yet shot or tried to set a fire in this phase."""
    return unit.models - (0 if BURN_AND_SHOOT.of(table) else marked(unit, Mark.BUSY_STANDS))


def stands_touching(table: Table, unit: Piece, house: Terrain) -> int:
    parts = body_of(unit).parts if unit.stands else []
    return min(free_stands(table, unit), sum(meet(part, ground(house)) for part in parts))


def houses_touched(table: Table, unit: Piece) -> list[Terrain]:
    """The standing buildings that a unit touches. At the table it may be any of them."""
    houses = standing(table)
    return houses if unseen(unit) else [h for h in houses if unit.stands and body_of(unit).touches(ground(h))]


def in_combat(table: Table, unit: PieceId) -> bool:
    """Whether a unit fights in a combat, or supports one."""
    return bool(table.pieces[unit].stands) and any(unit in combat for combat in combats(table))


async def count_torches(ref: Referee, unit: Piece, house: Terrain) -> int:
    """How many dice a unit rolls to burn a building."""
    names: dict[str, Value] = {"unit": unit.id, "building": house.id}
    free = free_stands(ref.table, unit)
    touching = Fact(
        "village.stands-touching",
        Number("stands", 0, free, default=free),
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
