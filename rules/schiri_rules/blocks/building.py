"""From a design, or a file, to a scenario."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from schiri_events.values import Layout, Mode, RuleId, Text
from schiri_events.wording import Language, WordedError
from schiri_rules.kernel.catalogue import Texts, catalogue
from schiri_rules.kernel.engine.layouts import layout_objections
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import MODES, Scenario, Settings
from schiri_rules.kernel.settings import Setting

from .design.frame import Design
from .guide import Bot
from .play import frame
from .play.carrying import carrying_rules
from .play.ending import ending_rules
from .play.fitting import default_layout, misfits
from .play.offering import offering_rules
from .play.picture import picture_rules
from .play.placing import placing_rules
from .play.plan import Plan
from .play.roaming import roaming_rules
from .play.scoring import scoring_rules
from .play.status import status_rules
from .reading import design_of, read_design, text_of
from .reading.problems import KeyPath, Problem, ScenarioError
from .wording.catalogue import texts_of

TEXTS = Path(__file__).parent / "texts"


class _Objection(WordedError):
    def __init__(self, scenario: Scenario, text: Text) -> None:
        self._scenario, self._text = scenario, text

    def message(self, language: Language) -> str:
        return catalogue(self._scenario, language).say(self._text)


def _rules(plan: Plan, mode: Mode, more: Rulebook) -> Rulebook:
    adapter = plan.adapter
    phases = adapter.screen_phases if mode == "screen" else (adapter.table_phase,)
    return Rulebook(
        *(adapter.rules(plan, mode), frame.frame_rules(plan), placing_rules(plan, mode)),
        *(offering_rules(plan, mode, phases), carrying_rules(plan, phases), roaming_rules(plan, mode)),
        *(
            scoring_rules(plan, mode),
            status_rules(plan, mode),
            more,
            ending_rules(plan),
            adapter.last_rules(plan),
        ),
        picture_rules(plan),
    )


def _settings(plan: Plan) -> Iterator[Setting]:
    yield plan.rounds
    yield from filter(None, [frame.points_limit(plan)])
    yield from [plan.roles.setting] if plan.design.setup.attacker else []
    yield from [] if plan.design.setup.zone else [plan.zone_depth]
    yield from plan.adapter.settings(plan)
    yield from (knob.setting for knob in plan.knobs)


def _tracks(plan: Plan, more: tuple[RuleId, ...]) -> tuple[tuple[RuleId, ...] | None, ...]:
    """None stands for the base game's victory points."""
    design, names = plan.design, [track.id for track in plan.design.track] or [""]
    paying = [action for action in design.action if action.success.points or action.failure.points]
    scoring = [(plan.rule("score", line.id), line.track) for line in design.score]
    scoring += [(plan.rule("points", action.id), action.track) for action in paying]
    scoring += [(rule, None) for rule in more]
    tracks = [tuple(rule for rule, track in scoring if (track or names[0]) == name) for name in names]
    if design.victory_points == "added" or (design.victory_points == "tie-break" and not scoring):
        return (None, *tracks[1:])
    last = [None] if design.victory_points == "tie-break" else []
    return ((*tracks[0], *plan.adapter.first_track), *tracks[1:], *last)


def _objections(plan: Plan, layout: Layout, settings: Settings) -> list[Text]:
    return [text for _, text in misfits(plan, layout, settings)]


def _build(design: Design, text: str | None, more: Rulebook, scores: tuple[RuleId, ...]) -> Scenario:
    plan = Plan(design)
    adapter, tracks = plan.adapter, _tracks(plan, scores)
    scenario = Scenario(
        id=design.id,
        game=plan.vocabulary.game,
        prefixes=(*adapter.prefixes, "blocks", design.id),
        players=(2, 4) if adapter.has_teams else design.players or (2, 2),
        sides=2 if adapter.has_teams else None,
        rules=Rulebook(),
        layout=default_layout(plan),
        bot=partial(Bot, plan),
        settings=tuple(_settings(plan)),
        army_objections=partial(frame.army_objections, plan),
        layout_objections=partial(_objections, plan),
        texts=TEXTS,
        rules_by_mode={mode: _rules(plan, mode, more) for mode in MODES},
        tracks=tracks,
        definition=text,
        own_texts=texts_of(plan, tracks),
    )
    if objections := layout_objections(scenario.layout, scenario, {}):
        found: list[tuple[KeyPath, Text]] = [(("table",), objection) for objection in objections]
        if not objections[0].key.startswith("kernel."):
            found = list(misfits(plan, scenario.layout, scenario.with_defaults({})))
        raise ScenarioError([Problem(path, _Objection(scenario, why)) for path, why in found], text or "")
    return scenario


def read_scenario(data: bytes) -> Scenario:
    """The scenario of a file. Each of its games records the file's text. Raises `ScenarioError`."""
    return _build(read_design(data), text_of(data), Rulebook(), ())


def scenario_from(
    design: Design,
    rules: Rulebook | None = None,
    *,
    scores: tuple[RuleId, ...] = (),
    settings: tuple[Setting, ...] = (),
    texts: Path | None = None,
) -> Scenario:
    """For Python: blocks, and further rules for what they cannot say. Raises `ScenarioError`.

    `scores` are those of the further rules that give points on the first track. The catalogue files in the
    folder `texts` add to the blocks' own texts, or replace them.
    """
    checked = design_of(msgspec.json.decode(msgspec.json.encode(design)))
    scenario = _build(checked, None, rules or Rulebook(), scores)
    words = scenario.own_texts or Texts()
    for file in sorted(texts.glob("*.toml")) if texts else ():
        more = msgspec.convert(tomllib.loads(file.read_text("utf-8-sig")), Texts)
        words = Texts(words.rule | more.rule, words.phrase | more.phrase)
    return replace(scenario, settings=(*scenario.settings, *settings), own_texts=words)
