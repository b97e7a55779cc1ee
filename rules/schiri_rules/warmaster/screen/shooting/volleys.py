"""Who can shoot at whom with how many dice, and the shots themselves."""

from collections import Counter
from typing import NamedTuple

from schiri_events.outcomes import ConditionGained
from schiri_events.values import CM, Length, Piece, PieceId, Pose, RuleId
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import advance, bearing
from schiri_rules.geometry.shapes import block
from schiri_rules.geometry.sliding import TOUCH, clip
from schiri_rules.kernel.referee import Referee

from ...board.board import Board, Body, apart, board_of, body_of, near
from ...board.cover import Cover, Threat, cover_of
from ...board.formations import centre_of
from ...board.sight import LANE, SIGHT_RANGE, Eye, View, stand_sees, view_of
from ...names import Mark, Rule
from ...odds import Attack
from ...procedures.casualties import TO_HIT, rule_on_cover, strike, suffer
from ...troops.pieces import has, is_a, marked, shooting_range, stat
from ...troops.vocabulary import Stat, Trait, Troop
from .drive_back import note_fire

BOUNCE = 5 * CM
BLIND = 6


class Shot(NamedTuple):
    stand: Pose
    view: View
    at: int
    """Which of the target's stands it sees."""


class Volley(NamedTuple):
    target: PieceId
    shots: list[Shot]
    blind: bool
    hidden: list[tuple[PieceId, RuleId]]
    """Nearer enemies that cannot be seen, and why."""


def _shots(board: Board, unit: Piece, foe: Body, eye: Eye, blind: bool = False) -> list[Shot]:
    body, shots = body_of(unit), []
    for index, stand in enumerate(body.stands):
        if near(body.parts[index], foe.shape, shooting_range(unit)):
            view, at = stand_sees(board, body, index, foe, eye)
            if blind or not view.hidden_by:
                shots.append(Shot(stand, view, at))
    return shots[: max(0, unit.models - marked(unit, Mark.BUSY_STANDS))]


def aim(table: Table, board: Board, unit: Piece) -> Volley | None:
    """The volley that a unit can shoot: at the nearest visible enemy that is not in combat."""
    body, reach = body_of(unit), shooting_range(unit)
    if not (foes := board.enemies_within(body, reach)):
        return None
    eye = Eye(LANE, is_a(unit, Troop.ARTILLERY), max(reach, SIGHT_RANGE))
    hidden: list[tuple[PieceId, RuleId]] = []
    for foe in foes:
        if table.pieces[foe.id].engaged:
            continue
        if not (rule := view_of(board, body, foe, eye).hidden_by):
            shots = _shots(board, unit, foe, eye)
            return Volley(foe.id, shots, False, hidden) if shots else None
        hidden.append((foe.id, rule))
    if hidden and has(unit, Trait.STONE_THROWER):
        nearest = board.by_id[hidden[0][0]]
        if shots := _shots(board, unit, nearest, eye, blind=True):
            return Volley(nearest.id, shots, True, hidden[:1])
    return None


def covers_against(table: Table, target: Piece, source: Pose) -> list[Cover]:
    threat, land = Threat(source, block(source, target.profile.base), True), board_of(table).land
    return [cover_of(table, land, target, stand, threat) for stand in target.stands]


def _nearest(unit: Piece, volley: Volley, target: Piece) -> Pose:
    """The shooting stand nearest to the target, or the middle of those that are equally near."""
    away = {
        shot.stand: apart(block(shot.stand, unit.profile.base), body_of(target).shape)
        for shot in volley.shots
    }
    return centre_of(tuple(stand for stand in away if away[stand] <= min(away.values()) + TOUCH))


def attack_of(unit: Piece, target: Piece, dice: int, grade: int, blind: bool = False) -> Attack:
    heavy = has(unit, Trait.CANNON) or has(unit, Trait.STONE_THROWER)
    needed = BLIND if blind else TO_HIT + max(0, grade - has(unit, Trait.CANNON))
    return Attack(dice, needed, 0 if heavy else stat(target, Stat.ARMOUR))


