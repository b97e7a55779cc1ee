"""The base game's house rules: its readings, and the figures that the sources leave unsure."""

from schiri_events.values import DEGREE, INCH, RuleId
from schiri_rules.kernel.settings import Setting, declared_in, flag, in_inches, number, pick

from .names import Rule

ZONE_OF_CONTROL = 8 * INCH
MARK_ANGLE = 36 * DEGREE
"""Between two of the ten marks on a circle's rim."""

ROUNDS = number("rounds", 3, 1, 20, Rule.LENGTH, prominent=True)
POINTS = number("points", 200, 20, 1000, Rule.POINTS, prominent=True)
PREMEASURING = flag("premeasuring", True, Rule.MEASURE)
ZONE_DEPTH = in_inches("zone-depth", 12, 4, 16, Rule.TABLE)
RETREAT_AT = number("retreat-at", 60, 1, 100, Rule.RETREAT)
LEAP_SHARE = number("leap-share", 50, 10, 100, Rule.MOVE)
SUPER_JUMP_SHARE = number("super-jump-share", 100, 10, 200, Rule.SUPER_JUMP)
DODGE_SHARE = number("dodge-share", 50, 0, 100, Rule.DODGE)
GUTS_MOVE = in_inches("guts-move", 2, 0, 6, Rule.GUTS)
BLIND_DODGE = flag("blind-dodge", True, Rule.ARO)
COORDINATED_BURST = flag("coordinated-burst", True, Rule.COORDINATED)
MELEE_PENALTY = number("melee-penalty", 6, 0, 12, Rule.CLOSE_COMBAT)
PRONE_COVER = flag("prone-cover", True, Rule.PRONE)
SMALL_HEIGHT = in_inches("small-height", 1.5, 0.5, 4, Rule.BASES)
LARGE_HEIGHT = in_inches("large-height", 2.5, 0.5, 6, Rule.BASES)
PRONE_HEIGHT = in_inches("prone-height", 0.2, 0.1, 1, Rule.BASES)
SMALL_FLAME = in_inches("small-flame", 8.4, 4, 16, Rule.TEMPLATES)
SMALL_FLAME_WIDTH = in_inches("small-flame-width", 2, 1, 3, Rule.TEMPLATES)
LARGE_FLAME = in_inches("large-flame", 10.2, 5, 16, Rule.TEMPLATES)
LARGE_FLAME_WIDTH = in_inches("large-flame-width", 3, 1, 4, Rule.TEMPLATES)
SCATTER = in_inches("scatter", 2.5, 0, 6, Rule.DISPERSION)
SCORCHED_CAMOUFLAGE = flag("scorched-camouflage", True, Rule.FIRE)
DISCOVER_ONCE = flag("discover-once", True, Rule.CAMOUFLAGE)
BOTCHED_REPAIR = flag("botched-repair", True, Rule.ENGINEER)
HACK_TURNS = number("hack-turns", 2, 1, 6, Rule.HACKER)

SETTINGS = declared_in(globals())

PLACEMENT = pick("placement", ("even", "alternating"))
"""How objectives are placed. It is a setting only of those scenarios that declare it, by `placement`."""


def placement(rule: RuleId) -> Setting[str]:
    """`PLACEMENT`, bearing on a scenario's clause for its set-up."""
    return pick(PLACEMENT.id, PLACEMENT.choices, rule)
