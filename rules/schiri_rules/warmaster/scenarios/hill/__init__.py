"""Der Hügel: four markers on the centre line go to whoever holds them at the end."""

from collections.abc import Iterable, Iterator
from functools import partial

from schiri_events.outcomes import Entered
from schiri_events.values import Base, Figure, Layout, Length, Piece, PieceId, Pose, Profile, Terrain, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import footprint, ground
from schiri_rules.geometry.sliding import clip
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Fact, Measurement, Prospect
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation
from schiri_rules.kernel.scenario import Settings
from schiri_rules.kernel.settings import Setting, flag, in_centimetres

from ...battlefield import lay_out, of_kind, scenario
from ...board.board import board_of
from ...board.terrain import Kind
from ...bots.aims import Aims, Goal, share_out
from ...happenings import Arranging, BattleEnding, Duration
from ...memory import arranged
from ...procedures.losses import award
from ...procedures.turns import witness
from ...settings import is_on, rounds
from ...troops.pieces import confused, flies, is_a
from ...troops.vocabulary import Troop

SIDES, LENGTH, MARKERS = "hill.sides", "hill.length", "hill.markers"
CONTROL, NO_CONTROL, SCORE = "hill.control", "hill.no-control", "hill.score"
OBJECTIVE = "objective"
NOBODY, CONTESTED, UNFIT = "nobody", "contested", "unfit-troops"
MARKER = Base(250, 250, round=True)

INNER, ON_HILL, DISTANCE = "inner-markers", "markers-on-hill", "marker-distance"
ALL_CONTEST, POINTS = "all-contest", "marker-points"
SETTINGS = (
    rounds(LENGTH),
    Setting(INNER, 2, most=4, rules=(MARKERS,)),
    flag(ON_HILL, True, MARKERS),
    in_centimetres(DISTANCE, 30, 5, 80, MARKERS),
    flag(ALL_CONTEST, True, CONTROL, NO_CONTROL),
    Setting(POINTS, 100, most=2000, rules=(SCORE,)),
)

LAYOUT = lay_out(
    (Kind.HILL, 90, 60, 60, 36),
    (Kind.ROCKS, 90, 60, 5, 12),
    (Kind.WOOD, 48, 84, 20, 14),
    (Kind.WOOD, 132, 36, 20, 14),
    (Kind.FIELD, 14, 38, 18, 12),
    (Kind.FIELD, 166, 82, 18, 12),
)

rules = Rulebook()


def _span(terrain: Iterable[Terrain], width: int, depth: int) -> tuple[int, int] | None:
    """Where the centre line enters and leaves the widest hill on it."""
    parts = [clip((0, depth / 2), (width, depth / 2), ground(hill)) for hill in of_kind(terrain, Kind.HILL)]
    spans = [(round(part[0] * width), round(part[1] * width)) for part in parts if part]
    return max(spans, key=lambda span: span[1] - span[0], default=None)


