"""The hill's rule ids, and its numbers and readings in their recorded order."""

from schiri_rules.kit import declared_in, flag, in_centimetres, number

from ...settings import rounds

SIDES, LENGTH, MARKERS = "hill.sides", "hill.length", "hill.markers"
CONTROL, NO_CONTROL, SCORE = "hill.control", "hill.no-control", "hill.score"

ROUNDS = rounds(LENGTH)
INNER = number("inner-markers", 2, 0, 4, MARKERS)
ON_HILL = flag("markers-on-hill", True, MARKERS)
DISTANCE = in_centimetres("marker-distance", 30, 5, 80, MARKERS)
ALL_CONTEST = flag("all-contest", True, CONTROL, NO_CONTROL)
POINTS = number("marker-points", 100, 0, 2000, SCORE)
SETTINGS = declared_in(globals())
