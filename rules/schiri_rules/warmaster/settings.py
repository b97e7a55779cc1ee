"""The readings of the base game and of the terrain rules that players may change."""

from schiri_projections.table import Table
from schiri_rules.kernel.settings import Setting, flag, in_centimetres

from .names import Rule

ROUNDS = "rounds"
ZONE_DEPTH = "zone-depth"
ATTACKER = "attacker"
CLASSIC = "classic"
CLASSIC_BREAK = "classic-break"
CLASSIC_ADVANCE = "classic-advance"
ALL_DEFENDED = "all-defended"
INITIATIVE_WADES = "initiative-wades"
END_IN_RIVER = "end-in-river"
FORDS_DROWN = "fords-drown"
BANK_ALL_ROUND = "bank-all-round"
HEIGHT_ALONG_CHARGE = "height-along-charge"
CREST_MUTUAL = "crest-mutual"
CREST_DEPTH = "crest-depth"
ROCKS_DENSE = "rocks-dense"
BUILT_UP_OPEN = "built-up-open"
RAMPS_FORTIFY = "ramps-fortify"
RAMP_CHARIOTS = "ramp-chariots"
FIELDS_AS_WOODS = "fields-as-woods"
FIELD_PURSUIT_PARTLY = "field-pursuit-partly"

ROLL_OFF = "roll-off"


def rounds(*rules: str) -> Setting:
    return Setting(ROUNDS, 6, least=1, most=20, rules=(Rule.END, *rules), prominent=True)


def is_on(table: Table, setting: str) -> bool:
    return bool(table.settings[setting])


WHO_ATTACKS = Setting(ATTACKER, ROLL_OFF, (ROLL_OFF, "A", "B"), rules=(Rule.ROLES,), prominent=True)

SETTINGS = (
    rounds(),
    in_centimetres(ZONE_DEPTH, 20, 10, 50, Rule.DEPLOY),
    flag(CLASSIC, False, Rule.CLASSIC),
    flag(CLASSIC_BREAK, True, Rule.CLASSIC, Rule.BREAK),
    in_centimetres(CLASSIC_ADVANCE, 10, 1, 20, Rule.CLASSIC, Rule.ADVANCE),
    flag(ALL_DEFENDED, True, Rule.RIVER_BANK, Rule.BRIDGE, Rule.RAMPS, Rule.BUILT_UP),
    flag(INITIATIVE_WADES, False, Rule.RIVER_INITIATIVE),
    flag(END_IN_RIVER, True, Rule.RIVER_CROSSING),
    flag(FORDS_DROWN, True, Rule.RIVER_RETREAT),
    flag(BANK_ALL_ROUND, True, Rule.RIVER_BANK),
    flag(HEIGHT_ALONG_CHARGE, False, Rule.HILL_DEFENDED),
    flag(CREST_MUTUAL, True, Rule.HILL_SIGHT),
    in_centimetres(CREST_DEPTH, 2, 0, 20, Rule.HILL_SIGHT),
    flag(ROCKS_DENSE, True, Rule.ROCKS),
    flag(BUILT_UP_OPEN, False, Rule.BUILT_UP),
    flag(RAMPS_FORTIFY, False, Rule.RAMPS),
    flag(RAMP_CHARIOTS, False, Rule.RAMPS),
    flag(FIELDS_AS_WOODS, True, Rule.FIELD_SWAMP),
    flag(FIELD_PURSUIT_PARTLY, True, Rule.FIELD_PURSUIT),
)
