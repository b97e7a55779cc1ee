"""The robots among real miniatures: Schiri walks the players through them."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from schiri_rules.kit import (
    Action,
    Choice,
    Fact,
    Length,
    Measurement,
    Offer,
    Piece,
    PieceId,
    Pose,
    Referee,
    Refusal,
    Rulebook,
    Shooting,
    Side,
    Situation,
    Table,
    Text,
    advance,
    pose_of,
)

from ...board.contact import apart
from ...board.scene import Scene
from ...board.walking import route_arrow
from ...names import Inputs, Skill
from ...procedures.harm import suffer_all, take_out
from ...procedures.rolling import MOVER, NOBODY, ask_facts, speaker, victims_fact
from ...screen.aiming import flame, models_under
from ...settings import LARGE_FLAME
from ...table.doubts import anyone_could
from ...table.objectives import reportable
from ...table.reports import both_sides_report
from ...troops.order import Deed, Order
from ...troops.troopers import is_immobilised
from ...troops.weapons import ARMS, Ammo, working_weapons
from . import settings
from .flames import FLAMER, bolt, first_in_reach, move_towards, scorched
from .names import ACTIVATION, BURNT_OUT, OVERLOAD, ROBOT, Clause
from .rules import (
    Download,
    HackRobot,
    HackTerminal,
    flame_hit,
    is_awake,
    is_target,
    jam,
    match_up,
    moves_in_reaction,
    roll_direction,
    targets,
    wake,
)

rules = Rulebook()
reportable(rules, HackTerminal, Download, HackRobot)


class CallReaction(Action, frozen=True):
    kind = "heist.reacts"
    piece: PieceId

    def counted_once(self) -> Hashable:
        return self


class Jam(Action, frozen=True):
    kind = "heist.jammed"
    piece: PieceId
    ammo: Ammo


@both_sides_report(rules)
def reports(situation: Situation, side: Side) -> Iterator[Offer]:
    kinds = Ammo.EM.value, Ammo.ADHESIVE.value
    answers, labels = (
        [{"ammo": ammo} for ammo in kinds],
        tuple(Text(f"heist.choice.{ammo}") for ammo in kinds),
    )
    for robot in situation.table.of_kind(ROBOT):
        if is_awake(situation.table, robot):
            yield Offer(CallReaction.kind, [{}], robot.id, rule=Clause.ROBOT_ARO)
        if not is_immobilised(robot):
            yield Offer(Jam.kind, answers, robot.id, labels=labels, rule=Clause.ROBOT_IMMUNE)


@rules.doubts(Jam)
def doubt_the_jam(situation: Situation, side: Side, report: Jam) -> Iterator[Refusal]:
    def carries_it(model: Piece) -> bool:
        loaded = any(ARMS[weapon].ammo is report.ammo for weapon in working_weapons(model))
        return loaded and not situation.forbidden(Shooting(model.id))

    if not anyone_could(situation.table, None, carries_it):
        yield Refusal(Clause.ROBOT_IMMUNE, "heist.doubt.no-weapon", piece=report.piece)


@rules.doubts(CallReaction)
def doubt_the_reaction(situation: Situation, side: Side, report: CallReaction) -> Iterator[Refusal]:
    table = situation.table
    if not any(map(is_target, table.pieces_of(table.active))):
        yield Refusal(Clause.ROBOT_ARO, "inf.doubt.nobody-acts", side=table.active)


@rules.performs(Jam)
async def report_jam(ref: Referee, side: Side, action: Jam) -> None:
    jam(ref, action.piece, action.ammo)


def _strike(board: Table, name: PieceId, target: Piece, moves: bool) -> Measurement:
    """On a bot's hidden board: the robot's move, and who is then under its template."""
    robot, aim = board.pieces[name], pose_of(target)
    end = move_towards(Scene(board), robot, aim) if moves else pose_of(robot)
    after, moved = board.copy(), replace(robot, pose=end)
    after.put(moved)
    scene, victims = Scene(after), []
    if first_in_reach(scene, moved, end, target, [aim]):
        blast = flame(scene, Order(()), Deed(name, Skill.SHOOT, (target.id,), FLAMER, aim.point))
        victims = (
            [piece.id for piece, _ in models_under(scene, Order(()), blast, moved) if piece.side]
            if blast
            else []
        )
    return Measurement(tuple(victims), (route_arrow(pose_of(robot), [end]),))


async def _burn(ref: Referee, robot: PieceId, victims: Sequence[PieceId]) -> None:
    verdict = "burns" if victims else "misses"
    if ref.rule(Clause.ROBOT_FLAME, verdict, piece=robot, victims=tuple(victims)) == "burns":
        await suffer_all(ref, [flame_hit(ref.table, robot, victim) for victim in victims])


async def _ask_targets(ref: Referee, active: list[PieceId]) -> dict[PieceId, PieceId]:
    """Asks for each robot's target. One that is given another's is asked about again, without those taken."""
    matched: dict[PieceId, PieceId] = {}

    def nearest(name: PieceId, board: Table) -> Measurement:
        return Measurement(match_up(board, active).get(name, NOBODY))

    while waiting := [name for name in active if name not in matched]:
        taken = matched.values()
        free = (*[model.id for model in targets(ref.table) if model.id not in taken], NOBODY)
        facts = [
            Fact(
                "heist.fact.target",
                Choice(f"target-{name}", free, default=free[min(place, len(free) - 1)]),
                partial(nearest, name),
                {"piece": name},
            )
            for place, name in enumerate(waiting)
        ]
        told = await ask_facts(ref, speaker(ref.table), facts, Text("heist.ask.targets"))
        for name, target in zip(waiting, told.values(), strict=True):
            if target == NOBODY or target not in matched.values():
                matched[name] = target
    return matched


@rules.task(ACTIVATION)
async def activate(ref: Referee, _: str) -> None:
    table, active = ref.table, wake(ref)
    if not any(map(is_target, table.pieces.values())):
        return
    facts, distance = {}, Length(settings.ROBOT_MOVE.of(table))
    for name, told in (await _ask_targets(ref, active)).items():
        if told == NOBODY:
            ref.rule(Clause.ROBOT_TARGETS, False, piece=name)
            continue
        target = ref.rule(Clause.ROBOT_TARGETS, told, piece=name)
        if target in table.pieces and ref.rule(
            Clause.ROBOT_MOVE, True, piece=name, target=target, distance=distance
        ):
            measure = partial(_strike_at, name, target)
            args: Inputs = {MOVER: name, "target": target, "distance": distance}
            facts[name] = victims_fact(table, "heist.fact.flames", name, measure, args)
    told_of = await ask_facts(ref, speaker(table), list(facts.values()), Text("heist.ask.flames"))
    for name, victims in zip(facts, told_of.values(), strict=True):
        await _burn(ref, name, victims)


def _strike_at(name: PieceId, target: PieceId, board: Table) -> Measurement:
    return _strike(board, name, board.pieces[target], True)


@rules.performs(CallReaction)
async def react(ref: Referee, side: Side, action: CallReaction) -> None:
    table, name = ref.table, action.piece
    moves = moves_in_reaction(table)

    def measure(board: Table) -> Measurement:
        robot, acting = board.pieces[name], [model for model in targets(board) if model.side == board.active]
        if (target := min(acting, key=lambda model: apart(robot, model), default=None)) is None:
            return Measurement(())
        standing = _strike(board, name, target, False)
        return standing if standing.value else _strike(board, name, target, moves)

    phrase = "heist.fact.reaction" if moves else "heist.fact.rooted-reaction"
    args: Inputs = {MOVER: name, "distance": Length(settings.ROBOT_MOVE.of(table))}
    victims = await ref.fact(side, victims_fact(table, phrase, name, measure, args))
    if ref.rule(Clause.ROBOT_ARO, True, piece=name):
        await _burn(ref, name, victims)


@rules.task(OVERLOAD)
async def overload(ref: Referee, name: str) -> None:
    table = ref.table
    if table.pieces[name].removed:
        return
    face, direction = await roll_direction(ref, name)
    distance, centre = settings.OVERLOAD_MOVE.of(table), Pose(table.width // 2, table.depth // 2)
    sketch = (route_arrow(centre, [advance(centre, distance, direction)]),)

    def measure(board: Table) -> Measurement:
        robot = board.pieces[name]
        return Measurement(tuple(scorched(Scene(board), robot, bolt(board, robot, direction))))

    all_the_way = settings.OVERLOAD_FLAMES.of(table) == "all-the-way"
    phrase = "heist.fact.overload" if all_the_way else "heist.fact.overload-end"
    args: Inputs = {MOVER: name, "distance": Length(distance), "reach": Length(LARGE_FLAME.of(table))}
    victims = await ref.fact(speaker(table), victims_fact(table, phrase, name, measure, args), figures=sketch)
    inputs: Inputs = {"piece": name, "die": face, "distance": Length(distance), "victims": victims}
    if ref.rule(Clause.OVERLOAD, True, figures=sketch, **inputs):
        await take_out(ref, name, BURNT_OUT)
        await suffer_all(ref, [flame_hit(table, name, victim) for victim in victims])
