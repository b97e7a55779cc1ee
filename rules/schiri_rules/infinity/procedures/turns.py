"""The course of a game in either mode: forces, rounds and turns, morale, and the end."""

from collections.abc import Iterator

from schiri_events.outcomes import Noted, PhaseBegan, ZoneMarked
from schiri_events.values import Side, Text, Zone
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import (
    GameClosed,
    GameEnding,
    GameStarted,
    RoundEnded,
    SideLeft,
    TableSet,
    TurnEnding,
    TurnStarted,
)
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from .. import settings
from ..happenings import CountingOrders, Survivors
from ..names import DEAD, Inputs, Phase, Rule, State
from ..troops.troopers import conscious, starting_force
from . import secrets

rules = Rulebook()

_NEXT = "next"
PREPARE, NEXT_TURN = "inf.prepare", "inf.next-turn"
_NEXT_ROUND, _COUNT_ORDERS = "inf.next-round", "inf.count-orders"
LEADERLESS, RETREATING = "leaderless", "retreating"
"""Notes that hold for the active side's turn."""


class EndTurn(Action, frozen=True):
    kind = "inf.end-turn"


class Appoint(Action, frozen=True):
    kind = "inf.appoint"


def go_on_with(ref: Referee, task: str | None) -> None:
    """Names the base game's next step, which starts once the tasks that a scenario has queued are done."""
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
    go_on_with(ref, PREPARE)
    await ref.announce(TableSet())


@rules.task("inf.name-lieutenants")
async def name_lieutenants(ref: Referee, _: str) -> None:
    answers = await ref.ask_all(secrets.lieutenant_question(ref.table, side) for side in ref.table.in_play())
    for side, answer in answers.items():
        secrets.appoint(ref, side, answer)


@rules.performs(EndTurn)
async def end_turn(ref: Referee, side: Side, _: EndTurn) -> None:
    ref.record(PhaseBegan(Phase.TURN_END))
    go_on_with(ref, NEXT_TURN)
    await ref.announce(TurnEnding(side, side == ref.table.order[-1]))


@rules.task(NEXT_TURN)
async def next_turn(ref: Referee, _: str) -> None:
    table = ref.table
    if not table.round or table.active != table.order[-1]:
        await _begin_turn(ref, opens_round=not table.round)
        return
    await ref.announce(RoundEnded(table.round))
    if table.queue:
        go_on_with(ref, _NEXT_ROUND)
    else:
        await next_round(ref, "")


@rules.task(_NEXT_ROUND)
async def next_round(ref: Referee, _: str) -> None:
    """The game ends after its last round, or once a side has nobody left. Otherwise a round begins."""
    table = ref.table
    wiped_out = tuple(side for side in table.sides if not survivors(ref, side).any)
    inputs: Inputs = {"wiped-out": wiped_out} if wiped_out else {}
    last = table.is_last_round(settings.ROUNDS.of(table))
    if ref.rule(Rule.LENGTH, last or bool(wiped_out), round=table.round, **inputs):
        go_on_with(ref, None)
        await finish(ref, GameClosed())
    else:
        await _begin_turn(ref, opens_round=True)


async def _begin_turn(ref: Referee, *, opens_round: bool) -> None:
    side = ref.table.order[0 if opens_round else 1]
    ref.begin_turn(ref.table.round + opens_round, side)
    ref.record(PhaseBegan(Phase.TURN_START))
    go_on_with(ref, _COUNT_ORDERS)
    await ref.announce(TurnStarted(side, opens_round))


def survivors(situation: Situation, side: Side) -> Survivors:
    table = situation.table
    return situation.consult(Survivors(side, bool(conscious(table, side)), table.armies[side].points))


def ends_the_game(situation: Situation) -> bool:
    """Whether the present turn is the last, as things stand."""
    table = situation.table
    if table.order[-1:] != (table.active,):
        return False
    if table.is_last_round(settings.ROUNDS.of(table)):
        return True
    # An army's list is a secret, so its points are left out.
    left = (situation.consult(Survivors(side, bool(conscious(table, side)), 0)) for side in table.sides)
    return not all(side.any for side in left)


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
    go_on_with(ref, None)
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
    """Whether the side may name a new lieutenant.

    In Loss of Lieutenant the former one has been dismissed in public, so the answer tells no secret.
    """
    vacant = LEADERLESS in table.notes and secrets.lieutenant(table, side) is None
    return vacant and RETREATING not in table.notes and bool(conscious(table, side))


async def appoint_successor(ref: Referee, side: Side) -> None:
    secrets.appoint(ref, side, await ref.ask(side, secrets.lieutenant_question(ref.table, side).offer))
    ref.rule(Rule.LIEUTENANT, "appointed", side=side)


@rules.on(GameClosed)
async def finish(ref: Referee, _: GameClosed) -> None:
    await ref.announce(GameEnding())
    ref.end_on_points(Rule.VICTORY)


@rules.on(SideLeft)
async def win_by_concession(ref: Referee, _: SideLeft) -> None:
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
