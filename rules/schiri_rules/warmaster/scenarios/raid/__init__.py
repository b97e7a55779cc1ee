"""Beutezug: two wagons bolt across the table, and both armies want them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from schiri_events.outcomes import ConditionGained, ConditionLost, Dropped, Entered, PickedUp, Removed
from schiri_events.values import CM, Base, Layout, Length, Piece, PieceId, Pose, Profile, Side, Term, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import block, footprint, ground
from schiri_rules.geometry.sliding import collide
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Barred, Offer, Prospect
from schiri_rules.kernel.pieces import opponent, owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Decision, Rulebook, Situation
from schiri_rules.kernel.scenario import Settings
from schiri_rules.kernel.settings import Setting, flag, in_centimetres

from ...battlefield import lay_out, scenario, unseen
from ...board.board import board_of, body_of
from ...board.terrain import GROUNDS, Kind
from ...bots.aims import Aims, Goal, share_out
from ...happenings import (
    Arranging,
    BattleEnding,
    OrderTerms,
    Roaming,
    Stops,
    TurnStarted,
    UnitLeaving,
    UnitMoved,
)
from ...memory import arranged, lasting
from ...names import UNIT, Mark, Phase
from ...procedures.losses import award
from ...procedures.rolling import clock_hour, roll_direction, roll_faces
from ...settings import is_on
from ...troops.pieces import flies, units_of
from ...troops.vocabulary import Troop

WAGONS, FLIGHT, CAPTURE, NO_CAPTURE = "raid.wagons", "raid.flight", "raid.capture", "raid.no-capture"
BURDEN, ABANDON, EDGE, SCORE = "raid.burden", "raid.abandon", "raid.edge", "raid.score"
WAGON, STILL, LEFT_BY = "wagon", "standing-still", "left-by"
WAGON_BASE = Base(4 * CM, 4 * CM, round=True)

COUNT, INSET, DIE, STEP = "wagon-count", "wagon-inset", "wagon-die", "wagon-step"
TERRAIN_HALTS, LONG_EDGES, PER_UNIT = "terrain-halts-wagons", "long-edges-halt", "wagons-per-unit"
PENALTY, FLEE_AGAIN, POINTS, EACH = "wagon-penalty", "wagons-flee-again", "wagon-points", "each-wagon-scores"
SETTINGS = (
    Setting(COUNT, 2, least=1, most=4, rules=(WAGONS,)),
    in_centimetres(INSET, 60, 5, 120, WAGONS),
    Setting(DIE, "d3", ("d3", "d6"), rules=(FLIGHT,)),
    in_centimetres(STEP, 10, 1, 30, FLIGHT),
    flag(TERRAIN_HALTS, True, FLIGHT),
    flag(LONG_EDGES, True, EDGE),
    Setting(PER_UNIT, 1, least=1, most=4, rules=(CAPTURE,)),
    Setting(PENALTY, 1, most=5, rules=(BURDEN,)),
    flag(FLEE_AGAIN, False, ABANDON),
    Setting(POINTS, 150, most=2000, rules=(SCORE,)),
    flag(EACH, True, SCORE),
)

LAYOUT = lay_out(
    (Kind.ROAD, 90, 60, 180, 5),
    (Kind.WOOD, 22, 86, 22, 16),
    (Kind.WOOD, 158, 34, 22, 16),
    (Kind.HILL, 140, 88, 28, 16),
    (Kind.HILL, 40, 32, 28, 16),
    (Kind.FIELD, 90, 78, 16, 10),
    (Kind.MARSH, 90, 42, 16, 10),
)

_UNFIT = Troop.ARTILLERY, Troop.MONSTER, Troop.MACHINE
Carriers = tuple[tuple[PieceId, PieceId | None], ...]
"""Each wagon in play, and who has it."""

rules = Rulebook()


class Capture(Action, frozen=True):
    kind: ClassVar[str] = "raid.report-capture"
    piece: PieceId
    unit: PieceId


class Abandon(Action, frozen=True):
    kind: ClassVar[str] = "raid.leave-wagon"
    piece: PieceId


class Escape(Action, frozen=True):
    kind: ClassVar[str] = "raid.report-escape"
    piece: PieceId


def starting_places(width: int, depth: int, settings: Settings) -> list[Pose]:
    count, inset = int(settings[COUNT]), int(settings[INSET])
    spread = (
        [inset + (width - 2 * inset) * n // (count - 1) for n in range(count)] if count > 1 else [width // 2]
    )
    return [Pose(min(width, max(0, x)), depth // 2) for x in spread]


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    inset, between = int(settings[INSET]), (int(settings[COUNT]) - 1) * WAGON_BASE.width
    if between and layout.width < 2 * inset + between:
        yield Text("raid.too-narrow", {"distance": Length(inset), "least": Length(2 * inset + between)})
        return
    places = [block(place, WAGON_BASE) for place in starting_places(layout.width, layout.depth, settings)]
    for piece in layout.terrain if settings[TERRAIN_HALTS] else ():
        barred = piece.kind in GROUNDS and Troop.CHARIOT not in GROUNDS[piece.kind].admits
        if barred and any(collide(place, ground(piece)) for place in places):
            yield Text("raid.blocked-start", {"ground": piece.id, "distance": Length(inset)})


@rules.on(Arranging)
async def set_out_the_wagons(ref: Referee, _: Arranging) -> None:
    places = starting_places(ref.table.width, ref.table.depth, ref.table.settings)
    ref.rule(WAGONS, len(places), distance=Length(ref.table.number(INSET)))
    for number, place in enumerate(places, 1):
        profile = Profile(f"Wagon {number}", base=WAGON_BASE, label=f"raid.wagon-{number}")
        ref.record(Entered(Piece(f"wagon{number}", WAGON, None, profile, pose=place)))


@arranged
def _wagons(table: Table) -> list[Piece]:
    return table.of_kind(WAGON)


def free_wagons(table: Table) -> list[Piece]:
    return [wagon for wagon in _wagons(table) if wagon.carrier is None]


def can_capture(unit: Piece) -> bool:
    return not flies(unit) and unit.profile.troop not in _UNFIT


def _has_room(table: Table, unit: Piece) -> bool:
    return len(table.carried_by(unit.id)) < table.number(PER_UNIT)


def _touches(unit: Piece, wagon: Piece) -> bool:
    return bool(unit.stands and wagon.pose) and body_of(unit).touches(footprint(wagon))


def _capture(ref: Referee, unit: Piece, wagon: Piece) -> None:
    if ref.rule(CAPTURE, True, unit=unit.id, wagon=wagon.id):
        ref.record(PickedUp(unit.id, wagon.id), ConditionGained(unit.id, Mark.HALTED, CAPTURE, "turn"))
        ref.clear(wagon.id, STILL, LEFT_BY)


def _see_who_takes(ref: Referee, wagon_id: PieceId, units: Sequence[Piece]) -> None:
    """In a tie the active player's unit takes it."""
    wagon = ref.table.pieces[wagon_id]
    touching = [unit for unit in units if _touches(unit, wagon) and unit.id != wagon.conditions.get(LEFT_BY)]
    takers = [unit for unit in touching if can_capture(unit) and _has_room(ref.table, unit)]
    if takers:
        _capture(ref, min(takers, key=lambda unit: unit.side != ref.table.active), wagon)
    for unit in (unit for unit in touching if not takers and not can_capture(unit)):
        ref.rule(NO_CAPTURE, True, unit=unit.id, wagon=wagon.id)


