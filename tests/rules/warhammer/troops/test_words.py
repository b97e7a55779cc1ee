"""Weapons as army lists name them."""

import pytest

from tests.rules.armies.lists import line, models, only, pick


def armed_with(word):
    herders = models(5, "Herder", 25, line("Herder", "4 2 3 3 3 1 3 1 6"), pick(word))
    return only(pick("Herders", 0, herders, slot="Core", type="unit"))


@pytest.mark.parametrize(
    ("word", "weapon"),
    [
        ("Slings", "sling"),
        ("Schleuder", "sling"),
        ("Grapeshot", "grapeshot"),
        ("Kartätsche", "grapeshot"),
    ],
)
def test_a_list_can_name_slings_and_grapeshot(word, weapon):
    (unit,) = armed_with(word)
    assert (unit.weapons, unit.left_to_players) == ((weapon,), ())


@pytest.mark.parametrize("word", ["Speerschleuder", "Steinschleuder"])
def test_a_war_machine_is_not_taken_for_a_sling(word):
    assert "sling" not in armed_with(word)[0].weapons
