"""Markers that appear, move by themselves, and harm those whom they reach."""

from collections.abc import Callable
from functools import partial

from schiri_events.outcomes import Deployed, Moved
from schiri_events.values import Figure, Length, Mode, Piece, PieceId, Point, Pose, Text, Value
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import bearing
from schiri_rules.geometry.measure import gap, nearest_points
from schiri_rules.geometry.shapes import footprint, segment
from schiri_rules.kernel.hooks import RoundEnded, TurnStarted
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..design.objectives import Appears, Marker, Moves
from ..design.values import stretch
from .harming import MOVER, Danger, Ground, endanger
from .places import as_thing, markers, things
from .placing import as_far_as, bring_on, roll_hour
from .plan import Plan, rolled

STIR = "blocks.stir"
Way = tuple[Point, Point] | None


def _is_due(timing: Appears | Moves | None, round: int, opens_round: bool) -> bool:
    return timing is not None and round >= timing.from_round and (opens_round or timing.each == "turn")


def lying(name: PieceId, board: Table) -> Ground:
    thing = as_thing(board.pieces[name])
    return thing.shapes, thing.figures


def _way(plan: Plan, name: PieceId, length: int, direction: int | None, board: Table) -> Way:
    """Without a direction the marker goes up to the nearest unit. None if the board does not show that."""
    piece = board.pieces[name]
    if piece.pose is None:
        return None
    start, own = piece.pose.point, footprint(piece)
    if direction is None:
        prey = min((footprint(u) for u in plan.units(board) if u.pose), key=partial(gap, own), default=None)
        if prey is None:
            return None
        direction, length = bearing(start, nearest_points(own, prey)[1]), min(length, gap(own, prey))
    return start, as_far_as(plan, board, start, direction, length, piece.profile.base.width)


def _swept(piece: Piece, way: Callable[[Table], Way], board: Table) -> Ground:
    if (ends := way(board)) is None:
        return (), ()
    return (segment(*ends, piece.profile.base.width / 2),), (Figure("arrow", ends, tone="bad"),)


async def _move(
    ref: Referee, plan: Plan, marker: Marker, moves: Moves, name: PieceId, mode: Mode
) -> list[Danger]:
    """Where Schiri cannot tell the way, the players are told how to move the marker, and keep its place."""
    table, piece, rule = ref.table, ref.table.pieces[name], plan.rule("moves", marker.id)
    length = await rolled(ref, stretch(moves.distance, plan.unit), rule, name)
    hour, direction = await roll_hour(ref, rule, name) if moves.towards == "random" else (None, None)
    way = partial(_way, plan, name, length, direction)
    known, figures = way(table), _swept(piece, way, table)[1]
    told: dict[str, Value] = {
        "objective": name,
        "distance": Length(length),
        **({"hour": hour} if hour else {}),
    }
    if not ref.rule(rule, True, terms=(), figures=figures, **told):
        return []
    if known:
        ref.record(Moved(name, (Pose(*known[1]),), "roaming"))
    elif mode == "table":
        ref.record(Deployed(name))
    ground = partial(_swept, piece, (lambda board: known) if known else way)
    question = Text("blocks.who-is-in-the-way" if hour else "blocks.who-is-hunted", {**told, MOVER: name})
    return [Danger(name, marker.harm, plan.rule("harm", marker.id), ground, question)] if marker.harm else []


def _around(plan: Plan, marker: Marker, name: PieceId) -> list[Danger]:
    return (
        [Danger(name, marker.harm, plan.rule("harm", marker.id), partial(lying, name))] if marker.harm else []
    )


def roaming_rules(plan: Plan, mode: Mode) -> Rulebook:
    rules = Rulebook()

    @rules.on(TurnStarted)
    async def stir_later(ref: Referee, started: TurnStarted) -> None:
        """It is an action of its own, so that a dispute over it leaves the turn before alone."""
        round, timings = ref.table.round, ((m.moves, m.appears) for m in plan.of(ref.table).marker)
        if any(_is_due(timing, round, started.opens_round) for pair in timings for timing in pair):
            ref.later(STIR, f"{'round' if started.opens_round else 'turn'}-{round}")

    @rules.task(STIR)
    async def stir(ref: Referee, moment: str) -> None:
        """Those in play move first, and then the new ones appear."""
        span, _, number = moment.partition("-")
        table, dangers = ref.table, list[Danger]()
        for marker in plan.of(table).marker:
            if marker.moves and _is_due(marker.moves, int(number), span == "round"):
                for thing in things(table, marker):
                    dangers += await _move(ref, plan, marker, marker.moves, thing.id, mode)
            if marker.appears and _is_due(marker.appears, int(number), span == "round"):
                for _n in range(min(marker.appears.number, marker.number - len(markers(table, marker)))):
                    name = await bring_on(ref, plan, marker, plan.rule("appears", marker.id))
                    dangers += _around(plan, marker, name)
        await endanger(ref, plan, dangers)

    @rules.on(RoundEnded)
    async def harm_those_nearby(ref: Referee, _: RoundEnded) -> None:
        still = [marker for marker in plan.of(ref.table).marker if not (marker.moves or marker.appears)]
        dangers = [
            d for marker in still for t in things(ref.table, marker) for d in _around(plan, marker, t.id)
        ]
        await endanger(ref, plan, dangers)

    return rules if plan.design.marker else Rulebook()
