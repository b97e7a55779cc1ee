"""The river's rule ids, and its numbers and readings in their recorded order."""

from schiri_rules.kit import flag, in_centimetres, number

from ...settings import WHO_ATTACKS, rounds

DEPLOY, LENGTH, CROSSERS = "river.deploy", "river.length", "river.crossers"
THEFT, SLAYERS = "river.theft", "river.slayers"

GAP = in_centimetres("army-gap", 80, 20, 160, DEPLOY)
STANDARD_RIVER = flag("standard-river", False, DEPLOY)
STANDS = number("crosser-stands", 2, 1, 4, CROSSERS)
WHOLLY = flag("wholly-across", True, CROSSERS)
CAP = number("theft-cap", 100, 0, 2000, THEFT)
CREDITED = flag("theft-credited", False, THEFT)
SETTINGS = (rounds(LENGTH), WHO_ATTACKS, GAP, STANDARD_RIVER, STANDS, WHOLLY, CAP, CREDITED)
