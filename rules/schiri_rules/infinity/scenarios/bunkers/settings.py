"""The scenario's house rules. The defaults are the text's numbers and Schiri's readings."""

from schiri_rules.kit import declared_in, flag, in_inches, number, pick

from ...names import Rule
from ...settings import placement
from .names import Clause

BUNKERS = number("bunkers", 3, 1, 5, Clause.SETUP)
SPACING = in_inches("spacing", 8, 4, 24, Clause.SETUP)
PLACEMENT = placement(Clause.SETUP)
SIZE = in_inches("bunker-size", 50 / 25.4, 1, 2.5, Clause.SETUP)
TRAP_DAMAGE = number("trap-damage", 13, 1, 25, Clause.TRAP)
FIRST_ROUND = number("bunker-round", 2, 1, 20, Clause.OPEN)
SHARING = pick("bunker-sharing", ("shared", "first-come"), Clause.INSIDE)
MORALE = pick("bunker-morale", ("starting-points", "less-sheltered"), Clause.INSIDE, Rule.RETREAT)
CLOUDS = number("gas-clouds", 2, 1, 4, Clause.SETUP)
GAS_START = pick("gas-start", ("in-each-half", "on-the-centre-line"), Clause.SETUP)
GAS_TIMING = pick("gas-timing", ("every-round", "every-turn"), Clause.GAS_DRIFT)
GAS_MOVE = in_inches("gas-move", 8, 0, 24, Clause.GAS_DRIFT)
GAS_DAMAGE = number("gas-damage", 13, 1, 25, Clause.GAS_DAMAGE)
GAS_BLOCKS_SIGHT = flag("gas-sight", True, Clause.SETUP, Rule.LOF)
GAS_VICTIMS = pick("gas-victims", ("everyone", "living"), Clause.GAS_DAMAGE)
GAS_CAMOUFLAGE = pick("gas-camouflage", ("lost", "revealed"), Clause.GAS_CAMOUFLAGE)
THRESHOLDS = tuple(number(f"saved-{n}", 50 * n + 1, 1, 1000, Clause.SCORE) for n in (1, 2, 3))
AWARDS = tuple(number(f"saved-{n}-points", n, 0, 20, Clause.SCORE) for n in (1, 2, 3))
COMPLETE_POINTS = number("complete-points", 4, 0, 20, Clause.SCORE)
COMPLETE_ARMY = pick("complete-army", ("every-model", "not-impetuous", "survivors"), Clause.SCORE)

SETTINGS = (*declared_in(globals()), *THRESHOLDS, *AWARDS)
