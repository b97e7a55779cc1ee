"""A small part of the released commit's corpus. `corpus.py` makes and checks the whole of it."""

from pathlib import Path

import pytest

from tests.released import corpus

GAMES = sorted((Path(__file__).parent / "corpus-6781281").glob("*.xz"))


def test_every_scenario_is_there_in_both_modes():
    recipes = [corpus.load(file)["recipe"] for file in GAMES]
    assert len({(recipe["scenario"], recipe["mode"]) for recipe in recipes}) == 16


@pytest.mark.parametrize("file", GAMES, ids=lambda file: file.stem)
def test_it_verifies_without_a_note_and_offers_the_same_moves(file):
    assert list(corpus.check(corpus.load(file), aspects=["play"])) == []


@pytest.mark.parametrize("file", [file for file in GAMES if file.stem.endswith("-6")], ids=lambda f: f.stem)
def test_random_play_from_the_same_seed_gives_the_same_head(file):
    assert list(corpus.replay(corpus.load(file))) == []
