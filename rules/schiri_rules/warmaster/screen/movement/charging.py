"""Charges and advances: closing in, the support that follows, and the shots that meet them."""

from itertools import pairwise

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Length, Piece, PieceId, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import to_local
from schiri_rules.geometry.sliding import collide
from schiri_rules.kernel.hooks import Moving, Shooting
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee

from ... import settings as setting
from ...board.board import Board, board_of, body_of
from ...board.contact import Charge
from ...board.formations import backs_up, beside, connected, matched, shapes_of
from ...board.routes import Footing, Move
from ...board.sight import view_of
from ...board.terrain import Gait
from ...names import Mark, Rule
from ...odds import Attack
from ...procedures.casualties import TO_HIT, strike, suffer
from ...procedures.moving import arrow, march, relocate, straight
from ...troops.pieces import confused, flies, has, is_a, marked, stat, units_of
from ...troops.vocabulary import Stat, Trait, Troop

_HEIGHT_SAMPLES = 12


def _rear_supporter(table: Table, unit: Piece) -> Piece | None:
    if not is_a(unit, Troop.INFANTRY) or flies(unit):
        return None
    for other in units_of(table, unit.side):
        able = (
            other.id != unit.id and is_a(other, Troop.INFANTRY) and not other.engaged and not confused(other)
        )
        pairs = ((stand, front) for stand in other.stands for front in unit.stands)
        if able and any(
            backs_up(stand, front, unit.profile.base, only_behind=True) for stand, front in pairs
        ):
            return other
    return None


def _following(table: Table, follower: Piece, leader: Piece) -> Move | None:
    mover, base = Footing(table, board_of(table), follower, Rule.MOVE), follower.profile.base
    places: list[Pose] = []
    for place in (beside(stand, 0, -base.depth * row) for row in (1, 2, 3) for stand in leader.stands):
        parts = shapes_of((*places, place), base)
        try:
            mover.check_place(place)
        except Refusal:
            continue
        free = not mover.foe_within((place,)) and not any(collide(parts[-1], part) for part in parts[:-1])
        if free and connected(parts) and len(places) < len(follower.stands):
            places.append(place)
    if len(places) < len(follower.stands):
        return None
    return straight(follower, matched(follower.stands, tuple(places), base))


async def close_in(ref: Referee, move: Move, gait: Gait, how: str) -> None:
    """Moves a unit into contact; infantry in its rear support may come along."""
    follower = _rear_supporter(ref.table, ref.table.pieces[move.piece])
    await march(ref, move, gait, how)
    ref.record(ConditionGained(move.piece, Mark.EXPOSED))
    leader = ref.table.pieces[move.piece]
    along = (
        _following(ref.table, follower, leader)
        if follower and not ref.forbidden(Moving(follower.id))
        else None
    )
    if along and await ref.confirm(
        owner(leader), "wm.follow", subject=along.piece, rule=Rule.CHARGE, routine=True, other=leader.id
    ):
        await _follow(ref, along, leader)


async def _follow(ref: Referee, move: Move, leader: Piece) -> None:
    if ref.rule(Rule.SUPPORT, True, unit=move.piece, other=leader.id):
        await relocate(ref, move, Rule.SUPPORT)
        ref.record(ConditionGained(move.piece, Mark.HALTED, Rule.SUPPORT, "turn"))


def _closing_shots(table: Table, shooter: Piece, before: Piece, after: Piece) -> int:
    """The dice of the stands that were not yet in contact, and that have the charger before them."""
    if has(shooter, Trait.STONE_THROWER):
        return 0
    earlier = [body_of(table.pieces[foe]) for foe in shooter.engaged if foe != after.id]
    points = [stand.point for stand in (*before.stands, *after.stands)]
    return stat(shooter, Stat.SHOTS) * sum(
        not any(foe.touches(part) for foe in earlier)
        and any(to_local(stand, point)[1] > shooter.profile.base.depth / 2 for point in points)
        for stand, part in zip(shooter.stands, body_of(shooter).parts, strict=True)
    )


async def _closing_fire(ref: Referee, before: Piece) -> None:
    for foe in ref.table.pieces[before.id].engaged:
        shooter, charger = ref.table.pieces[foe], ref.table.pieces[before.id]
        may_shoot = charger.removed is None and not ref.forbidden(Shooting(foe))
        dice = _closing_shots(ref.table, shooter, before, charger) if may_shoot else 0
        if dice and ref.rule(Rule.CLOSING_FIRE, True, unit=foe, target=charger.id, dice=dice):
            hits = await strike(ref, shooter, charger, Attack(dice, TO_HIT, stat(charger, Stat.ARMOUR)))
            if hits:
                total = hits + marked(charger, Mark.CLOSING_HITS)
                ref.record(ConditionGained(charger.id, Mark.CLOSING_HITS, total, "turn"))
                await suffer(ref, charger.id, hits)


def _lowest_level(board: Board, move: Move) -> int:
    return min(
        board.land.level_at(
            (ax + (bx - ax) * step / _HEIGHT_SAMPLES, ay + (by - ay) * step / _HEIGHT_SAMPLES)
        )
        for trail in move.trails
        for (ax, ay), (bx, by) in pairwise(trail)
        for step in range(_HEIGHT_SAMPLES + 1)
    )


async def charge(ref: Referee, plan: Charge, gait: Gait, rule: Rule = Rule.CHARGE) -> bool:
    """Carries out a charge, or under its own rule an advance. False if a dispute has struck it out."""
    board, move = board_of(ref.table), plan.move
    unit: PieceId = move.piece
    before, view = ref.table.pieces[unit], view_of(board, board.by_id[unit], board.by_id[plan.target])
    if not ref.rule(Rule.SIGHT, True, figures=(view.figure,), unit=unit, target=plan.target):
        return False
    if setting.CLASSIC.of(ref.table):
        ref.rule(Rule.CLASSIC, "nearest-edge", unit=unit)
    figures = (arrow(before, move),)
    if not ref.rule(
        rule,
        True,
        figures=figures,
        unit=unit,
        target=plan.target,
        edge=plan.edge,
        distance=Length(move.length),
        allowance=Length(move.allowance),
    ):
        return False
    if setting.HEIGHT_ALONG_CHARGE.of(ref.table):
        ref.record(ConditionGained(unit, Mark.CLIMBED_FROM, _lowest_level(board, move), "turn"))
    if rule is Rule.CHARGE:
        ref.record(ConditionGained(unit, Mark.CHARGED, plan.edge, "turn"))
    await close_in(ref, move, gait, rule)
    await _closing_fire(ref, before)
    return True
