"""Warmaster for scenario files."""

from schiri_rules.blocks.vocabulary import Vocabulary, has_condition, has_trait, is_troop
from schiri_rules.kernel.dice import D6

from . import settings
from .battlefield import lay_out
from .board.terrain import Kind
from .game import WARMASTER
from .names import CHARACTER, Mark
from .troops.vocabulary import Trait, Troop

SLOW_ORDERS = "slow-orders"

VOCABULARY = Vocabulary(
    WARMASTER,
    troops={
        **{troop.value: is_troop(troop) for troop in Troop},
        **{trait.value: has_trait(trait) for trait in Trait},
        CHARACTER: lambda table, piece: piece.kind == CHARACTER,
        Mark.CONFUSED.value: has_condition(Mark.CONFUSED),
        "engaged": lambda table, piece: bool(piece.engaged),
    },
    costs=("move", "shooting", "whole-turn", "free"),
    burdens=(SLOW_ORDERS, "no-charge", "no-shooting"),
    tests={"command": 2 * D6},
    layout=lay_out(
        (Kind.WOOD, 24, 82, 22, 16),
        (Kind.WOOD, 156, 38, 22, 16),
        (Kind.HILL, 135, 84, 28, 16),
        (Kind.HILL, 45, 36, 28, 16),
        (Kind.FIELD, 75, 80, 16, 10),
        (Kind.FIELD, 105, 40, 16, 10),
    ),
    rounds=settings.ROUNDS.default,
    zone_depth=settings.ZONE_DEPTH.default,
    lacks=(
        "Design.players",
        "Ending.retreat",
        "Who.least-strength",
        "Marker.solid",
        "Harm.strength",
        "Harm.ammo",
        "Interaction.quick-for",
    ),
)
