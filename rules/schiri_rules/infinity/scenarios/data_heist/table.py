"""The robots among real miniatures: Schiri walks the players through them."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from schiri_rules.kit import (
    Action,
    Choice,
    Choices,
    Fact,
    Length,
    Measurement,
    Offer,
    Piece,
    PieceId,
    Pose,
    Referee,
    Removed,
    Rulebook,
    Side,
    Situation,
    Table,
    Text,
    Value,
    advance,
    pose_of,
)

from ...board.contact import apart
from ...board.scene import Scene
from ...names import Skill
from ...procedures.harm import suffer_all
from ...procedures.rolling import establish
from ...screen.aiming import flame, under
from ...settings import LARGE_FLAME
from ...table.reports import MOVER, NOBODY, is_playing, reportable, speaker
from ...troops.order import Deed, Order
from ...troops.troopers import is_immobilised, troopers
from ...troops.weapons import Ammo
from . import flames, robots, terminals
from . import settings as clauses
from .settings import Clause

rules = Rulebook()
reportable(rules, terminals.HackTerminal, terminals.Download, robots.HackRobot)


class CallReaction(Action, frozen=True):
    kind = "heist.reacts"
    piece: PieceId


class Jam(Action, frozen=True):
    kind = "heist.jammed"
    piece: PieceId
    ammo: Ammo


def _robot_offers(robot: PieceId, aside: bool) -> tuple[Offer, Offer]:
    kinds = Ammo.EM.value, Ammo.ADHESIVE.value
    labels = tuple(Text(f"heist.choice.{ammo}") for ammo in kinds)
    answers = [{"ammo": ammo} for ammo in kinds]
    return (
        Offer(CallReaction.kind, [{}], robot, rule=Clause.ROBOT_ARO, aside=aside),
        Offer(Jam.kind, answers, robot, labels=labels, rule=Clause.ROBOT_IMMUNE, aside=aside),
    )


@rules.offers
def reports(situation: Situation, side: Side) -> list[Offer]:
    table = situation.table
    offers: list[Offer] = []
    for robot in robots.robots(table) if is_playing(table) else ():
        if not is_immobilised(robot):
            reaction, jamming = _robot_offers(robot.id, side != table.active)
            offers += (reaction, jamming) if robots.is_awake(table, robot) else (jamming,)
    return offers


@rules.performs(Jam)
async def jam(ref: Referee, side: Side, action: Jam) -> None:
    robots.jam(ref, action.piece, action.ammo)


def _strike(board: Table, name: PieceId, target: Piece, moves: bool) -> Measurement:
    """On a bot's hidden board: the robot's move, and who is then under its template."""
    robot, aim = board.pieces[name], pose_of(target)
    end = flames.move_towards(Scene(board), robot, aim) if moves else pose_of(robot)
    after, moved = board.copy(), replace(robot, pose=end)
    after.put(moved)
    scene, victims = Scene(after), []
    if flames.first_in_reach(scene, moved, end, target, [aim]):
        blast = flame(scene, Order(()), Deed(name, Skill.SHOOT, (target.id,), robots.FLAMER, aim.point))
        victims = (
            [piece.id for piece, _ in under(scene, Order(()), blast, moved) if piece.side] if blast else []
        )
    return Measurement(tuple(victims), (flames.arrow(pose_of(robot), end),))


def _victims(
    table: Table, phrase: str, robot: PieceId, measure: Callable[[Table], Measurement], **args: Value
) -> Fact:
    field = Choices(f"victims-{robot}", tuple(model.id for model in troopers(table)), default=[])
    return Fact(phrase, field, measure, {MOVER: robot, **args})


async def _burn(ref: Referee, robot: PieceId, victims: Sequence[PieceId]) -> None:
    if (
        ref.rule(Clause.ROBOT_FLAME, "burns" if victims else "misses", piece=robot, victims=tuple(victims))
        == "burns"
    ):
        await suffer_all(ref, [robots.flame_hit(ref.table, robot, victim) for victim in victims])


async def _ask_targets(ref: Referee, active: list[PieceId]) -> dict[PieceId, PieceId]:
    """A robot that is given another's target is asked about again, without those that are taken."""
    matched: dict[PieceId, PieceId] = {}

    def nearest(name: PieceId, board: Table) -> Measurement:
        return Measurement(robots.match_up(board, active).get(name, NOBODY))

    while waiting := [name for name in active if name not in matched]:
        taken = matched.values()
        free = (*[model.id for model in robots.targets(ref.table) if model.id not in taken], NOBODY)
        facts = [
            Fact(
                "heist.fact.target",
                Choice(f"target-{name}", free, default=free[min(place, len(free) - 1)]),
                partial(nearest, name),
                {"piece": name},
            )
            for place, name in enumerate(waiting)
        ]
        told = await establish(ref, speaker(ref.table), facts, Text("heist.ask.targets"))
        for name, target in zip(waiting, told.values(), strict=True):
            if target == NOBODY or target not in matched.values():
                matched[name] = target
    return matched


