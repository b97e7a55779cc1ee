"""Carrying, dropping and picking up the treasure, and bringing it home."""

from collections.abc import Iterable, Iterator

from schiri_events.outcomes import Dropped, PickedUp
from schiri_events.values import Piece, PieceId, Pose, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import whole
from schiri_rules.geometry.convex import centre_of
from schiri_rules.kernel.hooks import About, Casting, Charging, MoveEnded, Moving, Shooting
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.contact import may_touch, still_engaged, surely_engaged, surely_touches
from ...happenings import (
    CombatLost,
    Destroyed,
    Exits,
    Fleeing,
    Flying,
    Frenzied,
    Marching,
    Mishap,
    Pursuing,
    PursuitEnded,
    WalkedOff,
    Weakened,
)
from ...names import MOVEMENT, WHOLE_TURN, Condition, Mark
from ...procedures.bans import units_that_are
from ...procedures.rolling import mark
from ...troops.units import is_fleeing, is_unbreakable, unit_strength, units_of
from ...troops.vocabulary import Trait
from .terms import (
    CARRIER_CHARGES,
    DROP_WHEN_BEATEN,
    HANDING_OVER,
    LIFTING,
    PURSUERS_PICK_UP,
    STRENGTH,
    TREASURE,
    WHOLLY_OFF,
    Clause,
)
from .treasure import can_lift, carries, is_dropped, is_found

rules = Rulebook()


class PickUp(Action, frozen=True):
    kind = "hunt.pick-up"
    piece: PieceId


class HandOver(Action, frozen=True):
    kind = "hunt.hand-over"
    piece: PieceId
    to: PieceId


def take(ref: Referee, unit: PieceId) -> None:
    ref.record(PickedUp(unit, TREASURE))
    ref.rule(Clause.NO_MARCH, True, unit=unit)


def _let_go(ref: Referee, unit: Piece) -> None:
    ref.record(Dropped(unit.id, TREASURE, Pose(*whole(centre_of(unit))) if unit.pose else None))


@rules.forbids(Marching, rule=Clause.NO_MARCH)
def carriers_do_not_march(table: Table, attempt: Marching) -> bool:
    return table.carrier_of(TREASURE) == attempt.piece


@rules.forbids(Flying, Frenzied, rule=Clause.CARRY)
def carriers_stay_on_the_ground(table: Table, attempt: About) -> bool:
    return table.carrier_of(TREASURE) == attempt.piece


@rules.forbids(Charging, Pursuing, rule=Clause.CARRY)
def carriers_keep_out_of_it(table: Table, attempt: About) -> bool:
    return not CARRIER_CHARGES.of(table) and table.carrier_of(TREASURE) == attempt.piece


rules.forbids(Moving, Shooting, Casting, rule=Clause.PICK_UP)(units_that_are(LIFTING))


@rules.on(Weakened)
async def weigh_the_load(ref: Referee, weakened: Weakened) -> None:
    unit = ref.table.pieces[weakened.piece]
    if ref.table.carrier_of(TREASURE) == unit.id:
        strength, needed = unit_strength(ref.table, unit), STRENGTH.of(ref.table)
        if not ref.rule(
            Clause.CARRY_STRENGTH, strength >= needed, unit=unit.id, unit_strength=strength, needed=needed
        ):
            _let_go(ref, unit)


@rules.on(Fleeing, Destroyed)
async def drop_the_treasure(ref: Referee, happening: Mishap) -> None:
    if ref.table.carrier_of(TREASURE) == happening.piece:
        drops = ref.rule(Clause.DROP, True, unit=happening.piece, cause=happening.cause)
        if drops or isinstance(happening, Destroyed):
            _let_go(ref, ref.table.pieces[happening.piece])


@rules.on(CombatLost)
async def the_unbreakable_drop_it_too(ref: Referee, lost: CombatLost) -> None:
    unit = ref.table.pieces[lost.piece]
    never_breaks = is_unbreakable(unit) or Trait.UNDEAD in unit.profile.traits
    applies = DROP_WHEN_BEATEN.of(ref.table) and never_breaks and carries(ref.table, unit.id)
    if applies and ref.rule(Clause.DROP, True, unit=unit.id, cause="beaten"):
        _let_go(ref, unit)


