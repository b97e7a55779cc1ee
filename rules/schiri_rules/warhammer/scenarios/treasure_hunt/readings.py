"""Schiri's own rules, for what the text of the hunt leaves open."""

from schiri_events.outcomes import Withdrew
from schiri_rules.kernel.hooks import About
from schiri_rules.kit import (
    Casting,
    Charging,
    GameClosed,
    GameEnding,
    MoveEnded,
    Moving,
    Referee,
    RoundEnded,
    Rulebook,
    Shooting,
    Side,
    SideLeft,
    Table,
    TurnStarted,
)

from ...board.contact import still_engaged, surely_touches
from ...happenings import (
    CombatLost,
    Destroyed,
    Fleeing,
    Flying,
    Frenzied,
    LastRound,
    Pursuing,
    PursuitEnded,
    Weakened,
)
from ...procedures import victory_points
from ...procedures.rolling import mark, pick
from ...troops.units import host, is_unbreakable, unit_strength, units_of
from ...troops.vocabulary import Trait
from .carrying import HandOver, PickUp, lift
from .names import BUSY, CLAIMED, COUNT_HEADS, LIFTING, SEARCHED, SEARCHING, TREASURE, Clause
from .rules import roll_for_treasure
from .settings import (
    CARRIER_CHARGES,
    DROP_WHEN_BEATEN,
    HOLDER_WINS,
    PLACES_BY_POINTS,
    PURSUERS_PICK_UP,
    ROUNDS,
    STRENGTH,
)
from .treasure import can_lift, carries, is_dropped, let_go, open_sites, take

rules = Rulebook()


# hunt.search
@rules.forbids(Frenzied, rule=Clause.SEARCH)
def searchers_need_not_charge(table: Table, attempt: Frenzied) -> bool:
    """A frenzied unit that has reached a hiding place need not charge away from it."""
    return any(site.conditions.get(CLAIMED) == attempt.piece for site in open_sites(table))


# hunt.search-roll
@rules.on(TurnStarted)
async def make_the_rolls_that_waited(ref: Referee, started: TurnStarted) -> None:
    """A search ends as the next own turn starts. By a house rule, the roll comes then."""
    for piece in ref.table.pieces_of(started.side):
        ref.clear(piece.id, BUSY)
    while due := [unit.id for unit in units_of(ref.table, started.side) if SEARCHING in unit.conditions]:
        unit = ref.table.pieces[
            await pick(ref, started.side, "hunt.who-rolls-first", due, Clause.SEARCH_ROLL)
        ]
        site = str(unit.conditions[SEARCHING])
        ref.clear(unit.id, SEARCHING)
        if SEARCHED not in ref.table.terrain[site].conditions:
            await roll_for_treasure(ref, unit.id, site)


# hunt.drop
@rules.on(CombatLost)
async def the_unbreakable_drop_it_too(ref: Referee, lost: CombatLost) -> None:
    """By a house rule, a carrier that never breaks drops the treasure on losing a combat."""
    unit = ref.table.pieces[lost.piece]
    never_breaks = is_unbreakable(unit) or Trait.UNDEAD in unit.profile.traits
    applies = DROP_WHEN_BEATEN.of(ref.table) and never_breaks and carries(ref.table, unit.id)
    if applies and ref.rule(Clause.DROP, True, unit=unit.id, cause="beaten"):
        let_go(ref, unit)


# hunt.carry
@rules.forbids(Flying, Frenzied, rule=Clause.CARRY)
def carriers_stay_on_the_ground(table: Table, attempt: About) -> bool:
    """The carrier does not fly, and frenzy does not make it charge."""
    return table.carrier_of(TREASURE) == attempt.piece


@rules.forbids(Charging, Pursuing, rule=Clause.CARRY)
def carriers_keep_out_of_it(table: Table, attempt: About) -> bool:
    """By a house rule, it neither charges nor pursues."""
    return not CARRIER_CHARGES.of(table) and table.carrier_of(TREASURE) == attempt.piece


@rules.performs(HandOver)
async def hand_over(ref: Referee, side: Side, action: HandOver) -> None:
    """By a house rule, it may hand the treasure to a friend in touch."""
    if ref.rule(Clause.CARRY, True, unit=action.piece, other=action.to):
        mark(ref, action.to, LIFTING)
        take(ref, action.to)


