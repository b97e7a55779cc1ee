"""The robots: whom they go for, what stops them, and their overload."""

from collections.abc import Iterator, Sequence
from functools import partial

from schiri_events.outcomes import PhaseBegan
from schiri_rules.geometry.upright import at
from schiri_rules.kit import (
    INCH,
    ConditionGained,
    ConditionLost,
    Length,
    Noted,
    Piece,
    PieceId,
    Profile,
    Referee,
    Rulebook,
    RuleId,
    Situation,
    Table,
    Term,
    Text,
    pose_of,
)

from ...board.scene import Scene
from ...board.templates import marked_direction
from ...happenings import Errand, Errands, Harming, Jammed, Performed, TurnOver
from ...names import MARKER, State
from ...procedures.hits import Hit
from ...procedures.objectives import Use, long, will
from ...procedures.rolling import attempt, roll
from ...screen.aiming import ROOF_BREAKER
from ...settings import ZONE_OF_CONTROL
from ...troops.troopers import by_id, can_hack, is_conscious, is_immobilised
from ...troops.vocabulary import SMALL_BASE, Stat, Trait, Troop, Weapon
from ...troops.weapons import Ammo
from . import settings as clauses
from .settings import ROBOT, Clause

rules = Rulebook()

ACTIVATION, OVERLOAD = "heist.activation", "heist.overload"
"""Tasks; each mode has its own."""
PHASE = "robots"
BURNT_OUT = "burnt-out"
FLAMER = Weapon.HEAVY_FLAMETHROWER.value
_FELT = frozenset((Ammo.EM, Ammo.ADHESIVE))
_STUCK_FOR = "stuck-for"
"""How many activations a glued robot has yet to miss."""


class HackRobot(Use, frozen=True):
    kind = "heist.do.hack-robot"


def new_robot(table: Table, number: int) -> Piece:
    stats = {
        Stat.MOV.value: clauses.ROBOT_MOVE.of(table) // INCH,
        Stat.MOV2.value: 0,
        Stat.BTS.value: -clauses.ROBOT_BTS.of(table),
    }
    traits = Trait.IMPETUOUS.value, Trait.SUPER_JUMP.value, ROOF_BREAKER
    profile = Profile(
        "Robot",
        troop=Troop.REMOTE.value,
        stats=stats,
        base=SMALL_BASE,
        weapons=(FLAMER,),
        traits=traits,
        label="heist.piece.robot",
    )
    return Piece(f"{ROBOT}{number}", ROBOT, None, profile)


def robots(table: Table) -> list[Piece]:
    """In the order of their numbers, in which they enter."""
    return table.of_kind(ROBOT)


def stride(table: Table) -> int:
    return clauses.ROBOT_MOVE.of(table)


def is_awake(table: Table, robot: Piece) -> bool:
    """Whether it has AROs."""
    return not is_immobilised(robot) and (table.round > 1 or clauses.ROBOT_START.of(table) == "watchful")


def is_target(piece: Piece) -> bool:
    """A model that gives orders, but no marker."""
    return piece.side is not None and piece.kind != MARKER and is_conscious(piece)


def targets(table: Table) -> list[Piece]:
    return by_id([piece for piece in table.pieces.values() if is_target(piece)])


def match_up(table: Table, active: Sequence[PieceId]) -> dict[PieceId, PieceId]:
    """The closest pair of a robot and a target, then the closest of the rest, and so on."""
    scene = Scene(table)
    models = [(model.id, at(model.pose)) for model in targets(table) if model.pose]
    pairs = [
        (round(abs(spot - start)), robot, model)
        for robot, start in [(name, at(pose_of(table.pieces[name]))) for name in active if models]
        for model, spot in models
        if not scene.in_smoke(start, spot)
    ]
    matched: dict[PieceId, PieceId] = {}
    for _, robot, model in sorted(pairs, key=lambda pair: pair[0]):
        if robot not in matched and model not in matched.values():
            matched[robot] = model
    return matched


def flame_hit(table: Table, robot: PieceId, victim: PieceId) -> Hit:
    return Hit(victim, Ammo.FIRE, clauses.ROBOT_DAMAGE.of(table), robot, rule=Clause.ROBOT_FLAME)


