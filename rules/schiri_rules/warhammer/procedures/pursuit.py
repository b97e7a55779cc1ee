"""After the break tests: flight, holding back, pursuit and overrunning."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from schiri_events.outcomes import ConditionGained, Disengaged, Moved
from schiri_events.values import DEGREE, INCH, Length, Piece, PieceId, Pose, RuleId, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, advance, bearing, heading, turn_between
from schiri_rules.geometry.convex import Patch, centre_of, centred, collides, passage, patch_of
from schiri_rules.geometry.measure import SLACK, furthest
from schiri_rules.geometry.nearby import swept_box
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.odds import at_least_once, chance
from schiri_rules.kernel.offers import Odds, odds
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.teaching.lessons import allows

from ..board.approach import Approach, close_ranks
from ..board.board import board_of
from ..board.contact import close_up
from ..board.formations import reshaped
from ..board.gaits import flight_dice
from ..board.routes import ENEMY_GAP
from ..board.sight import face_towards
from ..happenings import ChoosingPursuers, DustSettled, Evading, Pursuing, PursuitEnded
from ..mends import FUGITIVES_FLEE_AGAIN, STAYING_IS_EXPLAINED
from ..names import Cause, Condition, Mark, MoveRule, Rule
from ..troops.teachable import Attitude, Taught, lessons
from ..troops.units import has, has_standard, is_fleeing, is_frenzied, seventh
from ..troops.vocabulary import Trait, Troop
from .charging import FLEE, HOLD, strike_home
from .flight import direction_of_flight, flee, roll_flight, run_away, start_flight
from .leadership import leadership_test, never_flees, odds_to_pass
from .removal import destroy
from .rolling import pick
from .taught import of_unit, roll_distance

RESTRAIN, OVERRUN, STAY = "hold-back", "overrun", "stay"
STILL_FIGHTING = "still-fighting"


class Flight(NamedTuple):
    length: int
    direction: int


def _stands(piece: Piece) -> bool:
    return not piece.removed and not is_fleeing(piece)


def _hindrance(ref: Referee, unit: Piece) -> RuleId | None:
    if unit.profile.troop == Troop.WAR_MACHINE:
        return Rule.MACHINE
    return Rule.MONSTER if Condition.GUARDING in unit.conditions else ref.forbidden(Pursuing(unit.id))


def _explain_staying(ref: Referee, unit: Piece, reason: str) -> None:
    if STAYING_IS_EXPLAINED.in_force(ref.table):
        ref.rule(MoveRule.NO_PURSUIT, reason, unit=unit.id)


def can_pursue(ref: Referee, unit: Piece) -> bool:
    """Whatever holds a steady unit back gets a ruling."""
    if not _stands(unit):
        return False
    if hindrance := _hindrance(ref, unit):
        _explain_staying(ref, unit, hindrance)
        return False
    return not allows(ref, of_unit(ref.table, unit).sure(Taught.STAND_FAST), unit.id)


def must_pursue(unit: Piece) -> bool:
    return is_frenzied(unit) or has(unit, Trait.HATRED) or has(unit, Trait.EAGER)


def _hates_any(table: Table, unit: Piece, foes: Sequence[PieceId]) -> bool:
    return any(lessons(table, unit, against=table.pieces[foe]).attitude(Attitude.HATES) for foe in foes)


async def aftermath(
    ref: Referee,
    units: Sequence[PieceId],
    broken: Sequence[PieceId],
    overrunners: Sequence[PieceId] = (),
    defended: Sequence[PieceId] = (),
) -> None:
    """Resolves flight, pursuit and overrunning for the `units` of one combat, which are still engaged."""
    flights: dict[PieceId, Flight] = {}
    for piece in broken:
        await start_flight(ref, piece, Cause.BROKEN)
    for piece in broken:
        if not (unit := ref.table.pieces[piece]).removed:
            direction = direction_of_flight(ref.table, unit, None) if unit.pose else 0
            flights[piece] = Flight(await roll_flight(ref, piece), direction)
    contacts = _contacts(ref.table, [*units, *flights])
    choices = [ChoosingPursuers(piece, contacts[piece], contacts) for piece in flights]
    chases: dict[PieceId, PieceId] = {}
    for choice in choices:
        choice.settled = (*chases, *(unit for earlier in choices for unit in earlier.stayers))
        await ref.announce(choice)
        chases |= dict.fromkeys(choice.pursuers or (), choice.piece)
    stayers = [unit for choice in choices for unit in choice.stayers]
    quarry = [choice.piece for choice in choices if choice.pursuers is None]
    for piece, foes in contacts.items():
        unit = ref.table.pieces[piece]
        if piece in chases or piece in stayers:
            continue
        open_to = [foe for foe in foes if foe in quarry]
        if any(foe not in flights for foe in foes):
            if open_to and _stands(unit):
                _explain_staying(ref, unit, STILL_FIGHTING)
            continue
        gives_chase = can_pursue(ref, unit) and open_to
        if gives_chase and (target := await _choose_quarry(ref, unit, open_to, flights, piece in defended)):
            chases[piece] = target
    await _give_chase(ref, flights, chases)
    for piece in overrunners:
        await _overrun(ref, ref.table.pieces[piece], piece in defended)
    close_up(ref)
    for choice in choices:
        await ref.announce(DustSettled(choice))


def _contacts(table: Table, units: Sequence[PieceId]) -> dict[PieceId, tuple[PieceId, ...]]:
    """Who touches whom, among these units and all that are linked to them."""
    contacts: dict[PieceId, tuple[PieceId, ...]] = {}
    waiting = list(units)
    for piece in waiting:
        if piece not in contacts:
            contacts[piece] = table.pieces[piece].engaged
            waiting += contacts[piece]
    return contacts


def catch_odds(ref: Referee, unit: Piece, target: PieceId, length: int) -> Odds:
    taught = of_unit(ref.table, unit)
    dice, added = (
        flight_dice(ref, unit) + total(taught.dice(Taught.PURSUE)),
        total(taught.added(Taught.PURSUE)),
    )
    once = chance(dice, lambda faces: (sum(faces) + added) * INCH >= length)
    caught = at_least_once(2, once) if taught.again(Taught.PURSUE) else once
    return odds(Text("wh.odds-to-catch", {"target": target}), caught)


async def _choose_quarry(
    ref: Referee, unit: Piece, fleeing: Sequence[PieceId], flights: dict[PieceId, Flight], defended: bool
) -> PieceId | None:
    is_bound = must_pursue(unit) or _hates_any(ref.table, unit, fleeing)
    options = [*fleeing, *([] if is_bound else [RESTRAIN])]
    chances = [catch_odds(ref, unit, target, flights[target].length) for target in fleeing]
    if RESTRAIN in options and not defended:
        chances += odds_to_pass(ref.table, unit, "wh.odds-to-restrain", MoveRule.RESTRAIN)
    choice = await pick(
        ref, owner(unit), "wh.pursue", options, MoveRule.PURSUIT, unit.id, odds=tuple(chances), unit=unit.id
    )
    if choice != RESTRAIN:
        return choice
    if defended:
        stays = ref.rule(MoveRule.RESTRAIN, True, unit=unit.id, cause=Rule.DEFENDED)
    else:
        stays = await leadership_test(ref, unit.id, MoveRule.RESTRAIN)
    return None if stays else fleeing[0]


async def _give_chase(ref: Referee, flights: dict[PieceId, Flight], chases: dict[PieceId, PieceId]) -> None:
    lengths: dict[PieceId, int] = {}
    caught: dict[PieceId, Piece] = {}
    for piece, target in chases.items():
        unit = ref.table.pieces[piece]
        lengths[piece] = await roll_distance(ref, flight_dice(ref, unit), MoveRule.PURSUIT, unit)
        if has_standard(ref.table.pieces[target]) and ref.rule(Rule.CAPTURE, True, unit=target, by=piece):
            ref.record(ConditionGained(target, Condition.STANDARD_LOST))
        own, theirs = lengths[piece], flights[target].length
        if ref.rule(
            MoveRule.PURSUIT,
            own >= theirs,
            unit=piece,
            target=target,
            distance=Length(own),
            flight=Length(theirs),
        ):
            caught.setdefault(target, unit)
    for piece, flight in flights.items():
        if piece in caught:
            await destroy(ref, piece, Cause.CAUGHT, caught[piece].side)
        elif not ref.table.pieces[piece].removed:
            await run_away(ref, piece, flight.direction, flight.length)
    for piece, target in chases.items():
        if _stands(unit := ref.table.pieces[piece]):
            if unit.engaged:
                ref.record(Disengaged(piece))
            await _surge(ref, piece, flights[target].direction, lengths[piece], flights)


async def _overrun(ref: Referee, unit: Piece, defended: bool) -> None:
    if unit.engaged or unit.pose is None or not can_pursue(ref, unit):
        return
    options = [OVERRUN] if is_frenzied(unit) and not defended else [STAY, OVERRUN]
    if (
        await pick(ref, owner(unit), "wh.overrun", options, MoveRule.OVERRUN, unit.id, unit=unit.id)
        == OVERRUN
    ):
        length = await roll_distance(ref, flight_dice(ref, unit), MoveRule.OVERRUN, unit)
        if ref.rule(MoveRule.OVERRUN, True, unit=unit.id, distance=Length(length)):
            await _surge(ref, unit.id, unit.pose.facing, length)


class _Run(NamedTuple):
    start: Pose
    length: int
    enemy: Piece | None
    """The steady enemy that it runs into."""
    at_edge: bool
    fugitive: Piece | None = None
    """The fleeing enemy that holds it up."""


def _slips_past(unit: Piece, start: Pose, direction: int, length: int, neighbour: Patch) -> bool:
    """A unit at its side does not hold a pursuer, if the run ends clear of it."""
    beside = abs(turn_between(direction, bearing(centre_of(unit), neighbour.centre))) > 20 * DEGREE
    return beside and not collides(patch_of(unit, advance(start, length, direction)), neighbour)


def _clear_run(table: Table, unit: Piece, direction: int, length: int) -> _Run:
    """A pursuer's run. It turns that way if there is room, and goes on until something stops it."""
    board, way = board_of(table), heading(direction)
    start = centred(unit, centre_of(unit), direction)
    if not board.has_room(patch_of(unit, start), unit.id):
        start = pose_of(unit)
    body, enemy, fugitive, reach = patch_of(unit, start), None, None, length
    box = swept_box((body.left, body.bottom, body.right, body.top), way, length)
    things = [(p, patch) for p, patch in board.units.in_box(*box) if p.id != unit.id] + [
        (None, p) for p in board.land.impassable.in_box(*box)
    ]
    for other, patch in things:
        deep = passage(body, way, length, patch)
        if not deep or (other and deep[0] < SLACK and _slips_past(unit, start, direction, length, patch)):
            continue
        hostile = other is not None and other.side != unit.side
        keep = ENEMY_GAP if other and hostile and is_fleeing(other) else 0
        stop = max(0, int((passage(body, way, length, patch, keep) or deep)[0]))
        if stop < reach:
            reach, enemy = stop, other if hostile and not keep else None
            fugitive = other if keep else None
    inside = furthest(reach, lambda n: board.contains(patch_of(unit, advance(start, n, direction))))
    return _Run(start, inside, enemy if inside == reach else None, inside < reach, fugitive)