def forecast_of(table: Table, unit: Piece, volley: Volley) -> tuple[Attack, int]:
    """The attack, and the drive-back dice that cover takes away."""
    target = table.pieces[volley.target]
    covers = covers_against(table, target, _nearest(unit, volley, target))
    dice = stat(unit, Stat.SHOTS) * len(volley.shots)
    attack = attack_of(unit, target, dice, min(covers).grade, volley.blind)
    return attack, max(0, max(covers).grade - has(unit, Trait.CANNON))


async def shoot_at(
    ref: Referee, shooter: Piece, target_id: PieceId, source: Pose, attack: Attack, blind: bool = False
) -> None:
    """Resolves shots at a unit. `attack` is as against one in the open; exposed stands are hit first."""
    target = ref.table.pieces[target_id]
    covers, pierces = covers_against(ref.table, target, source), has(shooter, Trait.CANNON)
    grade = rule_on_cover(ref, target_id, min(covers))
    if not blind:
        attack = attack._replace(needed=attack.needed + max(0, grade - pierces))
    hits = await strike(ref, shooter, target, attack)

    stand = block(source, shooter.profile.base)
    note_fire(ref, target, hits, max(0, max(covers).grade - pierces), source.point, stand)
    await suffer(ref, target_id, hits, [index for index, cover in enumerate(covers) if cover == min(covers)])


def _bounces(board: Board, unit: Piece, volley: Volley) -> Counter[PieceId]:
    """One die for each further stand that a ball meets behind the stand it was aimed at."""
    target, struck = board.by_id[volley.target], Counter[PieceId]()
    for shot in volley.shots if has(unit, Trait.CANNON) else ():
        aimed, part = target.stands[shot.at], target.parts[shot.at]
        direction, far = bearing(shot.stand.point, aimed.point), 2 * BOUNCE
        _, leaves = clip(aimed.point, advance(aimed, far, direction).point, part) or (0, 0)
        start, end = aimed.point, advance(aimed, far * leaves + BOUNCE, direction).point
        for body in board.bodies:
            struck[body.id] += sum(
                other is not part and bool(clip(start, end, other, -1)) for other in body.parts
            )
    return +struck


async def fire(ref: Referee, unit: Piece, volley: Volley) -> None:
    board, target = board_of(ref.table), ref.table.pieces[volley.target]
    busy = marked(unit, Mark.BUSY_STANDS) + len(volley.shots)
    ref.record(ConditionGained(unit.id, Mark.SHOT, until="phase"))
    ref.record(ConditionGained(unit.id, Mark.BUSY_STANDS, busy, "phase"))
    for foe, rule in volley.hidden:
        if rule == Rule.SIGHT:
            ref.rule(rule, False, unit=unit.id, target=foe)
        else:
            ref.rule(rule, "hidden", unit=foe, other=unit.id)
    if not ref.rule(
        Rule.SHOOT,
        True,
        figures=tuple(shot.view.figure for shot in volley.shots),
        unit=unit.id,
        target=target.id,
        stands=len(volley.shots),
        distance=Length(apart(body_of(unit).shape, body_of(target).shape)),
    ):
        return
    if has(unit, Trait.CANNON) or has(unit, Trait.STONE_THROWER):
        ref.rule(
            Rule.ARTILLERY,
            "fires-blind" if volley.blind else "ignores-armour",
            unit=unit.id,
            target=target.id,
        )
    dice = Counter({target.id: stat(unit, Stat.SHOTS) * len(volley.shots)})
    for other, further in _bounces(board, unit, volley).items():
        if ref.rule(Rule.ARTILLERY, "bounces", unit=unit.id, target=other, dice=further) == "bounces":
            dice[other] += further
    source = _nearest(unit, volley, target)
    for other, count in dice.items():
        attack = attack_of(unit, ref.table.pieces[other], count, 0, volley.blind)
        await shoot_at(ref, unit, other, source, attack, volley.blind)
