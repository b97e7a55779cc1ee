"""Der Fluss: attackers that get across take back the points for their fallen."""

from collections.abc import Iterable, Iterator, Sequence

from schiri_events.values import CM, Layout, Length, Piece, PieceId, Side, Terrain, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import Shape, disc, ground
from schiri_rules.geometry.sliding import clip, collide, meet
from schiri_rules.kernel.forms import Choices
from schiri_rules.kernel.offers import Fact, Measurement, Prospect
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation
from schiri_rules.kernel.scenario import Settings
from schiri_rules.kernel.settings import Setting, flag, in_centimetres

from ...battlefield import TOLERANCE, lay_out, of_kind, scenario
from ...board.board import body_of
from ...board.terrain import WATER, Kind, landscape_of
from ...bots.aims import Aims, Goal
from ...happenings import Arranging, BattleEnding, Duration
from ...memory import lasting
from ...names import UNIT
from ...procedures.losses import award, is_destroyed
from ...procedures.setup import roles, settle_roles
from ...procedures.turns import witness
from ...settings import WHO_ATTACKS, is_on, rounds
from ...troops.pieces import flies, has, units_of
from ...troops.vocabulary import Trait

DEPLOY, LENGTH, CROSSERS = "river.deploy", "river.length", "river.crossers"
THEFT, SLAYERS = "river.theft", "river.slayers"
STANDARD_WIDTH, STANDARD_BRIDGES, STANDARD_FORDS = 8 * CM, 1, 2
LEAST_ZONE = 6 * CM

GAP, STANDARD_RIVER, STANDS = "army-gap", "standard-river", "crosser-stands"
WHOLLY, CAP, CREDITED = "wholly-across", "theft-cap", "theft-credited"
SETTINGS = (
    rounds(LENGTH),
    WHO_ATTACKS,
    in_centimetres(GAP, 80, 20, 160, DEPLOY),
    flag(STANDARD_RIVER, False, DEPLOY),
    Setting(STANDS, 2, least=1, most=4, rules=(CROSSERS,)),
    flag(WHOLLY, True, CROSSERS),
    Setting(CAP, 100, most=2000, rules=(THEFT,)),
    flag(CREDITED, False, THEFT),
)

LAYOUT = lay_out(
    (Kind.RIVER, 90, 60, 180, 8),
    (Kind.BRIDGE, 90, 60, 8, 12),
    (Kind.FORD, 42, 60, 14, 8),
    (Kind.FORD, 138, 60, 14, 8),
    (Kind.WOOD, 14, 86, 20, 16),
    (Kind.WOOD, 166, 34, 20, 16),
    (Kind.HILL, 116, 88, 26, 14),
    (Kind.HILL, 64, 32, 26, 14),
    (Kind.MARSH, 166, 72, 18, 10),
    (Kind.FIELD, 14, 46, 18, 10),
)

rules = Rulebook()


def _spans_the_table(rivers: Sequence[Shape], width: int) -> bool:
    reached = [river for river in rivers if river.left <= TOLERANCE]
    for river in reached:
        reached += [other for other in rivers if other not in reached and meet(river, other, TOLERANCE)]
    return any(river.right >= width - TOLERANCE for river in reached)


def _is_standard(terrain: Iterable[Terrain], depth: int) -> bool:
    rivers, bridges, fords = (of_kind(terrain, kind) for kind in (Kind.RIVER, Kind.BRIDGE, Kind.FORD))
    banks = (depth - STANDARD_WIDTH) / 2, (depth + STANDARD_WIDTH) / 2
    straight = all(
        abs(shape.bottom - banks[0]) <= TOLERANCE and abs(shape.top - banks[1]) <= TOLERANCE
        for shape in map(ground, rivers)
    )
    return straight and (len(bridges), len(fords)) == (STANDARD_BRIDGES, STANDARD_FORDS)


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    gap, water = int(settings[GAP]), of_kind(layout.terrain, *WATER)
    zone = (layout.depth - gap) // 2
    if zone < LEAST_ZONE:
        yield Text("river.too-shallow", {"distance": Length(gap), "least": Length(gap + 2 * LEAST_ZONE)})
    if not _spans_the_table([ground(piece) for piece in water], layout.width):
        yield Text("river.needs-river")
    for piece in water:
        if ground(piece).bottom < zone or ground(piece).top > layout.depth - zone:
            yield Text("river.in-zone", {"ground": piece.id, "distance": Length(gap)})
    if settings[STANDARD_RIVER] and not _is_standard(layout.terrain, layout.depth):
        yield Text("river.not-standard", {"width": Length(STANDARD_WIDTH)})