def wake(ref: Referee) -> list[PieceId]:
    """Opens the robots' phase, and names those that act in it."""
    ref.record(PhaseBegan(PHASE))
    active = []
    for robot in robots(ref.table):
        acts = True
        if (
            State.DISABLED in robot.conditions
            and ref.rule(Clause.ROBOT_EM, "resets", piece=robot.id) == "resets"
        ):
            ref.record(ConditionLost(robot.id, State.DISABLED))
            acts = clauses.ROBOT_RESET.of(ref.table) == "acts-at-once"
        if State.GLUED in robot.conditions:
            acts, left = False, int(robot.conditions.get(_STUCK_FOR, 1)) - 1
            if (
                ref.rule(Clause.ROBOT_GLUE, "stays-stuck" if left else "breaks-free", piece=robot.id)
                == "breaks-free"
            ):
                ref.record(ConditionLost(robot.id, State.GLUED), ConditionLost(robot.id, _STUCK_FOR))
            else:
                ref.record(ConditionGained(robot.id, _STUCK_FOR, max(left, 1)))
        if acts and not is_immobilised(ref.table.pieces[robot.id]):
            active.append(robot.id)
    return active


async def roll_direction(ref: Referee, robot: PieceId) -> tuple[int, int]:
    """The die, and the bearing that it names. Mark 1 points up the table."""
    (face,), _ = await roll(ref, Clause.OVERLOAD, robot)
    return face, marked_direction(0, face)


def jam(ref: Referee, robot: PieceId, ammo: Ammo) -> None:
    if ammo is Ammo.EM:
        jammed = ref.rule(Clause.ROBOT_EM, True, piece=robot)
        ref.record(ConditionGained(robot, State.DISABLED) if jammed else ConditionLost(robot, State.DISABLED))
    elif ref.rule(Clause.ROBOT_GLUE, True, piece=robot):
        rounds = clauses.GLUE_ROUNDS.of(ref.table)
        ref.record(ConditionGained(robot, State.GLUED), ConditionGained(robot, _STUCK_FOR, rounds))


@rules.on(Jammed)
async def feel_it(ref: Referee, jammed: Jammed) -> None:
    if ref.table.pieces[jammed.piece].kind == ROBOT:
        jam(ref, jammed.piece, jammed.ammo)


@rules.forbids(Harming, rule=Clause.ROBOT_IMMUNE)
def nothing_else_harms_a_robot(table: Table, harming: Harming) -> bool:
    return harming.target.kind == ROBOT and harming.ammo not in _FELT


def _failed(model: PieceId, robot: PieceId) -> str:
    """A note for the round."""
    return f"failed-on-{robot}-by-{model}"


def _hack_terms(table: Table, hacker: Piece) -> tuple[Term, ...]:
    return *will(hacker), Term(Clause.ROBOT_HACK, -clauses.ROBOT_BTS.of(table), Stat.BTS.value)


@rules.amends(Errands)
def hacking(table: Table, errands: Errands) -> None:
    hackers = [model.id for model in errands.models if can_hack(model)]
    for robot in robots(table) if hackers else ():
        if errands.reaches(robot, ZONE_OF_CONTROL) and not is_immobilised(robot):
            bans: dict[PieceId, RuleId | None] = {
                name: Clause.ROBOT_HACK if _failed(name, robot.id) in table.notes else None
                for name in hackers
            }
            terms = partial(_hack_terms, table)
            errands.found.append(Errand(HackRobot.kind, robot.id, Clause.ROBOT_HACK, bans, long, terms))


@rules.on(Performed)
async def hack_robot(ref: Referee, performed: Performed) -> None:
    deed, table = performed.deed, ref.table
    if deed.skill != HackRobot.kind:
        return
    terms = _hack_terms(table, table.pieces[deed.piece])
    if await attempt(ref, Clause.ROBOT_HACK, deed.piece, terms, target=deed.target):
        jam(ref, deed.target, Ammo.EM if clauses.ROBOT_HACK.of(table) == "as-em" else Ammo.ADHESIVE)
    else:
        ref.record(Noted(_failed(deed.piece, deed.target), True, "round"))


@rules.on(TurnOver)
async def activate(ref: Referee, over: TurnOver) -> None:
    if over.closes_round and robots(ref.table):
        ref.later(ACTIVATION)


@rules.status
def reminder(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round and (awake := tuple(robot.id for robot in robots(table) if is_awake(table, robot))):
        key = "heist.status.robots" if table.round > 1 else "heist.status.robots-rooted"
        yield Text(key, {"members": awake, "distance": Length(stride(table))})
        if clauses.ROBOT_ARO.of(table) == "once-a-model":
            yield Text("heist.status.once")