def _bar_on_lifting(table: Table, unit: Piece) -> RuleId | None:
    driven = Mark.HALTED in unit.conditions or Condition.STUPID in unit.conditions
    return Clause.PICK_UP if driven or surely_engaged(unit) or not can_lift(table, unit) else None


def _lift(ref: Referee, unit: Piece, able: bool = True) -> None:
    if ref.rule(Clause.PICK_UP, able, unit=unit.id, unit_strength=unit_strength(ref.table, unit)):
        mark(ref, unit.id, LIFTING)
        take(ref, unit.id)


@rules.on(MoveEnded, PursuitEnded)
async def pick_up_on_arrival(ref: Referee, arrival: About) -> None:
    table, unit = ref.table, ref.table.pieces[arrival.piece]
    allowed = isinstance(arrival, MoveEnded) or PURSUERS_PICK_UP.of(table)
    there = allowed and is_dropped(table) and surely_touches(table, unit, TREASURE)
    if there and can_lift(table, unit) and not unit.engaged:
        _lift(ref, unit)


@rules.offers_in(MOVEMENT, WHOLE_TURN)
def handling(situation: Situation, side: Side) -> Iterable[Offer | Barred]:
    return _ways_to_handle(situation, side) if is_found(situation.table) else ()


def _ways_to_handle(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    carrier = table.pieces.get(table.carrier_of(TREASURE) or "")
    if is_dropped(table):
        for unit in units_of(table, side):
            if not is_fleeing(unit) and may_touch(table, unit, TREASURE):
                rule, args = _bar_on_lifting(table, unit), {"unit": unit.id}
                if rule:
                    yield Barred(PickUp.kind, rule, unit.id, {**args})
                else:
                    yield Offer(PickUp.kind, [{}], unit.id, args={**args}, rule=Clause.PICK_UP)
    elif carrier and carrier.side == side and HANDING_OVER.of(table):
        able = [u for u in units_of(table, side) if u.id != carrier.id and not _bar_on_lifting(table, u)]
        takers = [{"to": unit.id} for unit in able if may_touch(table, unit, carrier.id)]
        if takers and not surely_engaged(carrier) and not situation.forbidden(Moving(carrier.id)):
            yield Offer(HandOver.kind, takers, carrier.id, args={"unit": carrier.id}, rule=Clause.CARRY)


@rules.performs(PickUp)
async def pick_up(ref: Referee, side: Side, action: PickUp) -> None:
    unit = ref.table.pieces[action.piece]
    _lift(ref, unit, not await still_engaged(ref, unit))


@rules.performs(HandOver)
async def hand_over(ref: Referee, side: Side, action: HandOver) -> None:
    if ref.rule(Clause.CARRY, True, unit=action.piece, other=action.to):
        mark(ref, action.to, LIFTING)
        take(ref, action.to)


@rules.amends(Exits)
def the_way_home(table: Table, exits: Exits) -> None:
    if table.carrier_of(TREASURE) == exits.piece and (
        zone := table.zone_of(owner(table.pieces[exits.piece]))
    ):
        exits.box = zone.x, zone.y, zone.x + zone.width, zone.y + zone.depth
        exits.wholly = WHOLLY_OFF.of(table)


@rules.on(WalkedOff)
async def bring_it_home(ref: Referee, walked: WalkedOff) -> None:
    side = owner(ref.table.pieces[walked.piece])
    if carries(ref.table, walked.piece):
        ref.end(Clause.VICTORY, (side,), unit=walked.piece, side=side)


@rules.status
def whereabouts(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.result or TREASURE not in table.pieces:
        return
    if is_dropped(table):
        yield Text("hunt.status-dropped", {"needed": STRENGTH.of(table)})
    elif carrier := table.pieces.get(table.carrier_of(TREASURE) or ""):
        zone = table.zone_of(owner(carrier))
        args = {"unit": carrier.id, "side": carrier.side, "zone": zone.id if zone else None}
        strengths = {"strength": unit_strength(table, carrier), "needed": STRENGTH.of(table)}
        yield Text("hunt.status-carried", {**args, **strengths})
