"""The words that a scenario file may use for a base game, and what is usual in that game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module

from schiri_events.values import Layout, Piece
from schiri_projections.table import Table
from schiri_rules.kernel.dice import Dice
from schiri_rules.kernel.scenario import BaseGame

Test = Callable[[Table, Piece], bool]

OWN_PLACES = ("own-zone", "own-half", "own-edge")
ENEMY_PLACES = ("enemy-zone", "enemy-half", "enemy-edge")
BEYOND_RIVER = "beyond-river"
RELATIVE_PLACES = (*OWN_PLACES, *ENEMY_PLACES, BEYOND_RIVER)
"""Parts of the table that every file can name. Where they lie depends on the side."""


@dataclass(frozen=True)
class Vocabulary:
    game: BaseGame
    troops: Mapping[str, Test]
    """Troop types, traits and conditions, for saying who counts."""
    costs: tuple[str, ...]
    """The first is what an action costs unless the file says otherwise."""
    burdens: tuple[str, ...]
    tests: Mapping[str, Dice]
    """Each is passed by rolling no more than some number of the unit's."""
    layout: Layout
    rounds: int
    zone_depth: int
    ammo: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    """The keys that mean nothing in this game, as `Type.field`."""


def is_troop(word: str) -> Test:
    return lambda table, piece: word in (piece.profile.troop, piece.profile.slot)


def has_trait(word: str) -> Test:
    return lambda table, piece: word in piece.profile.traits


def has_condition(word: str) -> Test:
    return lambda table, piece: word in piece.conditions


def vocabulary_of(game: str) -> Vocabulary:
    """Each base game has a module `blocks`. It is found by name, since the games stand above the blocks."""
    vocabulary: Vocabulary = import_module(f"schiri_rules.{game}.blocks").VOCABULARY
    return vocabulary
