"""Stone throwers and cannon."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import dist

from schiri_events.outcomes import ConditionGained
from schiri_events.values import FULL_TURN, INCH, Figure, Length, Piece, PieceId, Pose, Term
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, advance, bearing, distance, whole
from schiri_rules.geometry.convex import Patch, centre_of, holds, length_within, patch_of
from schiri_rules.geometry.measure import boxes_within, gap, gap_figure
from schiri_rules.geometry.shapes import Shape, disc, segment
from schiri_rules.kernel.referee import Referee

from ...board.aim import is_in_reach, shelters
from ...board.board import board_of
from ...board.places import bases, occupants
from ...board.sight import face_towards
from ...mends import BALL_HITS_THE_MACHINE
from ...names import Cause, Face, Rule
from ...odds import ball_reaches
from ...procedures.casualties import Hits, count_heads, hit_model, hit_unit, named, take_hits
from ...procedures.removal import destroy
from ...procedures.rolling import clamp, throw
from ...troops.blows import Blow, Part, Who, strength_of, target_of
from ...troops.dice import ARTILLERY, D6, SCATTER_HIT
from ...troops.missiles import Missile
from ...troops.units import has, seventh
from ...troops.vocabulary import Trait, Troop, Weapon

STONE_RADIUS = 3 * INCH // 2
LEAST_LOB = 12 * INCH
USUAL_OVERSHOOT = 6 * INCH
CLOCK_FACE = 12
GRAPESHOT_RANGE, GRAPESHOT_STRENGTH = 8 * INCH, 4
JAMMED = "jammed"
"""The value is the last round in which it cannot fire."""
DESTROYED, CLEARS, DUD = "blown-up", "jammed", "dud"


def muzzle(machine: Piece, target: Piece) -> Pose:
    """The front of the machine, once it has pivoted towards its target."""
    middle = Pose(*whole(centre_of(machine)), bearing(centre_of(machine), centre_of(target)))
    return advance(middle, machine.profile.base.depth / 2)


def guesses(table: Table, missile: Missile) -> tuple[int, int]:
    return LEAST_LOB if missile.rule == Rule.STONE_THROWER and seventh(table) else 0, missile.reach


def good_guess(table: Table, machine: Piece, missile: Missile, target: Piece) -> int:
    """A sensible range to guess, for those who may measure."""
    least, most = guesses(table, missile)
    length = distance(muzzle(machine, target).point, centre_of(target))
    if missile.rule == Rule.CANNON:
        length -= USUAL_OVERSHOOT + target.profile.base.depth * target.ranks // 2 + 2 * INCH
    return min(most, max(least, length))


def _crosses(start: Vector, end: Vector, patch: Patch) -> bool:
    return holds(patch, start) or length_within(start, end, patch, 0) > 0


def _flight(start: Pose, guess: int, overshoot: int, bounce: int | None) -> tuple[Vector, Vector]:
    landing, stop = ball_reaches(guess, overshoot, bounce)
    return advance(start, landing).point, advance(start, stop).point


def _drift(aim: Pose, hour: int, inches: int) -> Vector:
    """Where a stone lands that scatters towards an hour of the clock, with 12 as the line of fire."""
    return advance(aim, inches * INCH, aim.facing + hour * FULL_TURN // CLOCK_FACE).point


def _under(stone: Shape, patch: Patch) -> bool:
    return boxes_within(stone, patch) and gap(stone, patch) == 0


def chance_to_strike(machine: Piece, missile: Missile, target: Piece, guess: int) -> Fraction:
    """The chance that the ball or the stone touches the target at all."""
    start, patch = muzzle(machine, target), patch_of(target)
    rolls = [inches for inches in ARTILLERY if inches]
    if missile.rule == Rule.CANNON:
        flights = (_flight(start, guess, first, second) for first in rolls for second in ARTILLERY)
        return Fraction(sum(_crosses(*flight, patch) for flight in flights), D6 * D6)
    aim, true = advance(start, guess), Fraction(D6 + 1 - SCATTER_HIT, D6)
    drifts = [_drift(aim, hour, inches) for hour in range(CLOCK_FACE) for inches in rolls]
    astray = Fraction(sum(_under(disc(spot, STONE_RADIUS), patch) for spot in drifts), len(drifts))
    return Fraction(len(rolls), D6) * (
        true * _under(disc(aim.point, STONE_RADIUS), patch) + (1 - true) * astray
    )


def _models_near(table: Table, shape: Shape) -> Iterator[tuple[Piece, int, int, Who, Patch]]:
    for unit, patch in board_of(table).units:
        for rank in range(unit.ranks) if boxes_within(shape, patch) else ():
            for file, (who, base) in enumerate(
                zip(occupants(table, unit, rank), bases(unit, rank), strict=True)
            ):
                yield unit, rank, file, who, base


async def _strike(ref: Referee, struck: list[tuple[PieceId, Who]], blow: Blow) -> None:
    """Hits the models struck. A comrade's warning can save a character or champion."""
    table, hits = ref.table, Counter[Who]()
    for name, who in struck:
        unit = table.pieces[name]
        if unit.removed:
            continue
        count_heads(ref, name, blow.source)
        if who != Who(name) and shelters(table, unit, table.pieces[who.piece]):
            warned = (await throw(ref, 1, Rule.CHAMPION, unit, 2)).faces[0] >= 2
            who = Who(name) if ref.rule(Rule.CHAMPION, warned, unit=named(who)) else who
        hits[who] += 1
    for who, count in hits.items():
        is_machine = table.pieces[who.piece].profile.troop == Troop.WAR_MACHINE
        squarely = (
            is_machine and blow.strength[0].rule == Rule.CANNON and BALL_HITS_THE_MACHINE.in_force(table)
        )
        if who.part == Part.CHAMPION or squarely:
            await take_hits(ref, Hits(count), blow, target_of(table, who))
        elif not table.pieces[who.piece].removed:
            await hit_model(ref, Hits(count), blow, table.pieces[who.piece])


