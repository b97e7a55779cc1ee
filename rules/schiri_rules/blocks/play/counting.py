"""What a scoring line counts for a side."""

from collections.abc import Iterable

from msgspec.structs import replace

from schiri_events.values import Piece, PieceId, Side
from schiri_projections.table import Table

from ..design.objectives import Marker
from ..design.scoring import Score
from ..design.troops import ANYONE
from .carrying import EXITED
from .errands import done_counter
from .holding import Held
from .places import belongs, is_in, markers, things, things_at
from .plan import Plan, host_of

RUNNING = ("done", "killed", "lost", "exited")
"""A line that is scored several times counts only what is new of these."""


def candidates(plan: Plan, table: Table, line: Score, side: Side) -> list[Piece]:
    """The units of which it matters whether they are inside the line's place."""
    units, kind = plan.units(table, side, line.who), plan.of(table).objectives.get(line.of or "")
    if not isinstance(kind, Marker):
        return units
    carriers = [
        host_of(table, table.pieces[piece.carrier]).id for piece in markers(table, kind) if piece.carrier
    ]
    return [unit for unit in units if unit.id in carriers]


def standing_inside(
    plan: Plan, board: Table, line: Score, side: Side, among: Iterable[PieceId]
) -> tuple[PieceId, ...]:
    """Those that are in the line's place. At an objective that is as near as it takes to hold it."""
    objective = plan.of(board).objectives.get(line.inside or "")
    shapes = tuple(
        shape for thing in things_at(plan, board, line.inside or "", side) for shape in thing.shapes
    )
    reach = plan.length(objective.hold.within) if objective else 0
    return tuple(name for name in among if plan.is_near(board.pieces[name], shapes, reach, line.wholly))


def _measured(
    plan: Plan, table: Table, line: Score, pieces: list[Piece], of: Iterable[Side], unseen: int = 0
) -> int:
    if line.measure == "units":
        seen = (_as_listed(piece) for piece in pieces if not plan.adapter.is_hidden(piece))
        return len(pieces) + sum(plan.admits(line.twice, table, piece) for piece in seen if line.twice)
    if line.measure == "models":
        return sum(piece.models for piece in pieces)
    points = unseen + sum(piece.profile.points for piece in pieces if not plan.adapter.is_hidden(piece))
    whole = sum(plan.adapter.army_points(table, side) for side in of)
    return points if line.measure == "points" else 100 * points // max(1, whole)


def _losses(plan: Plan, table: Table, line: Score, pieces: list[Piece], of: Iterable[Side]) -> int:
    """Only models are counted one by one. A unit and its points count once it is wholly lost."""
    is_lost = plan.adapter.is_lost
    if line.measure == "models":
        return sum(piece.profile.models - (0 if is_lost(piece) else piece.models) for piece in pieces)
    return _measured(plan, table, line, list(filter(is_lost, pieces)), of)


def _troops(plan: Plan, table: Table, line: Score, side: Side) -> int:
    """A hidden piece counts only where the line asks nothing about it, and so tells no secret."""
    adapter, everyone = plan.adapter, [piece for piece in table.pieces.values() if piece.side]
    fitting = [
        piece
        for piece in everyone
        if line.who == ANYONE
        or (not adapter.is_hidden(piece) and plan.admits(line.who, table, _as_listed(piece)))
    ]
    own = [piece for piece in fitting if piece.side == side]
    if line.count == "killed":
        victims = [piece for piece in fitting if side in adapter.credited(table, piece)]
        return _losses(plan, table, line, victims, (other for other in table.sides if other != side))
    if line.count == "lost":
        return _losses(plan, table, line, own, (side,))
    if line.count == "exited":
        return _measured(plan, table, line, [piece for piece in own if EXITED in piece.conditions], (side,))
    seen = sum(
        piece.profile.points for piece in everyone if piece.side == side and not adapter.is_hidden(piece)
    )
    unseen = adapter.army_points(table, side) - seen if line.who == ANYONE else 0
    return _measured(
        plan, table, line, [piece for piece in own if not adapter.is_lost(piece)], (side,), unseen
    )


def _as_listed(piece: Piece) -> Piece:
    """A unit that is gone is judged at the size with which it began."""
    return replace(piece, models=piece.profile.models, removed=None) if piece.removed else piece


def counted(
    plan: Plan, table: Table, line: Score, side: Side, held: Held, inside: Iterable[PieceId]
) -> list[str]:
    """The objectives that count for a side, as `held`, `carried` or `in-state`."""
    kind = line.of or ""
    if line.count == "held":
        return [t.id for t, holder in held if holder == side and belongs(table, t, line.whose, side, kind)]
    objective = plan.of(table).objectives[kind]
    if isinstance(objective, Marker) and line.count == "carried":
        carriers = {
            p.id: host_of(table, table.pieces[p.carrier]) for p in markers(table, objective) if p.carrier
        }
        return [
            name
            for name, unit in carriers.items()
            if unit.side == side
            and plan.admits(line.who, table, _as_listed(unit))
            and (line.inside is None or unit.id in inside)
        ]
    found = [thing for thing in things(table, objective) if belongs(table, thing, line.whose, side, kind)]
    return [thing.id for thing in found if is_in(objective, thing, line.state or "")]


def count(plan: Plan, table: Table, line: Score, side: Side, held: Held, inside: Iterable[PieceId]) -> int:
    """`inside` are the side's candidates that stand in the line's place."""
    if line.count == "done":
        return table.count(done_counter(line.of or "", side))
    if line.count == "present":
        units = [table.pieces[name] for name in inside]
        riders = [piece for unit in units for piece in table.carried_by(unit.id) if piece.side]
        return _measured(plan, table, line, units if line.measure == "units" else units + riders, (side,))
    if line.count == "held" or line.of in plan.of(table).objectives:
        return len(counted(plan, table, line, side, held, inside))
    return _troops(plan, table, line, side)