def marker_places(span: tuple[int, int], width: int, settings: Settings) -> list[int]:
    inner, away = int(settings[INNER]), int(settings[DISTANCE])
    left, right = span if settings[ON_HILL] else (0, width)
    between = [left + (right - left) * n // (inner + 1) for n in range(1, inner + 1)]
    return sorted([span[0] - away, *between, span[1] + away])


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    span = _span(layout.terrain, layout.width, layout.depth)
    if span is None:
        yield Text("hill.needs-hill")
    elif (room := min(span[0], layout.width - span[1])) < int(settings[DISTANCE]):
        yield Text("hill.no-room", {"distance": Length(int(settings[DISTANCE])), "room": Length(room)})


@rules.on(Arranging)
async def mark_and_draw_lots(ref: Referee, plan: Arranging) -> None:
    table = ref.table
    span = _span(table.terrain.values(), table.width, table.depth) or (table.width // 2,) * 2
    places = [
        min(table.width, max(0, x)) for x in marker_places((span[0], span[1]), table.width, table.settings)
    ]
    ref.rule(MARKERS, len(places), distance=Length(table.number(DISTANCE)))
    for number, x in enumerate(places, 1):
        profile = Profile(f"Marker {number}", base=MARKER, label=f"hill.marker-{number}")
        ref.record(
            Entered(Piece(f"marker{number}", OBJECTIVE, None, profile, pose=Pose(x, table.depth // 2)))
        )
    drawn = (await ref.roll_off(ref.table.sides, SIDES))[0]
    ruled = ref.rule(SIDES, drawn)
    chooser = ruled if ruled in table.sides else drawn
    edge = await ref.choose(chooser, "hill.pick-edge", ["bottom-edge", "top-edge"], rule=SIDES)
    plan.bottom = chooser if edge == "bottom-edge" else opponent(table, chooser)
    plan.picks_first, plan.first_rule = opponent(table, chooser), SIDES


@rules.amends(Duration)
def six_rounds(table: Table, duration: Duration) -> None:
    duration.rule = LENGTH


def exerts_control(unit: Piece) -> bool:
    return not flies(unit) and not is_a(unit, Troop.ARTILLERY, Troop.MACHINE)


def holder(table: Table, marker: PieceId) -> str:
    """A side, or why there is none."""
    if not (touching := board_of(table).touching(footprint(table.pieces[marker]))):
        return NOBODY
    units = [table.pieces[unit] for unit in touching if not confused(table.pieces[unit])]
    fit = [str(unit.side) for unit in units if exerts_control(unit)]
    if not fit:
        return UNFIT if units else NOBODY
    present = {unit.side for unit in units if exerts_control(unit) or is_on(table, ALL_CONTEST)}
    return CONTESTED if len(present) > 1 else fit[0]


def _markers(table: Table) -> list[PieceId]:
    return [marker.id for marker in table.of_kind(OBJECTIVE) if marker.pose]


def _measure(marker: PieceId, table: Table) -> Measurement:
    place = footprint(table.pieces[marker])
    return Measurement(holder(table, marker), (Figure("area", place.outline()),))


def _points(table: Table, marker: PieceId, side: str) -> Prospect:
    return Prospect(side, table.number(POINTS), SCORE, {"marker": marker})


@rules.on(BattleEnding)
async def score_the_markers(ref: Referee, _: BattleEnding) -> None:
    table, markers = ref.table, _markers(ref.table)
    options = (NOBODY, *table.sides, CONTESTED, UNFIT)
    facts = [
        Fact(
            "hill.who-holds",
            Choice(marker, options, default=NOBODY),
            partial(_measure, marker),
            {"marker": marker},
        )
        for marker in markers
    ]
    for marker, held in zip(
        markers, await ref.facts(witness(table), facts, title=Text("hill.markers-at-end")), strict=True
    ):
        if held == UNFIT:
            ref.rule(NO_CONTROL, True, marker=marker)
        elif held not in table.sides:
            ref.rule(CONTROL, False, marker=marker, touching=held)
        elif (side := ref.rule(CONTROL, str(held), marker=marker)) in table.sides:
            award(ref, _points(table, marker, side))


@rules.forecast
def markers_held(situation: Situation) -> list[Prospect]:
    return _held(situation.table)


@arranged
def _held(table: Table) -> list[Prospect]:
    markers = _markers(table) if board_of(table).bodies else []
    held = [(marker, holder(table, marker)) for marker in markers]
    return [_points(table, marker, side) for marker, side in held if side in table.sides]


@rules.status
def what_counts(situation: Situation) -> list[Text]:
    return _status(situation.table)


@arranged
def _status(table: Table) -> list[Text]:
    markers = len(_markers(table))
    return [Text("hill.status", {"markers": markers, "points": table.number(POINTS)})] if markers else []


def _goal(table: Table, unit: Piece) -> Goal | None:
    goals = [Goal(footprint(table.pieces[marker]), solid=False) for marker in _markers(table)]
    return share_out(table, unit, goals, exerts_control, each=2)


SCENARIO = scenario("hill", rules, LAYOUT, SETTINGS, objections, Aims(_goal))
