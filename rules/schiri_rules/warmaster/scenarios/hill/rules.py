"""The hill, in the order of its text.

Each clause is under its rule id. A paragraph that begins with "Reading" is Schiri's, not the text's.
"""

from collections.abc import Iterator

from schiri_rules.kit import (
    Base,
    Choice,
    Entered,
    Fact,
    Figure,
    GameEnding,
    Length,
    Measurement,
    Piece,
    PieceId,
    Pose,
    Profile,
    Prospect,
    Referee,
    Refusal,
    Rulebook,
    Settings,
    Side,
    Situation,
    Table,
    Text,
    footprint,
    opponent,
    owner,
)

from ...board.board import board_of
from ...happenings import Arranging, Duration
from ...procedures.losses import award
from ...procedures.turns import witness
from ...troops.pieces import confused, flies, is_a, units_of
from ...troops.vocabulary import Troop
from .layout import hill_span
from .settings import (
    ALL_CONTEST,
    CONTROL,
    DISTANCE,
    INNER,
    LENGTH,
    MARKERS,
    NO_CONTROL,
    ON_HILL,
    POINTS,
    SCORE,
    SIDES,
)

OBJECTIVE = "objective"
MARKER = Base(250, 250, round=True)
NOBODY, CONTESTED, UNFIT = "nobody", "contested", "unfit-troops"

rules = Rulebook()


# hill.sides


@rules.on(Arranging)
async def mark_and_draw_lots(ref: Referee, plan: Arranging) -> None:
    """Lots decide who picks a side of the table. The other player decides who has the first turn.

    Reading: the markers are laid first, and the first turn is decided after deployment.
    """
    table = ref.table
    lay_the_markers(ref)
    drawn = (await ref.roll_off(table.sides, SIDES))[0]
    ruled = ref.rule(SIDES, drawn)
    chooser = ruled if ruled in table.sides else drawn
    edge = await ref.choose(chooser, "hill.pick-edge", ["bottom-edge", "top-edge"], rule=SIDES)
    plan.bottom = chooser if edge == "bottom-edge" else opponent(table, chooser)
    plan.picks_first, plan.first_rule = opponent(table, chooser), SIDES


# hill.length


@rules.amends(Duration)
def six_rounds(table: Table, duration: Duration) -> None:
    """Six rounds are played."""
    duration.rule = LENGTH


# hill.markers


def marker_places(span: tuple[int, int], width: int, settings: Settings) -> list[int]:
    """Four markers lie on the centre line: two on the hill, and one 30 cm to each side of it.

    Reading: the text's "on the table" is a slip for "on the hill". The inner two divide its span evenly.
    """
    inner, away = INNER.of(settings), DISTANCE.of(settings)
    left, right = span if ON_HILL.of(settings) else (0, width)
    between = [left + (right - left) * n // (inner + 1) for n in range(1, inner + 1)]
    return sorted([span[0] - away, *between, span[1] + away])


def lay_the_markers(ref: Referee) -> None:
    table, middle = ref.table, ref.table.width // 2
    span = hill_span(table.terrain.values(), table.width, table.depth) or (middle, middle)
    places = marker_places(span, table.width, table.settings)
    ref.rule(MARKERS, len(places), distance=Length(DISTANCE.of(table)))
    for n, x in enumerate(places, 1):
        profile = Profile(f"Marker {n}", base=MARKER, label=f"hill.marker-{n}")
        pose = Pose(min(table.width, max(0, x)), table.depth // 2)
        ref.record(Entered(Piece(f"marker{n}", OBJECTIVE, None, profile, pose=pose)))


def markers(table: Table) -> list[PieceId]:
    return [marker.id for marker in table.of_kind(OBJECTIVE) if marker.pose]


# hill.score


def _points(table: Table, marker: PieceId, side: Side) -> Prospect:
    return Prospect(side, POINTS.of(table), SCORE, {"marker": marker})


@rules.on(GameEnding)
async def score_the_markers(ref: Referee, _: GameEnding) -> None:
    """Each marker that a unit controls at the end of the battle gives 100 points."""
    table = ref.table
    facts = [_who_holds(table, marker) for marker in markers(table)]
    holders = await ref.facts(witness(table), facts, title=Text("hill.markers-at-end"))
    for marker, held in zip(markers(table), holders, strict=True):
        if held == UNFIT:
            ref.rule(NO_CONTROL, True, marker=marker)
        elif held not in table.sides:
            ref.rule(CONTROL, False, marker=marker, touching=held)
        elif (side := ref.rule(CONTROL, str(held), marker=marker)) in table.sides:
            award(ref, _points(table, marker, side))


@rules.forecast
def markers_held(situation: Situation) -> Iterator[Prospect]:
    table = situation.table
    for marker in markers(table):
        if (side := holder(table, marker)) in table.sides:
            yield _points(table, marker, side)


# hill.control


def holder(table: Table, marker: PieceId) -> str:
    """An unconfused unit that touches a marker controls it, unless an unconfused enemy touches it too.

    Reading: the text has one "not" too many. Troops that exert no control can still deny it to the enemy.

    Returns the side, or the reason why there is none.
    """
    touching = [table.pieces[unit] for unit in board_of(table).touching(footprint(table.pieces[marker]))]
    units = [unit for unit in touching if not confused(unit)]
    fit = [owner(unit) for unit in units if exerts_control(unit)]
    if not fit:
        return UNFIT if units else NOBODY
    present = {unit.side for unit in units if exerts_control(unit) or ALL_CONTEST.of(table)}
    return CONTESTED if len(present) > 1 else fit[0]


def _who_holds(table: Table, marker: PieceId) -> Fact:
    def measure(board: Table) -> Measurement:
        place = footprint(board.pieces[marker])
        return Measurement(holder(board, marker), (Figure("area", place.outline()),))

    def doubts(held: str) -> Iterator[Refusal]:
        for side in (side for side in table.sides if held in (side, CONTESTED)):
            units = [unit for unit in units_of(table, side) if not confused(unit)]
            if not any(
                exerts_control(unit) or (held == CONTESTED and ALL_CONTEST.of(table)) for unit in units
            ):
                yield Refusal(CONTROL, "hill.doubt-no-unit", army=side, marker=marker)

    question = Choice(marker, (NOBODY, *table.sides, CONTESTED, UNFIT), default=NOBODY)
    return Fact("hill.who-holds", question, measure, {"marker": marker}, doubts=doubts)


# hill.no-control


def exerts_control(unit: Piece) -> bool:
    """Flyers, artillery and machines exert no control."""
    return not flies(unit) and not is_a(unit, Troop.ARTILLERY, Troop.MACHINE)