@rules.on(Arranging)
async def face_each_other(ref: Referee, plan: Arranging) -> None:
    plan.bottom, _ = await settle_roles(ref)
    plan.depth, plan.rule = max(LEAST_ZONE, (ref.table.depth - ref.table.number(GAP)) // 2), DEPLOY


@rules.amends(Duration)
def six_rounds(table: Table, duration: Duration) -> None:
    duration.rule = LENGTH


def could_count(table: Table, unit: Piece) -> bool:
    return not flies(unit) and unit.models >= table.number(STANDS)


def is_across(table: Table, unit: Piece) -> bool:
    """The attacker has the bottom edge, so a stand is across if water lies between it and that edge."""
    land = landscape_of(table)
    river, crossings = land.of_kind(*WATER), land.of_kind(*WATER, Kind.BRIDGE)
    for stand, part in zip(unit.stands, body_of(unit).parts, strict=True):
        if not any(clip((stand.x, 0), stand.point, water.shape) for water in river):
            return False
        counts = part if is_on(table, WHOLLY) else disc(stand.point, CM / 10)
        if any(collide(counts, crossing.shape) for crossing in crossings):
            return False
    return True


def crossers(table: Table, attacker: Side) -> tuple[PieceId, ...]:
    units = units_of(table, attacker)
    return tuple(
        unit.id for unit in units if unit.stands and could_count(table, unit) and is_across(table, unit)
    )


@lasting
def _fallen(table: Table, attacker: Side) -> list[Piece]:
    """The cheapest first."""
    units = [p for p in table.pieces.values() if p.removed and p.side == attacker and p.kind == UNIT]
    return sorted(filter(is_destroyed, units), key=lambda unit: unit.profile.points)


def thefts(table: Table, sides: tuple[Side, Side], across: Sequence[PieceId]) -> Iterator[Prospect]:
    attacker, defender = sides
    fallen = [unit for unit in _fallen(table, attacker) if not has(unit, Trait.SLAYER)]
    for crosser, unit in zip(across, fallen, strict=False):
        points = min(unit.profile.points, table.number(CAP))
        yield Prospect(defender, -points, THEFT, {"unit": crosser, "fallen": unit.id})
        if is_on(table, CREDITED):
            yield Prospect(attacker, points, THEFT, {"unit": crosser, "fallen": unit.id})


@rules.on(BattleEnding)
async def count_the_crossers(ref: Referee, _: BattleEnding) -> None:
    table, sides = ref.table, roles(ref.table)
    if not sides:
        return
    attacker, fallen = sides[0], _fallen(table, sides[0])
    able = tuple(unit.id for unit in units_of(table, attacker) if could_count(table, unit))
    slayers = [unit for unit in fallen if has(unit, Trait.SLAYER)]
    for slayer in slayers:
        ref.rule(SLAYERS, True, unit=slayer.id)
    if not able or len(slayers) == len(fallen):
        return

    def measure(board: Table) -> Measurement:
        return Measurement(tuple(unit for unit in crossers(board, attacker) if unit in able))

    named = await ref.fact(witness(table), Fact("river.who-crossed", Choices("crossed", able), measure))
    across = [unit for unit in able if isinstance(named, tuple | list) and unit in named]
    count = ref.rule(CROSSERS, len(across), unit=tuple(across), stands=table.number(STANDS))
    for theft in thefts(
        table, sides, [*across, *(unit for unit in able if unit not in across)][: max(0, count)]
    ):
        award(ref, theft)


@rules.forecast
def points_taken_back(situation: Situation) -> list[Prospect]:
    sides = roles(situation.table)
    return _taken_back(situation.table, sides) if sides else []


@lasting
def _taken_back(table: Table, sides: tuple[Side, Side]) -> list[Prospect]:
    return list(thefts(table, sides, crossers(table, sides[0]))) if _fallen(table, sides[0]) else []


@rules.status
def what_counts(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if sides := roles(table):
        yield Text(
            "river.status",
            {"attacker": sides[0], "stands": table.number(STANDS), "points": table.number(CAP)},
        )
    if sides and not table.round:
        yield Text("river.status-gap", {"distance": Length(table.number(GAP))})


def _goal(table: Table, unit: Piece) -> Goal | None:
    """Attackers make for the far side, and fight once they are there."""
    sides = roles(table)
    if not sides or unit.side != sides[0] or not could_count(table, unit) or is_across(table, unit):
        return None
    return Goal(disc((unit.stands[0].x, table.depth * 2 // 3), CM), solid=False)


SCENARIO = scenario("river", rules, LAYOUT, SETTINGS, objections, Aims(_goal))
