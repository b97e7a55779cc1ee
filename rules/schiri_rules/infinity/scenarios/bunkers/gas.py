"""The clouds. Schiri keeps their place in both modes, so at the table it can draw their way."""

from collections.abc import Iterator, Sequence

from schiri_events.outcomes import PhaseBegan
from schiri_rules.geometry.upright import at, off_segment
from schiri_rules.kit import (
    INCH,
    Choices,
    ConditionGained,
    Entered,
    Fact,
    Figure,
    Length,
    Measurement,
    Moved,
    Piece,
    PieceId,
    Point,
    Pose,
    Profile,
    Referee,
    Rulebook,
    Situation,
    Table,
    Text,
    bearing,
    distance,
    pose_of,
)

from ...board.contact import radius
from ...board.templates import CIRCLE, CIRCLE_RADIUS, drift, marked_direction
from ...board.terrain import CLOUD, OPAQUE
from ...board.trails import off_trail
from ...happenings import TableSet, TurnStarting
from ...names import Inputs, State
from ...procedures.harm import suffer
from ...procedures.hits import Hit
from ...procedures.rolling import roll
from ...procedures.secrets import unmask
from ...table.reports import speaker
from ...troops.troopers import has, has_structure, troopers
from ...troops.vocabulary import Trait
from ...troops.weapons import Ammo
from . import settings as clauses
from .settings import BUNKER, GAS, Clause

rules = Rulebook()

DRIFT = "bunkers.drift"
PHASE = "gas"


def _starting_spots(table: Table) -> list[Point]:
    """Each in the middle of an equal share of the table's depth or, by a setting, of its width."""
    shares = 2 * clauses.CLOUDS.of(table)
    if clauses.GAS_START.of(table) == "in-each-half":
        return [(table.width // 2, table.depth * middle // shares) for middle in range(1, shares, 2)]
    return [(table.width * middle // shares, table.depth // 2) for middle in range(1, shares, 2)]


@rules.on(TableSet)
async def release(ref: Referee, _: TableSet) -> None:
    """A cloud's facing is its mark 1."""
    table = ref.table
    centre = table.width // 2, table.depth // 2
    traits = (CLOUD, OPAQUE) if clauses.GAS_BLOCKS_SIGHT.of(table) else (CLOUD,)
    profile = Profile("Gas", base=CIRCLE, traits=traits, label="bunkers.piece.gas")
    for number, spot in enumerate(_starting_spots(table), 1):
        ref.record(
            Entered(Piece(f"{GAS}{number}", GAS, None, profile, pose=Pose(*spot, bearing(spot, centre))))
        )


def touches(cloud: Piece, model: Piece, trail: Sequence[Pose]) -> bool:
    return round(off_trail(trail, at(pose_of(cloud))) - radius(model)) <= CIRCLE_RADIUS


async def expose(ref: Referee, name: PieceId, cloud: PieceId) -> None:
    table = ref.table
    if table.pieces[name].removed:
        return
    unmask(ref, name)
    model = table.pieces[name]
    camouflaged = has(model, Trait.CAMOUFLAGE) and State.UNMASKED not in model.conditions
    if camouflaged and ref.rule(
        Clause.GAS_CAMOUFLAGE, clauses.GAS_CAMOUFLAGE.of(table) == "lost", piece=name
    ):
        ref.record(ConditionGained(name, State.UNMASKED))
    breathes = clauses.GAS_VICTIMS.of(table) == "everyone" or not has_structure(model)
    if ref.rule(Clause.GAS_DAMAGE, breathes, piece=name, cloud=cloud):
        await suffer(ref, Hit(name, Ammo.GAS, clauses.GAS_DAMAGE.of(table), rule=Clause.GAS_DAMAGE))


def _way(start: Point, end: Point) -> tuple[Figure, ...]:
    rings = Figure("ring", (start,), CIRCLE_RADIUS, "faint"), Figure("ring", (end,), CIRCLE_RADIUS, "bad")
    return *rings, Figure("arrow", (start, end), tone="bad", length=distance(start, end))


def _by_tape(length: int) -> Length:
    """To the nearest half inch."""
    return Length(round(length * 2 / INCH) * INCH // 2)


def _swept(models: tuple[PieceId, ...], cloud: PieceId, start: Point, end: Point) -> Fact:
    def measure(board: Table) -> Measurement:
        a, b = at(start), at(end)
        gaps = [(m.id, off_segment(a, b, at(m.pose)) - radius(m)) for m in troopers(board) if m.pose]
        return Measurement(tuple(name for name, gap in gaps if round(gap) <= CIRCLE_RADIUS), _way(start, end))

    field = Choices(f"victims-{cloud}", models, default=[])
    args: Inputs = {
        "piece": cloud,
        "distance": _by_tape(distance(start, end)),
        "x": _by_tape(end[0]),
        "y": _by_tape(end[1]),
    }
    return Fact("bunkers.fact.swept", field, measure, args)


@rules.on(TurnStarting)
async def stir(ref: Referee, starting: TurnStarting) -> None:
    if (starting.opens_round or clauses.GAS_TIMING.of(ref.table) == "every-turn") and ref.table.of_kind(GAS):
        ref.later(DRIFT)


@rules.task(DRIFT)
async def drift_clouds(ref: Referee, _: str) -> None:
    table = ref.table
    ref.record(PhaseBegan(PHASE))
    facts, models = {}, tuple(model.id for model in troopers(table))
    figures: list[Figure] = []
    for cloud in sorted(table.of_kind(GAS), key=lambda cloud: pose_of(cloud).y):
        pose = pose_of(cloud)
        (face,), _changes = await roll(ref, Clause.GAS_DRIFT, cloud.id)
        end = drift(table, pose.point, marked_direction(pose.facing, face), clauses.GAS_MOVE.of(table))
        inputs: Inputs = {"piece": cloud.id, "die": face, "distance": Length(distance(pose.point, end))}
        way = _way(pose.point, end)
        if not ref.rule(Clause.GAS_DRIFT, True, figures=way, **inputs):
            end, way = pose.point, _way(pose.point, pose.point)
        ref.record(Moved(cloud.id, (Pose(*end, pose.facing),)))
        facts[cloud.id] = _swept(models, cloud.id, pose.point, end)
        figures += way
    if models:
        told = await ref.facts(
            speaker(table), list(facts.values()), title=Text("bunkers.ask.gas"), figures=tuple(figures)
        )
        for name, victims in zip(facts, told, strict=True):
            for victim in (victim for victim in victims if victim in table.pieces):
                await expose(ref, victim, name)


@rules.status
def reminder(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round:
        yield Text("bunkers.status.gas")
    elif any(bunker.pose is None for bunker in table.of_kind(BUNKER)):
        for cloud in table.of_kind(GAS):
            pose = pose_of(cloud)
            yield Text("bunkers.status.cloud", {"piece": cloud.id, "x": Length(pose.x), "y": Length(pose.y)})
