"""Deploying in turn, one unit at a time, and the usual limits on where."""

from collections.abc import Sequence

from schiri_events.outcomes import Noted, PhaseBegan
from schiri_events.values import Piece, Side
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import inside_box, within
from schiri_rules.kernel.hooks import TableSet
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation, Task

from ..board.board import board_of
from ..happenings import ArmiesStand, Placed, Placing
from ..names import DEPLOYMENT
from ..troops.vocabulary import Kind

DEPLOYERS = "deployers"
"""The note that lists the sides in the order in which they deploy."""


def unplaced(table: Table, side: Side) -> list[Piece]:
    """What a side may set down next: its units, and only then its characters."""
    waiting = [piece for piece in table.pieces_of(side) if piece.pose is None and piece.carrier is None]
    return [piece for piece in waiting if piece.kind != Kind.CHARACTER] or waiting


def deployers(table: Table) -> list[Side]:
    sides = table.notes.get(DEPLOYERS)
    return [str(side) for side in sides] if isinstance(sides, tuple) else []


async def begin_deployment(ref: Referee, order: Sequence[Side]) -> None:
    """Opens the deployment phase, once the zones are marked. It ends with `ArmiesStand`."""
    await ref.announce(TableSet())
    ref.record(Noted(DEPLOYERS, tuple(order), "turn"), PhaseBegan(DEPLOYMENT, order[0]))


async def pass_on(ref: Referee, _: str = "") -> None:
    """Hands deployment to the next side that has something to set down."""
    sides = deployers(ref.table)
    after = sides.index(ref.table.active or sides[0]) + 1
    waiting = [side for side in sides[after:] + sides[:after] if unplaced(ref.table, side)]
    if not waiting:
        await ref.announce(ArmiesStand())
    elif waiting[0] != ref.table.active:
        ref.record(PhaseBegan(DEPLOYMENT, waiting[0]))


def deploying_in_turn(task: str = "wh.pass-on") -> Rulebook:
    """The rules by which the sides set down a unit each in turn, and at last all their characters at once.

    `task` is the name under which records show that a side with nothing to set down is passed over.
    """
    rules = Rulebook()
    rules.task(task)(pass_on)

    @rules.on(Placed)
    async def next_to_deploy(ref: Referee, placed: Placed) -> None:
        piece = ref.table.pieces[placed.piece]
        if piece.kind != Kind.CHARACTER or not unplaced(ref.table, piece.side or ""):
            await pass_on(ref)

    @rules.due_in(DEPLOYMENT)
    def nothing_to_set_down(situation: Situation) -> Task | None:
        return None if unplaced(situation.table, situation.table.active or "") else Task(task)

    return rules


def outside_the_zone(table: Table, placing: Placing) -> bool:
    """A ban on setting a unit down anywhere but wholly in its side's zone."""
    zone = table.zone_of(placing.piece.side or "")
    box = (zone.x, zone.y, zone.x + zone.width, zone.y + zone.depth) if zone else (0, 0, 0, 0)
    return not inside_box(patch_of(placing.piece), *box)


def is_nearer_an_enemy(table: Table, unit: Piece, than: int) -> bool:
    own = patch_of(unit)
    near = board_of(table).units_near(own, than)
    return any(within(own, patch, than - 1) for other, patch in near if other.side != unit.side)
