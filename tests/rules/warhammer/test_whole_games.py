"""Every kind of troop in whole games, and the words for all of it."""

import pytest

from schiri_events.reasons import Ruled
from schiri_events.wording import LANGUAGES
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.dice import total
from schiri_rules.warhammer import names
from schiri_rules.warhammer.scenarios.treasure_hunt import SCENARIO
from schiri_rules.warhammer.troops import vocabulary as words
from tests.rules.test_texts import Proofreader
from tests.rules.warhammer.menagerie import ARMIES


@pytest.mark.parametrize("edition", ["6th", "7th"])
def test_a_game_of_every_kind_of_troop_is_explained_adds_up_and_verifies(edition):
    simulation, reader = (
        Simulation(SCENARIO, 1, 4, armies=ARMIES, settings={"edition": edition}),
        Proofreader(SCENARIO),
    )
    reader.follow(simulation, actions=250)
    history = simulation.game.history
    events = [history.event(seq) for seq in range(1, history.seq + 1)]
    sums = [
        event
        for event in events
        if isinstance(event, Ruled) and event.terms and event.rule in tuple(names.Rule)
    ]
    assert {"wh.to-wound", "wh.shoot-hit", "wh.cast"} <= {ruling.rule for ruling in sums}
    for ruling in sums:
        stated = ruling.inputs.get("needed", ruling.inputs.get("leadership", ruling.verdict))
        assert ruling.rule in ("wh.cast", "wh.dispel") or total(ruling.terms) == stated, ruling
    assert sorted(reader.missing) == []
    assert audit(history.lines).problems == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_vocabulary_has_its_words(language):
    texts = catalogue(SCENARIO, language)
    named = (
        words.Troop,
        words.Slot,
        words.Role,
        words.Weapon,
        words.Armour,
        words.Trait,
        words.SpellKind,
        words.SpellValue,
    )
    keys = [f"word.{word}" for kind in named for word in kind] + [f"stat.{stat}" for stat in words.Stat]
    assert [key for key in keys if key not in texts.phrases] == []
    assert [rule for rule in names.Rule if rule not in texts.rules] == []
