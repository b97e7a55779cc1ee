"""Close combat, shooting, magic and morale, gathered for each mode of play."""

from schiri_rules.kernel.rulebook import Rulebook

from . import calculators, panic, psychology
from .combat import phase as combat
from .house_rules import SETTINGS
from .magic import phase as magic
from .shooting import phase as shooting

__all__ = ["SCREEN", "SETTINGS", "TABLE"]

SCREEN = Rulebook(psychology.rules, panic.rules, magic.rules, shooting.rules, combat.rules)
TABLE = calculators.rules
