"""The raid, in the order of its text.

Each clause is under its rule id. A paragraph that begins with "Reading" is Schiri's, not the text's.
"""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from schiri_rules.kit import (
    Action,
    ConditionGained,
    ConditionLost,
    Dropped,
    GameEnding,
    Leaving,
    Length,
    MoveEnded,
    Offer,
    PickedUp,
    Piece,
    PieceId,
    Profile,
    Prospect,
    Referee,
    Removed,
    Rulebook,
    Side,
    Situation,
    Table,
    Term,
    TurnStarted,
    opponent,
)
from schiri_rules.kit.blocks import Carry, OwnMarker, Score, Who

from ...blocks import Blocks, slow_down
from ...happenings import Arranging, OrderTerms, Roaming, Stops
from ...names import UNIT, Mark
from ...procedures.losses import award
from ...procedures.rolling import clock_hour, roll_direction, roll_faces
from ...troops.pieces import units_of
from ...troops.vocabulary import Trait, Troop
from .settings import (
    ABANDON,
    BURDEN,
    CAPTURE,
    DIE,
    EACH,
    EDGE,
    FLEE_AGAIN,
    FLIGHT,
    INSET,
    LONG_EDGES,
    NO_CAPTURE,
    PENALTY,
    PER_UNIT,
    POINTS,
    STEP,
    TERRAIN_HALTS,
    WAGONS,
)
from .wagons import (
    LEFT_BY,
    STILL,
    WAGON,
    WAGON_BASE,
    at_wagon,
    dropping_place,
    starting_places,
    touches_wagon,
)

rules, blocks = Rulebook(), Blocks("raid")


# raid.wagons


@blocks.markers
def wagons(table: Table) -> OwnMarker:
    """Two wagons stand on the centre line, 60 cm from the left edge and 60 cm from the right.

    Reading: a unit holds one wagon at a time.
    """
    return OwnMarker(
        id=WAGON,
        kind=WAGON,
        profile=Profile("Wagon {n}", base=WAGON_BASE, label="raid.wagon-{n}"),
        poses=tuple(starting_places(table.width, table.depth, table.settings)),
        carry=Carry(who=CAPTORS, most=PER_UNIT.of(table)),
    )


@rules.on(Arranging)
async def set_out_the_wagons(ref: Referee, _: Arranging) -> None:
    ref.rule(WAGONS, wagons.of(ref.table).number, distance=Length(INSET.of(ref.table)))
    wagons.set_out(ref)


# raid.flight


@rules.on(TurnStarted)
async def wagons_bolt(ref: Referee, _: TurnStarted) -> None:
    """As each player's turn begins, before initiative, the wagons bolt. Each rolls for itself.

    Reading: they go from left to right. One that is held, or has been abandoned, does not bolt.
    """
    loose = [wagon for wagon in wagons.lying(ref.table) if STILL not in wagon.conditions]
    for wagon in sorted(loose, key=lambda wagon: wagon.pose.x if wagon.pose else 0):
        await _bolt(ref, wagon)


async def _bolt(ref: Referee, wagon: Piece) -> None:
    """A wagon moves D3 × 10 cm in the direction of a scatter die.

    Reading: it halts at a unit, at another wagon, and at terrain that bars chariots.
    """
    table = ref.table
    (face,) = await roll_faces(ref, 1, FLIGHT, wagon)
    steps = face if DIE.of(table) == "d6" else (face + 1) // 2  # A D3 is half a D6, rounded up.
    distance, direction = max(0, steps) * STEP.of(table), await roll_direction(ref, wagon)
    if not ref.rule(FLIGHT, True, wagon=wagon.id, distance=Length(distance), hour=clock_hour(direction)):
        return
    goes_like = Troop.CHARIOT if TERRAIN_HALTS.of(table) else None
    flight = await ref.announce(Roaming(wagon.id, direction, distance, goes_like))
    if flight.at_side_edge or flight.at_long_edge:
        if not await stays_at_the_edge(ref, flight):
            return
    elif flight.halted_by:
        ref.rule(FLIGHT, flight.halted_by, wagon=wagon.id)
    _see_who_takes(ref, wagon.id, table.of_kind(UNIT))


# raid.capture


def capture(ref: Referee, unit: Piece, wagon: Piece) -> None:
    """A unit that touches a wagon has captured it, and its movement ends."""
    if ref.rule(CAPTURE, True, unit=unit.id, wagon=wagon.id):
        ref.record(PickedUp(unit.id, wagon.id), ConditionGained(unit.id, Mark.HALTED, CAPTURE, "turn"))
        ref.clear(wagon.id, STILL, LEFT_BY)


@rules.amends(Stops)
def wagons_end_a_move(table: Table, stops: Stops) -> None:
    """Reading: a wagon on the way ends even a charge."""
    unit = table.pieces[stops.unit]
    if wagons.may_carry(table, unit):
        stops.pieces |= {w.id: CAPTURE for w in wagons.lying(table) if w.pose and not touches_wagon(unit, w)}


