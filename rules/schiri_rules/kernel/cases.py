"""Written situations as TOML: pieces, answers, dice and the rulings to expect.

`docs/adding-a-scenario.md` has an example.
"""

import tomllib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from schiri_events.outcomes import Event
from schiri_events.reasons import Ruled
from schiri_events.values import (
    Answer,
    DiceMode,
    Mode,
    Piece,
    PieceId,
    Profile,
    RuleId,
    Scalar,
    Side,
    Terrain,
    Value,
    Zone,
)
from schiri_events.vocabulary import AnyEvent
from schiri_events.wording import WordedError
from schiri_projections.table import Table
from schiri_rules import registry

from .catalogue import catalogue
from .offers import Refusal
from .scenario import Scenario
from .staging import Stage, StagingError


class _Strict(Struct, forbid_unknown_fields=True):
    pass


class Expected(_Strict):
    """`needed` is the number that the dice had to reach. `inputs` are any others of the ruling's."""

    rule: RuleId
    verdict: Scalar | None = None
    needed: int | None = None
    inputs: dict[str, Value] = {}


class Step(_Strict):
    """Without a side and a kind, the referee runs what is due. `expect` is matched in order.

    No ruling of the step may be under a rule in `absent`. The last three say how things stand after it.
    """

    side: Side | None = None
    kind: str | None = None
    piece: PieceId | None = None
    answer: Answer = {}
    dice: list[int] = []
    expect: list[Expected] = []
    refused: RuleId | None = None
    absent: list[RuleId] = []
    scores: dict[Side, int] = {}
    winners: list[Side] | None = None
    positions: dict[PieceId, Annotated[list[int], Meta(min_length=2, max_length=3)]] = {}


class Case(_Strict):
    """A piece's `profile` is written out, or is the name of an entry in one of the sample armies."""

    scenario: str
    step: list[Step]
    title: str = ""
    mode: Mode = "screen"
    dice: DiceMode = "server"
    players: int | None = None
    settings: dict[str, Scalar] = {}
    terrain: list[Terrain] = []
    zone: list[Zone] = []
    piece: list[dict[str, Any]] = []
    given: list[AnyEvent] = []


class Verdict(Struct):
    rule: RuleId
    verdict: Scalar


class CaseResult(Struct):
    ok: bool = True
    rulings: list[Verdict] = []
    problem: str | None = None
    warnings: list[str] = []
    """What the file says, and the check ignores or may take amiss."""


def _piece(written: dict[str, Any], scenario: Scenario, result: CaseResult) -> Piece:
    profile = written.get("profile")
    if isinstance(profile, str):
        entries = [unit for army in scenario.sample_armies.values() for unit in army.units]
        namesakes = [unit for unit in entries if unit.name == profile]
        if not namesakes:
            names = sorted({unit.name for unit in entries})
            raise StagingError(f"No sample army has an entry {profile!r}, only {names}")
        if any(unit != namesakes[-1] for unit in namesakes):
            result.warnings.append(
                f"The sample armies' entries called {profile!r} differ. The last is taken."
            )
        profile = msgspec.to_builtins(namesakes[-1])
    models = msgspec.convert(profile, Profile).models
    return msgspec.convert(
        {"kind": "unit", "side": None, "models": models} | written | {"profile": profile}, Piece
    )


def _unknown_keys(written: object, read: object, path: str) -> Iterator[str]:
    """Records may hold fields that a reader skips, so pieces, terrain and events take any key."""
    if isinstance(written, dict) and isinstance(read, Struct):
        for key, value in written.items():
            if key in read.__struct_fields__:
                yield from _unknown_keys(value, getattr(read, key), f"{path}.{key}")
            elif key != read.__struct_config__.tag_field:
                yield f"The key {path}.{key} is unknown, and is ignored."
    elif isinstance(written, list) and isinstance(read, list | tuple):
        for number, pair in enumerate(zip(written, read, strict=False), 1):
            yield from _unknown_keys(*pair, f"{path}[{number}]")


def _ignored(step: Step) -> Iterator[str]:
    skipped: tuple[str, ...]
    if step.side is None or step.kind is None:
        skipped, why = ("side", "kind", "piece", "answer", "refused"), "without both `side` and `kind`"
    else:
        skipped, why = ("expect", "dice", "absent") if step.refused else (), "beside `refused`"
    return (f"`{key}` is ignored {why}." for key in skipped if getattr(step, key))


