"""A few seeded games under chance settings, and the catalogue's coverage."""

from random import Random

import pytest

from schiri_events.wording import LANGUAGES
from schiri_rules.bots.simulation import Simulation
from schiri_rules.infinity.names import Rule
from schiri_rules.infinity.scenarios.bunkers import names as bunkers
from schiri_rules.infinity.scenarios.data_heist import names as heist
from schiri_rules.infinity.scenarios.zombies import names as zombies
from schiri_rules.infinity.troops.vocabulary import Stat, Trait, Troop, Weapon
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.registry import find_scenario

CLAUSES = {"zombies": zombies.Clause, "data-heist": heist.Clause, "bunkers": bunkers.Clause}
EVERY = pytest.mark.parametrize("name", CLAUSES)
BOTH_MODES = pytest.mark.parametrize("mode", ["screen", "table"])
_BOUND_TO_THE_TABLE = {"rounds", "points", "spacing", "scientists", "terminals", "bunkers"}


def chance_settings(scenario, random):
    chosen = {}
    for setting in (*scenario.game.settings, *scenario.settings):
        if setting.id in _BOUND_TO_THE_TABLE:
            continue
        numbers = setting.least, setting.default, setting.most
        options = (True, False) if isinstance(setting.default, bool) else setting.choices or numbers
        chosen[setting.id] = random.choice(options)
    return chosen


@EVERY
@BOTH_MODES
@pytest.mark.parametrize("style", ["objective", "random"])
def test_a_game_ends_under_any_house_rules(name, mode, style):
    scenario = find_scenario(name)
    settings = chance_settings(scenario, Random(f"{name}{mode}{style}"))
    assert Simulation(scenario, 1, 3, mode, style, settings=settings).play().ended


@EVERY
@BOTH_MODES
def test_bots_score(name, mode):
    games = (Simulation(find_scenario(name), seed, mode=mode).play() for seed in range(4))
    assert any(line.points for game in games for line in game.history.table.scores)


@EVERY
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_has_every_rule_clause_and_word(name, language):
    texts = catalogue(find_scenario(name), language)
    assert {rule for rule in texts.rules if not rule.startswith("kernel.")} == {*Rule, *CLAUSES[name]}
    assert [word for word in (*Troop, *Weapon, *Trait, *Stat) if f"word.{word}" not in texts.phrases] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_slip_of_the_pen_is_noted_on_its_card(language):
    card = catalogue(find_scenario("bunkers"), language).rules[bunkers.Clause.SETUP]
    assert ("†" in card.text, card.reading[0]) == (True, "†")
