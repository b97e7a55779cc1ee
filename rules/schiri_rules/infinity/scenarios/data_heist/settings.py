"""The scenario's house rules. The defaults are the text's numbers and Schiri's readings."""

from schiri_rules.kit import declared_in, in_inches, number, pick

from ...procedures.throws import damage_setting
from ...settings import placement
from .names import ROBOT, Clause

TERMINALS = number("terminals", 3, 1, 5, Clause.SETUP)
SPACING = in_inches("spacing", 8, 4, 24, Clause.SETUP)
PLACEMENT = placement(Clause.SETUP)
FIRST_ROUND = number("terminal-round", 2, 1, 20, Clause.FROM_ROUND_TWO)
HACK_POINTS = number("hack-points", 1, 0, 10, Clause.HACK)
HACK_TRIES = number("hack-tries", 1, 1, 10, Clause.HACK_ONCE)
DOWNLOAD_POINTS = number("download-points", 1, 0, 10, Clause.DOWNLOAD)
DOWNLOADS = pick("downloads", ("once-a-side", "once-in-all"), Clause.DOWNLOAD)
ROBOT_MOVE = in_inches("robot-move", 6, 1, 24, Clause.ROBOT_MOVE, Clause.ROBOT_ARO)
ROBOT_DAMAGE = number(damage_setting(ROBOT), 14, 1, 25, Clause.ROBOT_FLAME, Clause.OVERLOAD)
ROBOT_BTS = number("robot-bts", 4, 0, 12, Clause.SETUP)
ROBOT_START = pick("robot-start", ("watchful", "dormant"), Clause.ROBOT_ARO)
ROBOT_ARO = pick("robot-aro", ("every-order", "once-a-model"), Clause.ROBOT_ARO)
ROBOT_RESET = pick("robot-reset", ("acts-at-once", "loses-activation"), Clause.ROBOT_EM)
ROBOT_HACK = pick("robot-hack", ("as-em", "as-adhesive"), Clause.ROBOT_HACK)
GLUE_ROUNDS = number("glue-rounds", 1, 1, 10, Clause.ROBOT_GLUE)
OVERLOAD_MOVE = in_inches("overload-move", 12, 0, 48, Clause.OVERLOAD)
OVERLOAD_FLAMES = pick("overload-flames", ("all-the-way", "at-the-end"), Clause.OVERLOAD)

SETTINGS = declared_in(globals())