def _blow(machine: Piece, missile: Missile, strength: int) -> Blow:
    return Blow(
        strength_of(strength, missile.rule),
        by=machine.side,
        source=machine.id,
        shot=True,
        ignores_armour=True,
        damage=3 if missile.weapon == Weapon.CANNON else D6,
        flaming=has(machine, Trait.FLAMING),
    )


async def _artillery_die(ref: Referee, machine: Piece) -> int | None:
    return ARTILLERY[(await throw(ref, 1, Rule.GUESS, machine)).faces[0] - 1]


async def _misfire(ref: Referee, machine: Piece) -> None:
    face = (await throw(ref, 1, Rule.MISFIRE, machine)).faces[0]
    mishap = ref.rule(Rule.MISFIRE, DESTROYED if face == 1 else CLEARS if face <= 3 else DUD, unit=machine.id)
    if mishap == DESTROYED:
        await destroy(ref, machine.id, Cause.WIPED_OUT)
    elif mishap == CLEARS:
        ref.record(ConditionGained(machine.id, JAMMED, ref.table.round + 1))


async def _bounce(
    ref: Referee, machine: Piece, missile: Missile, start: Pose, guess: int, overshoot: int
) -> None:
    bounce = await _artillery_die(ref, machine)
    landing, stop = _flight(start, guess, overshoot, bounce)
    rows: dict[tuple[PieceId, int], tuple[PieceId, Who]] = {}
    for unit, rank, file, who, base in _models_near(ref.table, segment(landing, stop)):
        if unit.id != machine.id and _crosses(landing, stop, base):
            along_ranks = face_towards(unit, machine) in (Face.LEFT, Face.RIGHT)
            rows.setdefault((unit.id, file if along_ranks else rank), (unit.id, who))
    figures = (
        Figure("line", (start.point, whole(landing)), tone="faint"),
        Figure("arrow", (whole(landing), whole(stop))),
    )
    lengths = {"guess": guess, "overshoot": overshoot * INCH, "bounce": (bounce or 0) * INCH}
    inputs = {name: Length(length) for name, length in lengths.items()}
    count = ref.rule(Rule.CANNON, len(rows), terms=(), figures=figures, unit=machine.id, **inputs)
    await _strike(ref, list(rows.values())[: clamp(count)], _blow(machine, missile, missile.strength))