@rules.task(robots.ACTIVATION)
async def activate(ref: Referee, _: str) -> None:
    table, active = ref.table, robots.wake(ref)
    if not any(map(robots.is_target, table.pieces.values())):
        return
    facts, distance = {}, Length(robots.stride(table))
    for name, told in (await _ask_targets(ref, active)).items():
        if told == NOBODY:
            ref.rule(Clause.ROBOT_TARGETS, False, piece=name)
            continue
        target = ref.rule(Clause.ROBOT_TARGETS, told, piece=name)
        if target in table.pieces and ref.rule(
            Clause.ROBOT_MOVE, True, piece=name, target=target, distance=distance
        ):
            measure = partial(_strike_at, name, target)
            facts[name] = _victims(
                table, "heist.fact.flames", name, measure, target=target, distance=distance
            )
    told_of = await establish(ref, speaker(table), list(facts.values()), Text("heist.ask.flames"))
    for name, victims in zip(facts, told_of.values(), strict=True):
        await _burn(ref, name, victims)


def _strike_at(name: PieceId, target: PieceId, board: Table) -> Measurement:
    return _strike(board, name, board.pieces[target], True)


@rules.performs(CallReaction)
async def react(ref: Referee, side: Side, action: CallReaction) -> None:
    table, name = ref.table, action.piece
    moves = table.round > 1

    def measure(board: Table) -> Measurement:
        robot, acting = (
            board.pieces[name],
            [model for model in robots.targets(board) if model.side == board.active],
        )
        if (target := min(acting, key=lambda model: apart(robot, model), default=None)) is None:
            return Measurement(())
        standing = _strike(board, name, target, False)
        return standing if standing.value else _strike(board, name, target, moves)

    phrase = "heist.fact.reaction" if moves else "heist.fact.rooted-reaction"
    victims = await ref.fact(
        side, _victims(table, phrase, name, measure, distance=Length(robots.stride(table)))
    )
    if ref.rule(Clause.ROBOT_ARO, True, piece=name):
        await _burn(ref, name, victims)


@rules.task(robots.OVERLOAD)
async def overload(ref: Referee, name: str) -> None:
    table = ref.table
    if table.pieces[name].removed:
        return
    face, direction = await robots.roll_direction(ref, name)
    distance, centre = clauses.OVERLOAD_MOVE.of(table), Pose(table.width // 2, table.depth // 2)
    sketch = (flames.arrow(centre, advance(centre, distance, direction)),)

    def measure(board: Table) -> Measurement:
        robot = board.pieces[name]
        return Measurement(tuple(flames.scorched(Scene(board), robot, flames.bolt(board, robot, direction))))

    phrase = (
        "heist.fact.overload"
        if clauses.OVERLOAD_FLAMES.of(table) == "all-the-way"
        else "heist.fact.overload-end"
    )
    fact = _victims(
        table, phrase, name, measure, distance=Length(distance), reach=Length(LARGE_FLAME.of(table))
    )
    victims = await ref.fact(speaker(table), fact, figures=sketch)
    if ref.rule(
        Clause.OVERLOAD,
        True,
        figures=sketch,
        piece=name,
        die=face,
        distance=Length(distance),
        victims=victims,
    ):
        ref.record(Removed(name, robots.BURNT_OUT))
        await suffer_all(ref, [robots.flame_hit(table, name, victim) for victim in victims])
