"""The scenario's house rules. The defaults are the text's numbers and Schiri's readings."""

from schiri_rules.kit import declared_in, flag, in_inches, number, pick

from ...settings import placement
from .names import Clause

VIRUS_TESTS = pick("virus-tests", ("per-order", "per-move"), Clause.VIRUS, prominent=True)
SCIENTISTS = number("scientists", 4, 1, 8, Clause.SETUP)
SPACING = in_inches("spacing", 8, 3, 24, Clause.SETUP)
PLACEMENT = placement(Clause.SETUP)
SCIENTIST_WIP = number("scientist-wip", 12, 1, 20, Clause.SETUP)
SCIENTIST_PH = number("scientist-ph", 11, 1, 20, Clause.SETUP)
SCIENTIST_ARM = number("scientist-arm", 1, 0, 10, Clause.SETUP)
SCIENTIST_BTS = number("scientist-bts", 0, 0, 12, Clause.SETUP)
SCIENTIST_W = number("scientist-w", 1, 1, 5, Clause.SETUP)
SCIENTIST_STATS = SCIENTIST_PH, SCIENTIST_WIP, SCIENTIST_ARM, SCIENTIST_BTS, SCIENTIST_W
WIP_LOSS = number("wip-loss", 1, 0, 5, Clause.VIRUS)
LAST_TEST = flag("last-test", True, Clause.VIRUS, Clause.SCORE_RESCUE)
ESCORT_ENDS = pick("escort-ends", ("death", "unconsciousness"), Clause.ESCORT)
PARDON = pick("pardon", ("per-scientist", "per-doctor"), Clause.DOCTOR)
INFECTED_MOVE = number("infected-move", 4, 1, 12, Clause.ADVANCE, Clause.ARO)
INFECTED_CC = number("infected-cc", 11, 1, 25, Clause.INFECTED)
INFECTED_PH = number("infected-ph", 8, 1, 20, Clause.INFECTED)
INFECTED_W = number("infected-w", 1, 1, 5, Clause.INFECTED)
INFECTED_STATS = INFECTED_MOVE, INFECTED_CC, INFECTED_PH, INFECTED_W
INFECTED_TIMING = pick("infected-timing", ("every-turn", "every-round"), Clause.ADVANCE)
INFECTED_ARO = pick("infected-aro", ("every-order", "once-a-turn"), Clause.ARO)
RISING = pick("rising", ("any-model", "humans"), Clause.CONTAGION)
RESCUE_POINTS = number("rescue-points", 2, 0, 10, Clause.SCORE_RESCUE)
SCIENTIST_POINTS = number("scientist-points", 1, 0, 10, Clause.SCORE_SCIENTIST)
INFECTED_POINTS = number("infected-points", 1, 0, 10, Clause.SCORE_INFECTED)

SETTINGS = declared_in(globals())