async def _scatter(ref: Referee, unit: Piece, fugitive: Piece, direction: int, length: int) -> _Run:
    """A fleeing unit in a pursuer's way flees again, and is destroyed if it is still in the way."""
    await flee(ref, fugitive.id, Cause.CHARGED, unit.id)
    still = _clear_run(ref.table, unit, direction, length).fugitive
    if still and still.id == fugitive.id and ref.rule(MoveRule.REACT, True, unit=still.id, charger=unit.id):
        await destroy(ref, still.id, Cause.CAUGHT, unit.side)
    return _clear_run(ref.table, unit, direction, length)


async def _surge(
    ref: Referee, piece: PieceId, direction: int, length: int, just_broken: Container[PieceId] = ()
) -> None:
    unit = ref.table.pieces[piece]
    if unit.pose is None:
        return
    run = _clear_run(ref.table, unit, direction, length)
    from_elsewhere = run.fugitive and run.fugitive.id not in just_broken and not run.fugitive.engaged
    if run.fugitive and from_elsewhere and FUGITIVES_FLEE_AGAIN.in_force(ref.table):
        run = await _scatter(ref, unit, run.fugitive, direction, length)
    if run.enemy and await _gives_way(ref, unit, run.enemy):
        run = _clear_run(ref.table, unit, direction, length)
    route = (run.start, advance(run.start, run.length, direction))
    way = None
    if run.enemy:
        way = close_ranks(
            ref.table, unit, run.enemy, face_towards(run.enemy, unit), Approach(route, run.length)
        )
    if run.enemy and way and ref.rule(MoveRule.PURSUIT, run.enemy.id, unit=piece):
        await strike_home(ref, unit, run.enemy, way, MoveRule.PURSUIT)
    elif board_of(ref.table).has_room(patch_of(unit, route[-1]), piece):
        ref.record(Moved(piece, route, MoveRule.PURSUIT))
        if run.at_edge:
            _come_back(ref, ref.table.pieces[piece])
    await ref.announce(PursuitEnded(piece))


async def _gives_way(ref: Referee, unit: Piece, enemy: Piece) -> bool:
    """In the 7th edition an enemy in a pursuer's way may flee."""
    if not seventh(ref.table) or enemy.engaged or never_flees(enemy) or ref.forbidden(Evading(enemy.id)):
        return False
    choice = await pick(
        ref,
        owner(enemy),
        "wh.react",
        (HOLD, FLEE),
        MoveRule.REACT,
        enemy.id,
        True,
        unit=enemy.id,
        charger=unit.id,
    )
    if ref.rule(MoveRule.REACT, choice, unit=enemy.id, charger=unit.id) != FLEE:
        return False
    await flee(ref, enemy.id, Cause.CHARGED, unit.id)
    return True


def _come_back(ref: Referee, unit: Piece) -> None:
    ref.rule(MoveRule.LEAVE_TABLE, False, unit=unit.id)
    inwards = reshaped(unit, unit.files, pose_of(unit).facing + HALF_TURN)
    if board_of(ref.table).has_room(patch_of(inwards), unit.id):
        ref.record(Moved(unit.id, (pose_of(inwards),), MoveRule.PURSUIT))
    ref.record(ConditionGained(unit.id, Mark.RETURNING, ref.table.turn))
