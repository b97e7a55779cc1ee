"""Infinity for scenario files."""

from schiri_rules.blocks.vocabulary import Vocabulary, has_condition, has_trait, is_troop
from schiri_rules.kernel.dice import D20

from . import settings
from .battlefield import mirrored_table
from .game import INFINITY
from .names import Effort, State
from .troops.troopers import has, is_locked, is_specialist
from .troops.vocabulary import Stat, Trait, Troop
from .troops.weapons import Ammo

VOCABULARY = Vocabulary(
    INFINITY,
    troops={
        **{troop.value: is_troop(troop) for troop in Troop},
        # Who leads is a secret, which no rule of a file may give away.
        **{trait.value: has_trait(trait) for trait in Trait if trait != Trait.LIEUTENANT},
        "specialist": lambda table, piece: is_specialist(piece) or has(piece, Trait.DOCTOR),
        State.PRONE.value: has_condition(State.PRONE),
        "engaged": is_locked,
    },
    costs=(Effort.SHORT.value, Effort.LONG.value, "free"),
    burdens=("no-charge", "no-shooting"),
    tests={Stat.WIP.value: D20, Stat.PH.value: D20},
    layout=mirrored_table(
        ("building", 17, 17, 6, 5),
        ("building", 41, 17, 7, 5),
        ("ruin", 6, 16, 5, 5),
        ("ruin", 31, 16, 4, 4),
        ("wall", 24, 19, 4, 0.5),
        ("wall", 11, 20.5, 3, 0.5),
        ("high-wall", 18, 24, 0.5, 4),
        ("crate", 4, 22, 2, 2),
        ("tower", 34, 6, 3, 3),
    ),
    rounds=settings.ROUNDS.default,
    zone_depth=settings.ZONE_DEPTH.default,
    ammo=tuple(ammo.value for ammo in (Ammo.NORMAL, Ammo.SHOCK, Ammo.VIRAL, Ammo.FIRE, Ammo.GAS)),
    lacks=(
        "Design.players",
        "Ending.break-point",
        "Who.least-strength",
        "Who.least-models",
        "Roll.each-model",
        "Setup.zones",
        "Setup.zone",
        "Setup.width",
    ),
)
