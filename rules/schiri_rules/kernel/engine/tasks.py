"""The kernel's own tasks: starting, closing, a side leaving, and players' adjustments."""

from msgspec.structs import replace

from schiri_events import outcomes as out
from schiri_events import proceedings as pro
from schiri_events.values import FULL_TURN, Piece, Pose
from schiri_projections.fold import ADJUSTMENT
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import follow
from schiri_rules.geometry.measure import inside_box, overlaps
from schiri_rules.geometry.shapes import footprint

from ..hooks import Adjusting, ChangeApplied, GameClosed, GameStarted, SideLeft
from ..offers import Refusal
from ..referee import LARGEST_MODIFIER, Referee
from ..rulebook import Rulebook

START = "kernel.start"
WITHDRAW = "kernel.concede"
CLOSE = "kernel.close"
ADJUSTED = "adjusted"
MOST_POINTS = 10_000
MOST_WOUNDS = 100

DUTIES = Rulebook()


@DUTIES.task(START)
async def start(ref: Referee, _: str) -> None:
    await ref.announce(GameStarted())


@DUTIES.task(WITHDRAW)
async def withdraw(ref: Referee, side: str) -> None:
    ref.record(out.Withdrew(side))
    await ref.announce(SideLeft(side))
    if len(ref.table.in_play()) < 2:
        ref.end(WITHDRAW, ref.table.in_play())


@DUTIES.task(CLOSE)
async def close(ref: Referee, _: str) -> None:
    await ref.announce(GameClosed())
    ref.end_on_points(CLOSE)


def objection_to(change: pro.Change, table: Table) -> str | None:
    """The phrase that says why a change cannot be made."""
    if isinstance(change, pro.Points | pro.NextRoll):
        if change.side not in table.sides:
            return "no-side"
        if isinstance(change, pro.Points):
            return None if 0 < abs(change.points) <= MOST_POINTS else "amount"
        return (
            None
            if abs(change.modifier) <= LARGEST_MODIFIER and (change.modifier or change.reroll)
            else "amount"
        )
    piece = table.pieces.get(change.piece)
    if piece is None or piece.removed:
        return None if isinstance(change, pro.Condition) and change.piece in table.terrain else "no-piece"
    if isinstance(change, pro.Casualties):
        fits = 0 <= piece.models - change.models <= max(piece.models, piece.profile.models)
        return (
            None
            if fits and abs(change.wounds) <= MOST_WOUNDS and (change.models or change.wounds)
            else "amount"
        )
    if isinstance(change, pro.Position):
        return _objection_to_place(piece, change.pose, table)
    return None


def _stands_at(piece: Piece, pose: Pose) -> tuple[Pose, ...]:
    return tuple(follow(stand, piece.pose or stand, pose) for stand in piece.stands)


def _objection_to_place(piece: Piece, pose: Pose, table: Table) -> str | None:
    if piece.pose is None:
        return "not-on-board"
    shape = footprint(replace(piece, pose=pose, stands=_stands_at(piece, pose)))
    if not (0 <= pose.facing < FULL_TURN and inside_box(shape, 0, 0, table.width, table.depth)):
        return "off-table"
    others = (other for other in table.on_board() if other.side and other.id != piece.id)
    return "overlap" if piece.side and any(overlaps(shape, footprint(other)) for other in others) else None


def check_change(change: pro.Change, table: Table, conditions: tuple[str, ...]) -> None:
    if isinstance(change, pro.Condition) and change.condition not in conditions:
        raise Refusal(ADJUSTMENT, f"{ADJUSTMENT}.condition", condition=change.condition[:80])
    if objection := objection_to(change, table):
        raise Refusal(ADJUSTMENT, f"{ADJUSTMENT}.{objection}")


@DUTIES.task(ADJUSTMENT)
async def adjust(ref: Referee, line: str) -> None:
    adjusted = ref.recorded(int(line))
    assert isinstance(adjusted, pro.Adjusted)
    change = adjusted.change
    # The action that ran in between may have taken the piece away.
    if not ref.rule(ADJUSTMENT, objection_to(change, ref.table) is None, line=int(line)):
        return
    if not (await ref.announce(Adjusting(change))).done:
        ref.record(*_plain_effects(change, ref.table, ref.last_ruling))
    await ref.announce(ChangeApplied(change))


def _plain_effects(change: pro.Change, table: Table, ruling: int) -> list[out.Event]:
    match change:
        case pro.Points():
            return [out.Scored(change.side, change.points, ADJUSTMENT, ruling)]
        case pro.Condition(present=True):
            return [out.ConditionGained(change.piece, change.condition)]
        case pro.Condition():
            return [out.ConditionLost(change.piece, change.condition)]
        case pro.Position():
            stands = _stands_at(table.pieces[change.piece], change.pose)
            return [out.Moved(change.piece, (change.pose,), ADJUSTED, stands)]
        case pro.Casualties():
            return _casualties(table.pieces[change.piece], change)
    return []


def _casualties(piece: Piece, change: pro.Casualties) -> list[out.Event]:
    losses = out.TookCasualties(piece.id, change.models, max(0, piece.wounds + change.wounds))
    return [losses, out.Removed(piece.id, ADJUSTED)] if change.models == piece.models else [losses]