async def _lob(ref: Referee, machine: Piece, missile: Missile, aim: Pose, inches: int) -> None:
    spot: Vector = aim.point
    if (await throw(ref, 1, Rule.STONE_THROWER, machine, SCATTER_HIT)).faces[0] < SCATTER_HIT:
        hour = (await throw(ref, 1, Rule.STONE_THROWER, machine, sides=CLOCK_FACE)).faces[0]
        spot = _drift(aim, hour, inches)
    stone = disc(spot, STONE_RADIUS)
    centre, covered, grazed = (list[tuple[PieceId, Who]]() for _ in range(3))
    for unit, _, _, who, base in _models_near(ref.table, stone):
        if holds(base, spot) and not centre:
            centre.append((unit.id, who))
        elif all(dist(corner, spot) <= STONE_RADIUS for corner in base.corners):
            covered.append((unit.id, who))
        elif _under(stone, base):
            grazed.append((unit.id, who))
    faces = (await throw(ref, len(grazed), Rule.STONE_THROWER, machine, 4)).faces if grazed else ()
    grazed = [model for model, face in zip(grazed, faces, strict=True) if face >= 4]
    groups = {"under-the-centre": centre, "covered": covered, "partly-covered": grazed}
    terms = tuple(Term(Rule.STONE_THROWER, len(models), word) for word, models in groups.items())
    figures = (
        Figure("ring", (whole(spot),), STONE_RADIUS),
        Figure("arrow", (aim.point, whole(spot)), tone="faint"),
    )
    drift = Length(distance(aim.point, spot))
    struck = centre + covered + grazed
    count = clamp(
        ref.rule(Rule.STONE_THROWER, len(struck), terms=terms, figures=figures, unit=machine.id, drift=drift)
    )
    await _strike(ref, centre[:count], _blow(machine, missile, 2 * missile.strength))
    await _strike(ref, struck[len(centre) : count], _blow(machine, missile, missile.strength))


async def bombard(ref: Referee, machine: Piece, missile: Missile, target: Piece, guess: int) -> None:
    start, inches = muzzle(machine, target), await _artillery_die(ref, machine)
    line = Figure("line", (start.point, advance(start, guess).point), length=guess)
    if not ref.rule(
        Rule.GUESS,
        inches is not None,
        figures=(line,),
        unit=machine.id,
        target=target.id,
        guess=Length(guess),
    ):
        await _misfire(ref, machine)
    elif missile.rule == Rule.CANNON:
        await _bounce(ref, machine, missile, start, guess, inches or 0)
    else:
        await _lob(ref, machine, missile, advance(start, guess), inches or 0)


def grapeshot_blow(machine: Piece) -> Blow:
    """Its Strength takes one point off armour, and the shot a second."""
    strength = strength_of(GRAPESHOT_STRENGTH, Rule.GRAPESHOT)
    return Blow(strength, by=machine.side, source=machine.id, shot=True, piercing=Rule.GRAPESHOT)


async def spray(ref: Referee, machine: Piece, target: Piece) -> None:
    if not is_in_reach(patch_of(machine), patch_of(target), GRAPESHOT_RANGE):
        line = gap_figure(patch_of(machine), patch_of(target))
        if not ref.rule(Rule.SHOOT, False, figures=(line,), unit=machine.id, target=target.id):
            return
    rolled = ARTILLERY[(await throw(ref, 1, Rule.GRAPESHOT, machine)).faces[0] - 1]
    if hits := ref.rule(Rule.GRAPESHOT, rolled or False, unit=machine.id, target=target.id):
        count_heads(ref, target.id, machine.id)
        await hit_unit(ref, Hits(clamp(hits)), grapeshot_blow(machine), target.id)
    else:
        await _misfire(ref, machine)
