"""Written situations as TOML: pieces, answers, dice and the rulings to expect.

`docs/adding-a-scenario.md` has an example.
"""

import tomllib
from typing import Any

import msgspec
from msgspec import Struct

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
    Zone,
)
from schiri_events.vocabulary import AnyEvent
from schiri_rules import registry

from .catalogue import catalogue
from .offers import Refusal
from .scenario import Scenario
from .staging import Stage, StagingError


class _Strict(Struct, forbid_unknown_fields=True):
    pass


class Expected(_Strict):
    rule: RuleId
    verdict: Scalar | None = None


class Step(_Strict):
    """Without a side and a kind, the referee runs what is due. `expect` is matched in order."""

    side: Side | None = None
    kind: str | None = None
    piece: PieceId | None = None
    answer: Answer = {}
    dice: list[int] = []
    expect: list[Expected] = []
    refused: RuleId | None = None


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


def _piece(written: dict[str, Any], scenario: Scenario) -> Piece:
    profile = written.get("profile")
    if isinstance(profile, str):
        entries = {unit.name: unit for army in scenario.sample_armies.values() for unit in army.units}
        if profile not in entries:
            raise StagingError(f"No sample army has an entry {profile!r}, only {sorted(entries)}")
        profile = msgspec.to_builtins(entries[profile])
    models = msgspec.convert(profile, Profile).models
    return msgspec.convert(
        {"kind": "unit", "side": None, "models": models} | written | {"profile": profile}, Piece
    )


def _play(stage: Stage, step: Step, result: CaseResult) -> None:
    if step.side is None or step.kind is None:
        stage.settle(dice=step.dice)
    elif step.refused:
        rule = stage.refusal(step.side, step.kind, step.piece, **step.answer)
        result.rulings.append(Verdict(rule, False))
        if rule != step.refused:
            raise StagingError(f"Refused under {rule}, not {step.refused}")
        return
    else:
        stage.send(step.side, step.kind, step.piece, step.answer, step.dice)
    made = [Verdict(event.rule, event.verdict) for event in stage.events if isinstance(event, Ruled)]
    result.rulings += made
    remaining = iter(made)
    for wanted in step.expect:
        if not any(r.rule == wanted.rule and wanted.verdict in (None, r.verdict) for r in remaining):
            found = ", ".join(f"{ruling.rule} = {ruling.verdict}" for ruling in made) or "nothing"
            raise StagingError(f"Expected {wanted.rule} = {wanted.verdict}, but the rulings were: {found}")


def play_case(text: str) -> CaseResult:
    result, where = CaseResult(), "The file"
    try:
        case = msgspec.convert(tomllib.loads(text), Case)
        scenario = registry.find_scenario(case.scenario)
        pieces = [_piece(piece, scenario) for piece in case.piece]
        given: list[Event | Piece | Terrain | Zone] = [*case.terrain, *case.zone, *pieces, *case.given]
        stage = Stage(
            scenario, *given, mode=case.mode, dice=case.dice, players=case.players, settings=case.settings
        )
        for number, step in enumerate(case.step, 1):
            where = f"Step {number}"
            _play(stage, step, result)
    except Refusal as refusal:
        problem = f"Refused under {refusal.rule}: {catalogue(scenario, 'en').say(refusal.text)}"
    except (
        StagingError,
        tomllib.TOMLDecodeError,
        msgspec.ValidationError,
        registry.UnknownScenario,
    ) as error:
        problem = str(error)
    except Exception as error:
        problem = f"The rules cannot work with this situation: {error!r}"
    else:
        return result
    return CaseResult(False, result.rulings, f"{where}: {problem}")
