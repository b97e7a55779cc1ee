"""The readings of the base game and of the terrain rules that players may change. Their order is recorded."""

from schiri_rules.kernel.settings import Setting, declared_in, flag, in_centimetres, number, pick

from .names import Rule


def rounds(*rules: str) -> Setting[int]:
    """The length of the battle. A scenario that states it passes the id of its own clause."""
    return number("rounds", 6, 1, 20, Rule.END, *rules, prominent=True)


ROUNDS = rounds()
ZONE_DEPTH = in_centimetres("zone-depth", 20, 10, 50, Rule.DEPLOY)
CLASSIC = flag("classic", False, Rule.CLASSIC)
CLASSIC_BREAK = flag("classic-break", True, Rule.CLASSIC, Rule.BREAK)
CLASSIC_ADVANCE = in_centimetres("classic-advance", 10, 1, 20, Rule.CLASSIC, Rule.ADVANCE)
ALL_DEFENDED = flag("all-defended", True, Rule.RIVER_BANK, Rule.BRIDGE, Rule.RAMPS, Rule.BUILT_UP)
INITIATIVE_WADES = flag("initiative-wades", False, Rule.RIVER_INITIATIVE)
END_IN_RIVER = flag("end-in-river", True, Rule.RIVER_CROSSING)
FORDS_DROWN = flag("fords-drown", True, Rule.RIVER_RETREAT)
BANK_ALL_ROUND = flag("bank-all-round", True, Rule.RIVER_BANK)
HEIGHT_ALONG_CHARGE = flag("height-along-charge", False, Rule.HILL_DEFENDED)
CREST_MUTUAL = flag("crest-mutual", True, Rule.HILL_SIGHT)
CREST_DEPTH = in_centimetres("crest-depth", 2, 0, 20, Rule.HILL_SIGHT)
ROCKS_DENSE = flag("rocks-dense", True, Rule.ROCKS)
BUILT_UP_OPEN = flag("built-up-open", False, Rule.BUILT_UP)
RAMPS_FORTIFY = flag("ramps-fortify", False, Rule.RAMPS)
RAMP_CHARIOTS = flag("ramp-chariots", False, Rule.RAMPS)
FIELDS_AS_WOODS = flag("fields-as-woods", True, Rule.FIELD_SWAMP)
FIELD_PURSUIT_PARTLY = flag("field-pursuit-partly", True, Rule.FIELD_PURSUIT)
SETTINGS = declared_in(globals())

BREAK_POINT = flag("break-point", True, Rule.BREAK)
"""Not among the game's own settings: a scenario that switches it off adds it to its list."""

ROLL_OFF = "roll-off"
WHO_ATTACKS = pick("attacker", (ROLL_OFF, "A", "B"), Rule.ROLES, prominent=True)
"""Not among the game's own settings: a scenario that has an attacker adds it to its list."""
