"""The treasure hunt's house rules. Records hold them in this order."""

from schiri_rules.kit import declared_in, flag, in_inches, number, pick

from .names import Clause

POINTS = number("points", 750, 100, 10_000, Clause.ARMY, prominent=True)
ROUNDS = number("rounds", 20, 0, 200, Clause.LENGTH, prominent=True)
HOLDER_WINS = flag("holder-wins", False, Clause.LENGTH)
HEROES = number("heroes", 2, 1, 10, Clause.ARMY)
WIDE_TABLE = flag("wide-table", False, Clause.ZONES)
ZONE_WIDTH = in_inches("zone-width", 15, 6, 36, Clause.ZONES)
ZONE_DEPTH = in_inches("zone-depth", 12, 6, 36, Clause.ZONES)
GAP = in_inches("deploy-gap", 18, 0, 48, Clause.DEPLOY_GAP)
ORDER = pick("turn-order", ("highest-first", "pick-a-slot"), Clause.TURN_ORDER)
SITE_COUNT = number("site-count", 6, 1, 12, Clause.SITES, Clause.SEARCH_ROLL)
SITE_NAMING = pick("site-naming", ("in-turn", "host", "random"), Clause.SITES)
FIRST_ROLL = number("first-search", 6, 2, 6, Clause.SEARCH_ROLL)
STRENGTH = number("carry-strength", 5, 1, 40, Clause.SEARCH, Clause.CARRY_STRENGTH, Clause.PICK_UP)
ROLL_WAITS = flag("search-roll-waits", False, Clause.SEARCH_ROLL, Clause.SEARCH_INTERRUPTED)
SEARCH_ENGAGED = flag("search-while-engaged", False, Clause.SEARCH_INTERRUPTED)
CARRIER_CHARGES = flag("carrier-may-charge", True, Clause.CARRY)
HANDING_OVER = flag("handing-over", False, Clause.CARRY)
DROP_WHEN_BEATEN = flag("drop-when-beaten", False, Clause.DROP)
PURSUERS_PICK_UP = flag("pursuers-pick-up", False, Clause.PICK_UP)
WHOLLY_OFF = flag("wholly-off-table", False, Clause.VICTORY)
ANY_LINK = flag("any-linked-combat", False, Clause.PURSUIT)
MUST_TEST = flag("pursuer-must-test", False, Clause.PURSUIT)
CLOSE_IN = flag("close-in-on-third", True, Clause.THIRD_PARTY)
TWO_TARGETS = pick("two-targets", ("next-in-order", "first-target"), Clause.DISPEL_TARGET)
SEARCHER_REACTS = flag("searcher-reacts", False, Clause.SEARCH_BUSY)
PLACES_BY_POINTS = flag("places-by-points", False, Clause.PLACES)


SETTINGS = declared_in(globals())
