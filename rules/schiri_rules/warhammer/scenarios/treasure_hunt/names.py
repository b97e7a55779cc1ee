"""The names that a hunt's record holds: its clauses, conditions and tasks."""

from enum import StrEnum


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
    PLACES = "hunt.places"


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


# Tasks.
CHOOSE_ZONES = "hunt.choose-zones"
SET_ORDER = "hunt.set-order"
START_DEPLOYING = "hunt.start-deploying"
PASS_ON = "hunt.pass-on"
COUNT_HEADS = "hunt.count-heads"
