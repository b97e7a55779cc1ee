"""The Shooting phase. It passes by itself when there is nothing left to do in it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from schiri_events.outcomes import ConditionGained, Noted, PhaseBegan
from schiri_events.values import Piece, PieceId, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import Shooting
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ... import odds as chances
from ...board.board import board_of, body_of, checked_at_once
from ...happenings import MoreToShoot
from ...names import Mark, Phase, Rule
from ...procedures.casualties import as_taught, forget_hits
from ...procedures.turns import ending
from ...troops.pieces import shooting_range, stat, units_of
from ...troops.vocabulary import Stat
from ..command.orders import waiting_to_move
from . import magic
from .drive_back import drive_back, next_under_fire
from .volleys import aim, fire, forecast_of

rules = Rulebook(magic.rules)

DRIVE_BACK, TO_COMBAT = "wm.drive-back", "wm.to-combat"
CEASEFIRE = "ceasefire"


class Shoot(Action, frozen=True):
    kind: ClassVar[str] = "wm.shoot-unit"
    piece: PieceId


class ShootAll(Action, frozen=True):
    kind: ClassVar[str] = "wm.shoot-all"


class EndShooting(Action, frozen=True):
    kind: ClassVar[str] = "wm.end-shooting"


def _shooters(table: Table, side: Side | None) -> list[Piece]:
    return [
        unit for unit in units_of(table, side) if stat(unit, Stat.SHOTS) and Mark.SHOT not in unit.conditions
    ]


def _ban(situation: Situation, unit: PieceId) -> RuleId | None:
    """The rule that forbids a unit to shoot, alone or along with all the others."""
    return situation.forbidden(Shooting(unit)) or situation.forbidden(Shoot(unit))


def _next_lots(situation: Situation, shooters: list[Piece]) -> list[PieceId]:
    """The shooters that have an enemy in range, beyond the first few."""
    table = situation.table
    if len(shooters) <= checked_at_once(table):
        return []
    board, free = board_of(table), (unit for unit in shooters if unit.stands and not unit.engaged)
    in_range = (unit.id for unit in free if board.threatened(body_of(unit), shooting_range(unit)))
    return [unit for unit in in_range if not _ban(situation, unit)][int(checked_at_once(table)) :]


def _shots(situation: Situation, shooters: list[Piece], later: list[PieceId]) -> Iterator[Offer | Barred]:
    table, board = situation.table, board_of(situation.table)
    for unit in shooters:
        if ban := _ban(situation, unit.id):
            yield Barred(Shoot.kind, ban, unit.id, {"target": "enemy"})
        elif unit.id in later:
            hints = (Text("wm.not-checked"),)
            yield Offer(Shoot.kind, [{}], unit.id, args={"target": "enemy"}, rule=Rule.SHOOT, hints=hints)
        elif not unit.engaged and (volley := aim(table, board, unit)):
            yield Offer(Shoot.kind, [{}], unit.id, args={"target": volley.target}, rule=Rule.SHOOT)
        else:
            yield Barred(Shoot.kind, Rule.SHOOT, unit.id, {"target": "enemy"})


def _has_offer(entries: Iterable[Offer | Barred]) -> bool:
    return Offer in map(type, entries)


@rules.offers_in(Phase.SHOOTING)
def shooting_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    if waiting_to_move(situation.table, side):
        return
    shooters = _shooters(situation.table, side)
    later = _next_lots(situation, shooters)
    shots = list(_shots(situation, shooters, later))
    if _has_offer(shots):
        yield Offer(ShootAll.kind, [{}], rule=Rule.SHOOT, hints=(Text("wm.shoot-in-lots"),) if later else ())
    yield ending(EndShooting.kind, situation.table)
    yield from shots
    yield from magic.spell_offers(situation, side)


def _can_shoot(situation: Situation, side: Side) -> bool:
    shooters = _shooters(situation.table, side)
    return _has_offer(_shots(situation, shooters, _next_lots(situation, shooters)))


async def _shoot(ref: Referee, unit_id: PieceId, in_lots: bool) -> None:
    """`in_lots`, a unit that finds no target makes way for those that have not looked yet."""
    unit = ref.table.pieces[unit_id]
    if unit.stands and not unit.engaged and (volley := aim(ref.table, board_of(ref.table), unit)):
        await fire(ref, unit, volley)
    elif in_lots:
        ref.rule(Rule.SHOOT, False, unit=unit_id, target="enemy")
        ref.record(ConditionGained(unit_id, Mark.SHOT, until="phase"))


@rules.performs(Shoot)
async def shoot(ref: Referee, side: Side, action: Shoot) -> None:
    ref.require(Shooting(action.piece))
    await _shoot(ref, action.piece, action.piece in _next_lots(ref, _shooters(ref.table, side)))


@rules.performs(ShootAll)
async def shoot_all(ref: Referee, side: Side, action: ShootAll) -> None:
    shooters = _shooters(ref.table, side)
    later = _next_lots(ref, shooters)
    for unit in shooters:
        if unit.id not in later and not _ban(ref, unit.id):
            await _shoot(ref, unit.id, bool(later))


@rules.previews(Shoot)
def preview_shot(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table = situation.table
    unit = table.pieces[str(piece)]
    if not (volley := aim(table, board_of(table), unit)):
        return Preview(rule=Rule.SHOOT)
    target, (attack, cover) = table.pieces[volley.target], forecast_of(table, unit, volley)
    attack = as_taught(table, unit, target, attack)
    chance = chances.volley(attack, stat(target, Stat.HITS) - target.wounds, cover)
    return Preview(
        {},
        figures=tuple(shot.view.figure for shot in volley.shots),
        hints=(
            Text(
                "wm.dice-at",
                {"unit": unit.id, "dice": attack.dice, "needed": attack.needed, "target": target.id},
            ),
        ),
        odds=(
            odds(Text("wm.odds-driven-back"), chance.driven_back),
            odds(Text("wm.odds-confused"), chance.confused),
            odds(Text("wm.odds-loses-stand"), chance.loses_stand),
        ),
    )


@rules.performs(EndShooting)
async def end_shooting(ref: Referee, side: Side, action: EndShooting) -> None:
    ref.record(Noted(CEASEFIRE, True, "phase"))


@rules.due_in(Phase.SHOOTING)
def after_shooting(situation: Situation) -> Task | None:
    table = situation.table
    if table.active is None:
        return None
    if CEASEFIRE not in table.notes and (
        waiting_to_move(table, table.active)
        or magic.can_cast(situation, table.active)
        or _can_shoot(situation, table.active)
        or situation.consult(MoreToShoot()).some
    ):
        return None
    unit = next_under_fire(table)
    return Task(DRIVE_BACK, unit) if unit else Task(TO_COMBAT)


@rules.task(DRIVE_BACK)
async def drive_one_back(ref: Referee, unit: str) -> None:
    if CEASEFIRE not in ref.table.notes:
        ref.record(Noted(CEASEFIRE, True, "phase"))
    await drive_back(ref, unit)


@rules.task(TO_COMBAT)
async def begin_combat(ref: Referee, _: str) -> None:
    forget_hits(ref)
    ref.record(PhaseBegan(Phase.COMBAT))