# hunt.pick-up
@rules.on(MoveEnded, PursuitEnded)
async def pick_up_on_arrival(ref: Referee, arrival: About) -> None:
    """A unit that is strong enough picks up the dropped treasure by ending a move on it."""
    table, unit = ref.table, ref.table.pieces[arrival.piece]
    allowed = isinstance(arrival, MoveEnded) or PURSUERS_PICK_UP.of(table)
    there = allowed and is_dropped(table) and surely_touches(table, unit, TREASURE)
    if there and can_lift(table, unit) and not unit.engaged:
        lift(ref, unit)


@rules.performs(PickUp)
async def pick_up(ref: Referee, side: Side, action: PickUp) -> None:
    """It may also do so if it already stands there, unless it is fighting."""
    unit = ref.table.pieces[action.piece]
    lift(ref, unit, not await still_engaged(ref, unit))


@rules.forbids(Moving, Shooting, Casting, rule=Clause.PICK_UP)
def lifters_do_nothing_else(table: Table, attempt: About) -> bool:
    """It then neither moves, shoots nor casts that turn."""
    return LIFTING in host(table, table.pieces[attempt.piece]).conditions


# hunt.length
@rules.on(RoundEnded)
async def see_if_time_is_up(ref: Referee, _: RoundEnded) -> None:
    """The game is drawn after 20 rounds, or once no army could lift the treasure."""
    if ref.table.is_last_round(ROUNDS.of(ref.table)) or _is_hopeless(ref.table):
        await ref.announce(GameEnding())
        _call_it_off(ref)


@rules.amends(LastRound)
def time_is_running_out(table: Table, query: LastRound) -> None:
    query.is_last = table.is_last_round(ROUNDS.of(table)) or _is_hopeless(table)


@rules.on(GameClosed)
async def stop_now(ref: Referee, _: GameClosed) -> None:
    """It ends in the same way if the players agree to stop."""
    _call_it_off(ref)


def _call_it_off(ref: Referee) -> None:
    carrier = ref.table.pieces.get(ref.table.carrier_of(TREASURE) or "")
    winners = (carrier.side,) if carrier and carrier.side and HOLDER_WINS.of(ref.table) else ()
    ref.end(Clause.LENGTH, winners, round=ref.table.round)


def _is_hopeless(table: Table) -> bool:
    """Whether no army is strong enough to lift the treasure, even with all its units together."""
    armies = (units_of(table, side) for side in table.sides)
    return all(sum(unit_strength(table, unit) for unit in army) < STRENGTH.of(table) for army in armies)


@rules.on(Destroyed)
async def count_heads_afterwards(ref: Referee, _: Destroyed) -> None:
    if not any(queued.task == COUNT_HEADS for queued in ref.table.queue):
        ref.later(COUNT_HEADS)


# hunt.last-army
@rules.task(COUNT_HEADS)
async def count_heads(ref: Referee, _: str) -> None:
    """A player with no unit left is out, and the last army on the table wins."""
    for side in ref.table.in_play():
        if not ref.table.pieces_of(side) and not ref.rule(Clause.LAST_ARMY, False, side=side):
            ref.record(Withdrew(side))
    if len(ref.table.in_play()) < 2:
        await ref.announce(GameEnding())
    _end_if_alone(ref)


@rules.on(SideLeft)
async def one_fewer(ref: Referee, _: SideLeft) -> None:
    _end_if_alone(ref)


def _end_if_alone(ref: Referee) -> None:
    left = ref.table.in_play()
    if len(left) == 1:
        ref.end(Clause.LAST_ARMY, left, side=left[0])
    if not left:
        _call_it_off(ref)


@rules.on(Weakened, Fleeing, Destroyed)
async def note_the_culprit(ref: Referee, happening: About) -> None:
    if PLACES_BY_POINTS.of(ref.table):
        await victory_points.note_the_culprit(ref, happening)


# hunt.places
@rules.on(GameEnding)
async def score_for_the_places(ref: Referee, _: GameEnding) -> None:
    """By a house rule, victory points rank those who have not won."""
    if PLACES_BY_POINTS.of(ref.table) and ref.table.in_play() and ref.rule(Clause.PLACES, True):
        await victory_points.award(ref)