@rules.on(MoveEnded)
async def reach_a_wagon(ref: Referee, moved: MoveEnded) -> None:
    """Reading: any move that ends in contact captures, but a unit that left a wagon must first move away."""
    unit = ref.table.pieces[moved.piece]
    for wagon in wagons.lying(ref.table):
        if wagon.conditions.get(LEFT_BY) == unit.id and not touches_wagon(unit, wagon):
            ref.record(ConditionLost(wagon.id, LEFT_BY))
        _see_who_takes(ref, wagon.id, [unit])


def _see_who_takes(ref: Referee, wagon_id: PieceId, units: Sequence[Piece]) -> None:
    """Reading: if several units touch a wagon at once, the active player's takes it."""
    wagon = ref.table.pieces[wagon_id]
    there = at_wagon(ref.table, wagon)
    touching = [unit for unit in units if unit.id in there and unit.id != wagon.conditions.get(LEFT_BY)]
    if takers := [unit for unit in touching if wagons.may_carry(ref.table, unit)]:
        capture(ref, min(takers, key=lambda unit: unit.side != ref.table.active), wagon)
        return
    for unit in touching:
        if not can_capture(unit):
            ref.rule(NO_CAPTURE, True, unit=unit.id, wagon=wagon.id)


# raid.no-capture: artillery, monsters, machines and flyers cannot capture a wagon.

CAPTORS = Who(never=(Troop.ARTILLERY, Troop.MONSTER, Troop.MACHINE, Trait.FLYER))
can_capture = blocks.test(CAPTORS)


# raid.burden


@rules.amends(OrderTerms)
def wagons_are_slow(table: Table, order: OrderTerms) -> None:
    """A unit with a wagon has -1 on all its orders.

    Reading: so has a brigade that it is part of.
    """
    if penalty := PENALTY.of(table):
        slow_down(table, order, wagons.of(table), Term(BURDEN, -penalty, WAGON))


# raid.abandon


class Abandon(Action, frozen=True):
    kind: ClassVar[str] = "raid.leave-wagon"
    piece: PieceId


@rules.asides
def wagon_offers(situation: Situation, side: Side) -> Iterator[Offer]:
    """A unit may give up its wagon at any time."""
    table = situation.table
    for unit in dict.fromkeys(wagon.carrier for wagon in table.of_kind(WAGON)) if table.round else ():
        if unit and table.pieces[unit].side == side:
            yield Offer(Abandon.kind, [{}], unit, rule=ABANDON, aside=side != table.active)


@rules.performs(Abandon)
async def abandon(ref: Referee, side: Side, action: Abandon) -> None:
    _leave(ref, ref.table.pieces[action.piece], "by-choice")


@rules.on(Leaving)
async def drop_the_wagon(ref: Referee, leaving: Leaving) -> None:
    """Reading: a unit that is destroyed, or leaves the table, gives up its wagon."""
    _leave(ref, ref.table.pieces[leaving.piece], "carrier-gone")


def _leave(ref: Referee, unit: Piece, cause: str) -> None:
    """The wagon stays where it is.

    Reading: it does not bolt again, and an enemy that touches it takes it at once.
    """
    for wagon in ref.table.carried_by(unit.id):
        if not ref.rule(ABANDON, True, unit=unit.id, wagon=wagon.id, cause=cause):
            continue
        ref.record(Dropped(unit.id, wagon.id, dropping_place(ref.table, unit)))
        if unit.stands:
            ref.record(ConditionGained(wagon.id, LEFT_BY, unit.id))
        if not FLEE_AGAIN.of(ref.table):
            ref.record(ConditionGained(wagon.id, STILL))
        _see_who_takes(ref, wagon.id, units_of(ref.table, opponent(ref.table, unit.side)))


# raid.score


@blocks.score
def loot(table: Table) -> Score:
    """An army that holds a wagon at the end of the game gets 150 points.

    Reading: it gets them for each wagon.
    """
    points = POINTS.of(table)
    return Score(id="score", count="carried", of=WAGON, each=points, cap=None if EACH.of(table) else points)


@rules.forecast
def wagons_held(situation: Situation) -> list[Prospect]:
    return list(loot.one_by_one(situation.table))


@rules.on(GameEnding)
async def score_the_wagons(ref: Referee, _: GameEnding) -> None:
    for prospect in wagons_held(ref):
        award(ref, prospect)


# raid.edge


async def stays_at_the_edge(ref: Referee, flight: Roaming) -> bool:
    """A wagon never leaves by a side edge of the table, but stops there.

    Reading: the long edges stop it too.
    """
    if flight.at_long_edge and not LONG_EDGES.of(ref.table):
        await escape(ref, flight.piece)
        return False
    ref.rule(EDGE, True, wagon=flight.piece)
    return True


async def escape(ref: Referee, wagon: PieceId) -> None:
    """Reading, if the players choose it: a wagon is lost over a long edge."""
    if not ref.rule(EDGE, False, wagon=wagon):
        await ref.announce(Leaving(wagon))
        ref.record(Removed(wagon, "escaped"))
