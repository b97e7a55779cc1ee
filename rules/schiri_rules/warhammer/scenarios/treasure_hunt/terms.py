"""The treasure hunt's clauses, house rules and bookkeeping."""

from enum import StrEnum

from schiri_rules.kernel.settings import flag, in_inches, number, pick


class Clause(StrEnum):
    ARMY = "hunt.army"
    ZONES = "hunt.zones"
    TURN_ORDER = "hunt.turn-order"
    DEPLOY_ORDER = "hunt.deploy-order"
    DEPLOY_GAP = "hunt.deploy-gap"
    NO_SCOUTS = "hunt.no-scouts"
    SITES = "hunt.sites"
    SEARCH = "hunt.search"
    SEARCH_BUSY = "hunt.search-busy"
    SEARCH_INTERRUPTED = "hunt.search-interrupted"
    SEARCH_ROLL = "hunt.search-roll"
    CARRY_STRENGTH = "hunt.carry-strength"
    NO_MARCH = "hunt.no-march"
    DROP = "hunt.drop"
    VICTORY = "hunt.victory"
    WHO_FIGHTS = "hunt.who-fights"
    PURSUIT = "hunt.pursuit"
    THIRD_PARTY = "hunt.third-party"
    NO_FIRST_ROUND_WEAPONS = "hunt.no-first-round-weapons"
    DISPEL_GENERAL = "hunt.dispel-general"
    DISPEL_TARGET = "hunt.dispel-target"

    # What the text leaves out.
    CARRY = "hunt.carry"
    PICK_UP = "hunt.pick-up"
    LENGTH = "hunt.length"
    LAST_ARMY = "hunt.last-army"


TREASURE = "treasure"
SEARCHES = "sites-searched"
NAMING_SITES = "naming-sites"

# Conditions of terrain.
SITE = "site"
SEARCHED = "searched"
CLAIMED = "claimed"
"""The value is the unit that has the right to search here."""

# Conditions of units.
BUSY = "busy"
"""It has searched, and its next turn has not begun."""
LIFTING = "lifting"
"""It has picked up the treasure this turn."""
SEARCHING = "searching"
"""Its roll is still to come; the value is the site."""
INTERRUPTED = "search-interrupted"


POINTS = number("points", 750, 100, 10_000, Clause.ARMY, prominent=True)
HEROES = number("heroes", 2, 1, 10, Clause.ARMY)
WIDE_TABLE = flag("wide-table", False, Clause.ZONES)
ZONE_WIDTH = in_inches("zone-width", 15, 6, 36, Clause.ZONES)
ZONE_DEPTH = in_inches("zone-depth", 12, 6, 36, Clause.ZONES)
ORDER = pick("turn-order", ("highest-first", "pick-a-slot"), Clause.TURN_ORDER)
GAP = in_inches("deploy-gap", 18, 0, 48, Clause.DEPLOY_GAP)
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
ROUNDS = number("rounds", 20, 0, 200, Clause.LENGTH, prominent=True)
HOLDER_WINS = flag("holder-wins", False, Clause.LENGTH)
ANY_LINK = flag("any-linked-combat", False, Clause.PURSUIT)
MUST_TEST = flag("pursuer-must-test", False, Clause.PURSUIT)
CLOSE_IN = flag("close-in-on-third", True, Clause.THIRD_PARTY)
TWO_TARGETS = pick("two-targets", ("next-in-order", "first-target"), Clause.DISPEL_TARGET)

SETTINGS = (
    *(POINTS, ROUNDS, HOLDER_WINS, HEROES, WIDE_TABLE, ZONE_WIDTH, ZONE_DEPTH, GAP, ORDER),
    *(SITE_COUNT, SITE_NAMING, FIRST_ROLL, STRENGTH, ROLL_WAITS, SEARCH_ENGAGED),
    *(CARRIER_CHARGES, HANDING_OVER, DROP_WHEN_BEATEN, PURSUERS_PICK_UP, WHOLLY_OFF),
    *(ANY_LINK, MUST_TEST, CLOSE_IN, TWO_TARGETS),
)
