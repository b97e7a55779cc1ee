"""Before the game: armies, house rules, the table, and everyone's consent to them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from schiri_events.outcomes import Mustered, Queued, TableLaid
from schiri_events.proceedings import ArmyAnnounced, Readied, SettingsChanged, Started, Terms
from schiri_events.values import (
    CM,
    Answer,
    Army,
    GivesSpell,
    Layout,
    Profile,
    Scalar,
    Side,
    SpecialRule,
    Text,
)
from schiri_events.vocabulary import encode
from schiri_projections.ledger import Player
from schiri_projections.table import Table

from .. import forms
from ..offers import Draft, Offer, Preview, Refusal
from ..scenario import Scenario, Settings
from ..settings import check_settings
from . import gate, seats
from .journal import Seal
from .layouts import layout_objections
from .runner import Runner
from .tasks import START

ARMY = "kernel.army"
READY = "kernel.ready"
SETTINGS = "kernel.settings"
LAYOUT = "kernel.layout"
MOST_UNITS = 100
MOST_MODELS = 200
MOST_PARTS = 12
LARGEST_STAT = 100_000
LARGEST_BASE = 30 * CM
LONGEST_NAME = 120
MOST_SPECIAL_RULES = 100
MOST_MEANINGS = 8
LONGEST_RULE_TEXT = 2000

_SETTINGS = Offer(SETTINGS, [], fields=(forms.Data("settings", "settings"),), aside=True, id=SETTINGS)
_LAYOUT = Offer(LAYOUT, [], fields=(forms.Data("layout", "layout"),), previews=True, aside=True, id=LAYOUT)


class _Inspection(Struct, frozen=True):
    """Finds the objections to a landscape."""

    scenario: Scenario

    def __call__(self, table: Table) -> list[Text]:
        layout = Layout(table.width, table.depth, tuple(table.terrain.values()))
        return layout_objections(layout, self.scenario, table.settings)


def _army_offer(scenario: Scenario, place: int, has_army: bool, terms: Terms | None) -> Offer:
    """Each side is offered another sample first."""
    samples = list(scenario.sample_armies.items())
    samples = [(name, army) for name, army in samples if not (terms and terms.bars(army))] or samples
    shift = place % len(samples)
    samples = samples[shift:] + samples[:shift]
    labels = tuple(Text(army.label or army.name) for _, army in samples)
    fields = (
        forms.Choice("sample", tuple(name for name, _ in samples), labels, optional=True),
        forms.Data("army", "army", optional=True),
    )
    suggestions = [{"sample": name} for name, _ in samples]
    offer = Offer(ARMY, suggestions, fields=fields, labels=labels, sealed=scenario.game.secret_armies)
    return replace(offer, aside=True, id=ARMY) if has_army else offer


def lobby_offers(runner: Runner, player: Player) -> Iterator[Offer]:
    """The asides among them have their ids."""
    table, ledger = runner.history.table, runner.history.ledger
    has_army = player.side in ledger.armies
    if has_army and not player.ready:
        accepting = [
            Text("kernel.ready.accept", {"side": side})
            for side, army in ledger.armies.items()
            if army.objections
        ]
        yield Offer(READY, [{}], hints=(*accepting, *table.landscape(_Inspection(runner.scenario))))
    if not (has_army and ledger.terms and ledger.terms.fixed_armies):
        yield _army_offer(runner.scenario, table.sides.index(player.side), has_army, ledger.terms)
    if not ledger.terms:
        yield from (_SETTINGS, _LAYOUT, *seats.seat_offers(runner, player))


def _is_within_bounds(rule: SpecialRule) -> bool:
    values: list[object] = [rule.name, rule.copies]
    for meaning in rule.meanings:
        values += astuple(meaning)
        if isinstance(meaning, GivesSpell):
            values += (*astuple(meaning.spell), *meaning.spell.values.values())
    return (
        len(rule.text) <= LONGEST_RULE_TEXT
        and len(rule.meanings) <= MOST_MEANINGS
        and all(len(value) <= LONGEST_NAME for value in values if isinstance(value, str))
        and all(abs(value) <= LARGEST_STAT for value in values if isinstance(value, int))
    )


def _check_special_rules(holder: Profile | Army) -> None:
    rules = holder.special_rules
    if len(rules) > MOST_SPECIAL_RULES or not all(map(_is_within_bounds, rules)):
        raise Refusal(ARMY, f"{ARMY}.special-rules", unit=holder.name[:LONGEST_NAME])


def _check_profile(profile: Profile) -> None:
    base, numbers = profile.base, [0, *profile.stats.values()]
    for spell in profile.spells:
        numbers += spell.values.values()
    if not (
        len(profile.name) <= LONGEST_NAME
        and 0 <= profile.models <= MOST_MODELS
        and len(profile.parts) <= MOST_PARTS
        and 0 < base.width <= LARGEST_BASE
        and 0 < base.depth <= LARGEST_BASE
        and max(map(abs, numbers)) <= LARGEST_STAT
    ):
        raise Refusal(ARMY, f"{ARMY}.entry", unit=profile.name[:LONGEST_NAME], most=MOST_MODELS)
    _check_special_rules(profile)
    for part in profile.parts:
        _check_profile(part)


def muster(runner: Runner, player: Player, answer: Answer) -> None:
    game = runner.scenario.game
    if len(answer) != 1:
        raise Refusal(ARMY, f"{ARMY}.which")
    army = runner.scenario.sample_armies.get(answer.get("sample", "")) or gate.decode(answer["army"], Army)
    if army.game != game.id:
        raise Refusal(ARMY, f"{ARMY}.other-game", game=army.game[:40], wanted=game.id)
    if not 0 < len(army.units) <= MOST_UNITS or any(unit.models < 1 for unit in army.units):
        raise Refusal(ARMY, f"{ARMY}.size", most=MOST_UNITS)
    for unit in army.units:
        _check_profile(unit)
    _check_special_rules(army)
    game.check_army(army, runner.history.header.mode)
    if (terms := runner.history.ledger.terms) and terms.bars(army):
        raise Refusal(ARMY, f"{ARMY}.over-limit", points=army.points, most=terms.points_limit)
    army = replace(army, name=army.name[:LONGEST_NAME])
    runner.journal.write(Mustered(player.side, army), Seal(player.side, ARMY) if game.secret_armies else None)
    _announce(runner, player.side)


def _special_rules(profiles: Iterable[Profile]) -> Iterator[SpecialRule]:
    for profile in profiles:
        yield from profile.special_rules
        yield from _special_rules(profile.parts)


def _taught(army: Army) -> tuple[SpecialRule, ...]:
    """Each once and by name, so that they tell nothing more of a secret list."""
    taught = [
        replace(rule, copies=1)
        for rule in (*army.special_rules, *_special_rules(army.units))
        if rule.meanings
    ]
    distinct = {encode(rule): rule for rule in taught}
    return tuple(distinct[key] for key in sorted(distinct))


def _announce(runner: Runner, side: Side) -> None:
    table = runner.history.table
    army = table.armies[side]
    objections = tuple(runner.scenario.army_objections(army, runner.scenario.with_defaults(table.settings)))
    announcement = ArmyAnnounced(side, army.name, army.points, army.label, objections, _taught(army))
    if announcement != runner.history.ledger.armies.get(side):
        runner.history.append(announcement)


def get_ready(runner: Runner, player: Player, _: Answer) -> None:
    runner.history.append(Readied(player.seat))
    if all(other.ready for other in runner.history.ledger.players):
        runner.history.append(Started())
        runner.history.append(Queued(START))


def change_settings(runner: Runner, _: Player, answer: Answer) -> None:
    values = gate.decode(answer["settings"], dict[str, Scalar])
    check_settings(runner.scenario.all_settings(runner.history.header.mode), values)
    runner.history.append(SettingsChanged(values))
    for side in runner.history.table.armies:
        _announce(runner, side)


def preview_layout(runner: Runner, draft: Draft) -> Preview:
    layout = gate.decode(draft.answer.get("layout"), Layout)
    objections = tuple(layout_objections(layout, runner.scenario, runner.history.table.settings))
    return Preview(hints=objections, rule=LAYOUT) if objections else Preview(draft.answer)


def checked_layout(layout: Layout, scenario: Scenario, settings: Settings) -> Layout:
    # What has happened to terrain is for the rules to say.
    layout = replace(layout, terrain=tuple(replace(terrain, conditions={}) for terrain in layout.terrain))
    for objection in layout_objections(layout, scenario, settings):
        raise Refusal(LAYOUT, objection.key, **objection.args)
    return layout


def lay_table(runner: Runner, _: Player, answer: Answer) -> None:
    layout = gate.decode(answer["layout"], Layout)
    runner.history.append(TableLaid(checked_layout(layout, runner.scenario, runner.history.table.settings)))


HANDLERS = {ARMY: muster, READY: get_ready, SETTINGS: change_settings, LAYOUT: lay_table} | seats.HANDLERS
