"""Warhammer for scenario files."""

from schiri_events.values import INCH, Piece
from schiri_projections.table import Table
from schiri_rules.blocks.vocabulary import Test, Vocabulary, is_troop
from schiri_rules.kernel.dice import D6

from .battlefield import lay_out
from .game import WARHAMMER
from .names import Condition
from .troops.units import has, has_standard, members
from .troops.vocabulary import Kind, Slot, Stat, Trait, Troop


def _has(trait: Trait) -> Test:
    return lambda table, piece: has(piece, trait)


def _is_general(table: Table, piece: Piece) -> bool:
    return Condition.GENERAL in piece.conditions or has(piece, Trait.GENERAL)


VOCABULARY = Vocabulary(
    WARHAMMER,
    troops={
        **{word.value: is_troop(word) for word in (*Troop, *Slot)},
        **{trait.value: _has(trait) for trait in Trait},
        Trait.GENERAL.value: _is_general,
        Trait.STANDARD.value: lambda table, piece: (
            has_standard(piece) or any(has(member, Trait.BATTLE_STANDARD) for member in members(table, piece))
        ),
        "character": lambda table, piece: piece.kind == Kind.CHARACTER,
        "wizard": lambda table, piece: piece.profile.stats.get(Stat.LEVEL, 0) > 0,
        "engaged": lambda table, piece: bool(piece.engaged),
    },
    costs=("move", "shooting", "whole-turn", "free"),
    burdens=("no-march", "no-flying", "no-charge", "no-shooting", "no-magic"),
    tests={"leadership": 2 * D6},
    layout=lay_out(
        72,
        48,
        ("wood", 10, 29, 0, 8, 5, True),
        ("wood", 62, 19, 0, 8, 5, True),
        ("hill", 48, 32, 0, 9, 5, True),
        ("hill", 24, 16, 0, 9, 5, True),
        ("ruin", 29, 32, 0, 4, 4, False),
        ("ruin", 43, 16, 0, 4, 4, False),
    ),
    rounds=6,
    zone_depth=12 * INCH,
    lacks=("Ending.retreat", "Ending.break-point", "Marker.solid", "Harm.ammo", "Interaction.quick-for"),
)
