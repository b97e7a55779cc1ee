"""The raid's rule ids, and its numbers and readings in their recorded order."""

from schiri_rules.kit import declared_in, flag, in_centimetres, number, pick

WAGONS, FLIGHT, CAPTURE, NO_CAPTURE = "raid.wagons", "raid.flight", "raid.capture", "raid.no-capture"
BURDEN, ABANDON, SCORE, EDGE = "raid.burden", "raid.abandon", "raid.score", "raid.edge"

COUNT = number("wagon-count", 2, 1, 4, WAGONS)
INSET = in_centimetres("wagon-inset", 60, 5, 120, WAGONS)
DIE = pick("wagon-die", ("d3", "d6"), FLIGHT)
STEP = in_centimetres("wagon-step", 10, 1, 30, FLIGHT)
TERRAIN_HALTS = flag("terrain-halts-wagons", True, FLIGHT)
LONG_EDGES = flag("long-edges-halt", True, EDGE)
PER_UNIT = number("wagons-per-unit", 1, 1, 4, CAPTURE)
PENALTY = number("wagon-penalty", 1, 0, 5, BURDEN)
FLEE_AGAIN = flag("wagons-flee-again", False, ABANDON)
POINTS = number("wagon-points", 150, 0, 2000, SCORE)
EACH = flag("each-wagon-scores", True, SCORE)
SETTINGS = declared_in(globals())
