"""The course of a game in either mode: forces, rounds and turns, morale, and the end."""

from collections.abc import Iterator

from schiri_events.outcomes import Noted, PhaseBegan, ZoneMarked
from schiri_events.values import Side, Text, Zone
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import GameClosed, GameStarted, SideLeft
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from .. import settings
from ..happenings import CountingOrders, Finishing, Survivors, TableSet, TurnOver, TurnStarting
from ..names import DEAD, Inputs, Phase, Rule, State
from ..troops.troopers import conscious, starting_force
from . import secrets

rules = Rulebook()

_NEXT = "next"
"""The note that names the base game's next step. It waits for whatever a scenario has queued."""
PREPARE, NEXT_TURN = "inf.prepare", "inf.next-turn"
_COUNT_ORDERS = "inf.count-orders"
LEADERLESS, RETREATING = "leaderless", "retreating"
"""Notes that hold for the active side's turn."""


class EndTurn(Action, frozen=True):
    kind = "inf.end-turn"


class Appoint(Action, frozen=True):
    kind = "inf.appoint"


def then(ref: Referee, task: str | None) -> None:
    ref.record(Noted(_NEXT, task))


@rules.due
def next_step(situation: Situation) -> Task | None:
    task = situation.table.notes.get(_NEXT)
    return Task(task) if isinstance(task, str) else None


def zones(table: Table) -> tuple[Zone, Zone]:
    depth = settings.ZONE_DEPTH.of(table)
    return Zone("south", 0, 0, table.width, depth), Zone("north", 0, table.depth - depth, table.width, depth)


def assign_zones(ref: Referee, south: Side) -> None:
    sides = sorted(ref.table.sides, key=lambda side: side != south)
    for zone, side in zip(zones(ref.table), sides, strict=True):
        ref.record(ZoneMarked(Zone(zone.id, zone.x, zone.y, zone.width, zone.depth, side)))


@rules.on(GameStarted)
async def muster(ref: Referee, _: GameStarted) -> None:
    ref.record(*(ZoneMarked(zone) for zone in zones(ref.table)))
    for side in ref.table.sides:
        secrets.field_force(ref, side)
    ref.later("inf.name-lieutenants")
    then(ref, PREPARE)
    await ref.announce(TableSet())


@rules.task("inf.name-lieutenants")
async def name_lieutenants(ref: Referee, _: str) -> None:
    answers = await ref.ask_all(secrets.lieutenant_question(ref.table, side) for side in ref.table.in_play())
    for side, answer in answers.items():
        secrets.appoint(ref, side, answer)


@rules.performs(EndTurn)
async def end_turn(ref: Referee, side: Side, _: EndTurn) -> None:
    ref.record(PhaseBegan(Phase.TURN_END))
    then(ref, NEXT_TURN)
    await ref.announce(TurnOver(side, side == ref.table.order[-1]))


@rules.task(NEXT_TURN)
async def next_turn(ref: Referee, _: str) -> None:
    table = ref.table
    opens_round = table.round == 0 or table.active == table.order[-1]
    if opens_round and table.round:
        wiped_out = tuple(side for side in table.sides if not survivors(ref, side).any)
        last = table.is_last_round(settings.ROUNDS.of(table))
        if ref.rule(Rule.LENGTH, last or bool(wiped_out), round=table.round, **_wiped_out(wiped_out)):
            then(ref, None)
            await finish(ref, GameClosed())
            return
    side = table.order[0 if opens_round else 1]
    ref.begin_turn(table.round + opens_round, side)
    ref.record(PhaseBegan(Phase.TURN_START))
    then(ref, _COUNT_ORDERS)
    await ref.announce(TurnStarting(side, opens_round))


def _wiped_out(sides: tuple[Side, ...]) -> Inputs:
    return {"wiped-out": sides} if sides else {}


def survivors(situation: Situation, side: Side) -> Survivors:
    table = situation.table
    return situation.consult(Survivors(side, bool(conscious(table, side)), table.armies[side].points))


def points_lost(table: Table, side: Side) -> int:
    """The points of a side's dead and unconscious. Those who have left the table alive are no losses."""
    force = starting_force(table, side)
    return sum(p.profile.points for p in force if p.removed == DEAD or State.UNCONSCIOUS in p.conditions)


def _retreats(ref: Referee, side: Side) -> bool:
    if (lost := points_lost(ref.table, side)) <= 0:
        return False
    force = survivors(ref, side).points
    broken = lost * 100 > force * settings.RETREAT_AT.of(ref.table)
    return ref.rule(Rule.RETREAT, broken, side=side, lost=lost, force=force)


@rules.task(_COUNT_ORDERS)
async def check_morale(ref: Referee, _: str) -> None:
    table = ref.table
    side = table.active or table.order[0]
    then(ref, None)
    retreating = _retreats(ref, side)
    if retreating:
        ref.record(Noted(RETREATING, True, "turn"))
    if not secrets.is_led(table, side):
        secrets.dismiss_lieutenant(ref, side)
    leaderless = retreating or not secrets.is_led(ref.table, side)
    if leaderless and ref.rule(Rule.LOSS_OF_LIEUTENANT, True, side=side):
        ref.record(Noted(LEADERLESS, True, "turn"))
    await ref.announce(CountingOrders(side))


def may_appoint(table: Table, side: Side) -> bool:
    """In Loss of Lieutenant the former one has been dismissed in public, so this tells nothing."""
    vacant = LEADERLESS in table.notes and secrets.lieutenant(table, side) is None
    return vacant and RETREATING not in table.notes and bool(conscious(table, side))


async def appoint_successor(ref: Referee, side: Side) -> None:
    secrets.appoint(ref, side, await ref.ask(side, secrets.lieutenant_question(ref.table, side).offer))
    ref.rule(Rule.LIEUTENANT, "appointed", side=side)


@rules.on(GameClosed)
async def finish(ref: Referee, _: GameClosed) -> None:
    await ref.announce(Finishing())
    ref.end_on_points(Rule.VICTORY)


@rules.on(SideLeft)
async def walk_over(ref: Referee, _: SideLeft) -> None:
    ref.end(Rule.VICTORY, ref.table.in_play())


@rules.status
def morale(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round:
        yield Text("inf.status.round", {"round": table.round, "rounds": settings.ROUNDS.of(table)})
    if RETREATING in table.notes:
        yield Text("inf.status.retreating", {"side": table.active})
    elif LEADERLESS in table.notes:
        yield Text("inf.status.leaderless", {"side": table.active})