def _play(stage: Stage, step: Step, result: CaseResult) -> Iterator[str]:
    """Yields warnings."""
    yield from _ignored(step)
    if step.side and step.kind and step.refused:
        rule = stage.refusal(step.side, step.kind, step.piece, **step.answer)
        result.rulings.append(Verdict(rule, False))
        if rule != step.refused:
            raise StagingError(f"Refused under {rule}, not {step.refused}")
    else:
        if step.side and step.kind:
            stage.send(step.side, step.kind, step.piece, step.answer, step.dice)
        else:
            stage.settle(dice=step.dice)
        made = [event for event in stage.events if isinstance(event, Ruled)]
        result.rulings += [Verdict(ruling.rule, ruling.verdict) for ruling in made]
        yield from _compare_rulings(step, made)
    _compare_table(step, stage.table)


def _compare_rulings(step: Step, made: list[Ruled]) -> Iterator[str]:
    remaining = iter(made)
    for wanted in step.expect:
        inputs = wanted.inputs | ({} if wanted.needed is None else {"needed": wanted.needed})
        fitting = (r for r in remaining if r.rule == wanted.rule and wanted.verdict in (None, r.verdict))
        ruling = next((r for r in fitting if all(r.inputs.get(k) == v for k, v in inputs.items())), None)
        if ruling is None:
            found = ", ".join(
                _told(r.rule, r.verdict, {k: r.inputs[k] for k in inputs if k in r.inputs}) for r in made
            )
            expected = _told(wanted.rule, wanted.verdict, inputs)
            raise StagingError(f"Expected {expected}, but the rulings were: {found or 'nothing'}")
        if wanted.verdict is not None and type(wanted.verdict) is not type(ruling.verdict):
            yield f"{wanted.rule} gave {ruling.verdict}, which is taken for the expected {wanted.verdict}."
    for ruling in made:
        if ruling.rule in step.absent:
            raise StagingError(f"Expected no ruling under {ruling.rule}, but it gave {ruling.verdict}")


def _told(rule: RuleId, verdict: Scalar | None, inputs: dict[str, Value]) -> str:
    return f"{rule} = {verdict}" + "".join(f" with {name} {value}" for name, value in inputs.items())


def _compare_table(step: Step, table: Table) -> None:
    for side, points in step.scores.items():
        if side not in table.sides or table.total(side) != points:
            scores = {each: table.total(each) for each in table.sides}
            raise StagingError(f"Expected {points} points for {side}, but the scores are {scores}")
    if step.winners is not None and (
        not table.result or sorted(table.result.winners) != sorted(step.winners)
    ):
        state = f"they are {list(table.result.winners)}" if table.result else "the game has not ended"
        raise StagingError(f"Expected the winners {step.winners}, but {state}")
    for name, place in step.positions.items():
        pose = table.pieces[name].pose if name in table.pieces else None
        if pose is None or list(pose[: len(place)]) != place:
            raise StagingError(
                f"Expected {name} at {place}, but it is {f'at {list(pose)}' if pose else 'not on the board'}"
            )


def _unknown_rules(step: Step, scenario: Scenario) -> Iterator[str]:
    known = catalogue(scenario, "en").rules
    return (f"There is no rule {rule}, so it is always absent." for rule in step.absent if rule not in known)


def play_case(text: str, strict: bool = False, folder: Path = Path()) -> CaseResult:
    """With `strict`, a case that draws a warning fails. The path of a scenario file starts from `folder`."""
    result, where = CaseResult(), "The file"
    try:
        written = tomllib.loads(text)
        case = msgspec.convert(written, Case)
        scenario = registry.scenario_at(case.scenario, folder)
        pieces = [_piece(piece, scenario, result) for piece in case.piece]
        for key, read in {
            "terrain": case.terrain,
            "zone": case.zone,
            "piece": pieces,
            "given": case.given,
        }.items():
            result.warnings += _unknown_keys(written.get(key), read, key)
        given: list[Event | Piece | Terrain | Zone] = [*case.terrain, *case.zone, *pieces, *case.given]
        stage = Stage(
            scenario, *given, mode=case.mode, dice=case.dice, players=case.players, settings=case.settings
        )
        for number, step in enumerate(case.step, 1):
            where = f"Step {number}"
            for warning in chain(_unknown_rules(step, scenario), _play(stage, step, result)):
                result.warnings.append(f"{where}: {warning}")
    except Refusal as refusal:
        problem = f"Refused under {refusal.rule}: {catalogue(scenario, 'en').say(refusal.text)}"
    except (
        StagingError,
        tomllib.TOMLDecodeError,
        msgspec.ValidationError,
        registry.UnknownScenario,
        WordedError,
        OSError,
    ) as error:
        problem = str(error)
    except Exception as error:
        problem = f"The rules cannot work with this situation: {error!r}"
    else:
        result.warnings = list(dict.fromkeys(result.warnings))
        return replace(result, ok=False, problem=result.warnings[0]) if strict and result.warnings else result
    return replace(result, ok=False, problem=f"{where}: {problem}")