def _escape(ref: Referee, wagon: PieceId) -> None:
    if not ref.rule(EDGE, False, wagon=wagon):
        ref.record(Removed(wagon, "escaped"))


async def _bolt(ref: Referee, wagon: Piece) -> None:
    table = ref.table
    (face,) = await roll_faces(ref, 1, FLIGHT, wagon)
    distance = max(0, face if table.settings[DIE] == "d6" else -(-face // 2)) * table.number(STEP)
    direction = await roll_direction(ref, wagon)
    if not ref.rule(FLIGHT, True, wagon=wagon.id, distance=Length(distance), hour=clock_hour(direction)):
        return
    flight = Roaming(wagon.id, direction, distance, Troop.CHARIOT if is_on(table, TERRAIN_HALTS) else None)
    await ref.announce(flight)
    if flight.at_long_edge and not is_on(table, LONG_EDGES):
        _escape(ref, wagon.id)
        return
    if flight.at_side_edge or flight.at_long_edge:
        ref.rule(EDGE, True, wagon=wagon.id)
    elif flight.halted_by:
        ref.rule(FLIGHT, flight.halted_by, wagon=wagon.id)
    board, wagon = board_of(table), table.pieces[wagon.id]
    if board.bodies and wagon.pose and (near := board.beside(footprint(wagon))):
        _see_who_takes(ref, wagon.id, [table.pieces[body.id] for body in near])


@arranged
def _loose(table: Table) -> list[Piece]:
    """The left one first."""
    loose = [wagon for wagon in free_wagons(table) if STILL not in wagon.conditions]
    return sorted(loose, key=lambda wagon: wagon.pose.x if wagon.pose else 0)


@rules.on(TurnStarted)
async def wagons_bolt(ref: Referee, _: TurnStarted) -> None:
    for wagon in _loose(ref.table):
        await _bolt(ref, wagon)


@rules.amends(Stops)
def wagons_end_a_move(table: Table, stops: Stops) -> None:
    unit = table.pieces[stops.unit]
    if can_capture(unit) and _has_room(table, unit):
        stops.pieces |= {w.id: CAPTURE for w in free_wagons(table) if w.pose and not _touches(unit, w)}


@rules.on(UnitMoved)
async def reach_a_wagon(ref: Referee, moved: UnitMoved) -> None:
    unit = ref.table.pieces[moved.unit]
    for wagon in free_wagons(ref.table):
        if wagon.conditions.get(LEFT_BY) == unit.id and not _touches(unit, wagon):
            ref.record(ConditionLost(wagon.id, LEFT_BY))
        _see_who_takes(ref, wagon.id, [unit])


@rules.amends(OrderTerms)
def wagons_are_slow(table: Table, order: OrderTerms) -> None:
    if table.number(PENALTY) and any(wagon.carrier in order.units for wagon in table.of_kind(WAGON)):
        order.terms.append(Term(BURDEN, -table.number(PENALTY), WAGON))


def _last_position(table: Table, carrier: Piece) -> Pose | None:
    """Under its middle stand, and wholly on the table."""
    if not carrier.stands:
        return None
    (x, y, facing), margin = carrier.stands[len(carrier.stands) // 2], WAGON_BASE.width // 2
    return Pose(min(table.width - margin, max(margin, x)), min(table.depth - margin, max(margin, y)), facing)


def _leave(ref: Referee, unit: Piece, cause: str) -> None:
    for wagon in ref.table.carried_by(unit.id):
        if not ref.rule(ABANDON, True, unit=unit.id, wagon=wagon.id, cause=cause):
            continue
        ref.record(Dropped(unit.id, wagon.id, _last_position(ref.table, unit)))
        if unit.stands:
            ref.record(ConditionGained(wagon.id, LEFT_BY, unit.id))
        if not is_on(ref.table, FLEE_AGAIN):
            ref.record(ConditionGained(wagon.id, STILL))
        _see_who_takes(ref, wagon.id, units_of(ref.table, opponent(ref.table, unit.side)))


@rules.on(UnitLeaving)
async def drop_the_wagon(ref: Referee, leaving: UnitLeaving) -> None:
    _leave(ref, ref.table.pieces[leaving.unit], "carrier-gone")


@lasting
def _reports(table: Table, side: Side, carriers: Carriers) -> list[Offer | Barred]:
    """A capture has to be reported only for units that Schiri cannot see."""
    free = [wagon for wagon, carrier in carriers if carrier is None]
    units = [unit for unit in table.of_kind(UNIT) if unit.pose is None] if free else []
    if not units:
        return []
    loads, most = [carrier for _, carrier in carriers], table.number(PER_UNIT)
    able = [unit for unit in units if can_capture(unit) and loads.count(unit.id) < most]
    ids = tuple(unit.id for unit in sorted(able, key=lambda unit: unit.side != side))
    entries: list[Offer | Barred] = []
    for wagon in free:
        if ids:
            entries.append(
                Offer(Capture.kind, [{"unit": ids[0]}], wagon, (Choice("unit", ids),), rule=CAPTURE)
            )
        if not is_on(table, LONG_EDGES):
            entries.append(Offer(Escape.kind, [{}], wagon, rule=EDGE))
    unfit = [unit for unit in units if unit.side == side and not can_capture(unit)]
    return entries + [Barred(Capture.kind, NO_CAPTURE, unit.id) for unit in unfit]


@rules.offers
def wagon_offers(situation: Situation, side: Side) -> list[Offer | Barred]:
    table = situation.table
    if not table.round or table.phase == Phase.DEPLOYMENT:
        return []
    return _wagon_offers(table, side, side != table.active)


@arranged
def _wagon_offers(table: Table, side: Side, aside: bool) -> list[Offer | Barred]:
    carriers = tuple([(wagon.id, wagon.carrier) for wagon in _wagons(table)])
    entries: list[Offer | Barred] = [
        Offer(Abandon.kind, [{}], unit, rule=ABANDON, aside=aside)
        for unit in {carrier: None for _, carrier in carriers if carrier}
        if table.pieces[unit].side == side
    ]
    return entries if aside else entries + _reports(table, side, carriers)


@rules.performs(Capture)
async def report_capture(ref: Referee, side: Side, action: Capture) -> None:
    _capture(ref, ref.table.pieces[action.unit], ref.table.pieces[action.piece])


@rules.performs(Escape)
async def report_escape(ref: Referee, side: Side, action: Escape) -> None:
    _escape(ref, action.piece)


@rules.performs(Abandon)
async def abandon(ref: Referee, side: Side, action: Abandon) -> None:
    _leave(ref, ref.table.pieces[action.piece], "by-choice")


@arranged
def _held(table: Table) -> list[Prospect]:
    held: list[Prospect] = []
    for wagon in _wagons(table):
        side = owner(table.pieces[wagon.carrier]) if wagon.carrier else None
        if side and (is_on(table, EACH) or all(prospect.side != side for prospect in held)):
            held.append(
                Prospect(side, table.number(POINTS), SCORE, {"wagon": wagon.id, "unit": wagon.carrier})
            )
    return held


@rules.forecast
def wagons_held(situation: Situation) -> list[Prospect]:
    return _held(situation.table)


@rules.on(BattleEnding)
async def score_the_wagons(ref: Referee, _: BattleEnding) -> None:
    for prospect in _held(ref.table):
        award(ref, prospect)


@lasting
def _plays_unseen(table: Table, side: Side | None) -> bool:
    return any(map(unseen, units_of(table, side)))


@rules.status
def whereabouts(situation: Situation) -> list[Text]:
    table = situation.table
    return _status(table, table.round > 0, _plays_unseen(table, table.active))


@arranged
def _status(table: Table, begun: bool, unseen_play: bool) -> list[Text]:
    return list(_status_lines(table, begun, unseen_play))


def _status_lines(table: Table, begun: bool, unseen_play: bool) -> Iterator[Text]:
    wagons = _wagons(table)
    if not begun:
        yield Text("raid.status-start", {"distance": Length(table.number(INSET))})
    elif unseen_play and None in [wagon.carrier for wagon in wagons]:
        yield Text("raid.where-it-halts" if is_on(table, LONG_EDGES) else "raid.where-it-halts-sides")
        if is_on(table, TERRAIN_HALTS):
            yield Text("raid.terrain-halts")
    for wagon in wagons:
        state = "held" if wagon.carrier else "still" if STILL in wagon.conditions else "loose"
        yield Text(
            f"raid.status-{state}",
            {"wagon": wagon.id, "unit": wagon.carrier, "penalty": table.number(PENALTY)},
        )


def _goal(table: Table, unit: Piece) -> Goal | None:
    """A carrier makes for its own table edge; others for the loose wagons."""
    zone = table.zone_of(owner(unit))
    if zone and table.carried_by(unit.id):
        return Goal(
            block(Pose(unit.stands[0].x, zone.y + zone.depth // 2), WAGON_BASE), solid=False, fights=False
        )
    goals = [Goal(footprint(wagon)) for wagon in free_wagons(table) if wagon.pose]
    return share_out(table, unit, goals, lambda unit: can_capture(unit) and _has_room(table, unit), each=2)


def _report(table: Table, board: Table, side: Side, offers: Sequence[Offer]) -> Decision | None:
    for offer in (offer for offer in offers if offer.kind == Capture.kind):
        wagon, field = board.pieces[str(offer.subject)], offer.fields[0]
        for unit in field.options if isinstance(field, Choice) else ():
            if _touches(board.pieces[unit], wagon):
                return Decision(offer, {"unit": unit})
    return None


SCENARIO = scenario("raid", rules, LAYOUT, SETTINGS, objections, Aims(_goal, _report))
