"""The village's rule ids, and its numbers and readings in their recorded order."""

from schiri_rules.kit import flag, in_centimetres, number

from ...settings import WHO_ATTACKS

DEPLOY, BURN, NO_FLYERS = "village.deploy", "village.burn", "village.no-flyers"
ATTACKER_SCORE, DEFENDER_SCORE = "village.attacker-score", "village.defender-score"

ALL_MAIN = flag("all-buildings-main", False, DEFENDER_SCORE)
NEAR_BUILDINGS = flag("deploy-near-buildings", False, DEPLOY)
REACH = in_centimetres("village-reach", 15, 8, 60, DEPLOY)
DEFENDER_FIRST = flag("defender-first", True, DEPLOY)
BURN_ROLL = number("burn-roll", 6, 2, 6, BURN)
CONFUSED_BURN = flag("confused-burn", True, BURN)
BURN_AND_SHOOT = flag("burn-and-shoot", False, BURN)
BUILDING_POINTS = number("building-points", 100, 0, 2000, ATTACKER_SCORE)
VILLAGE_POINTS = number("village-points", 300, 0, 5000, DEFENDER_SCORE)
SETTINGS = (
    WHO_ATTACKS,
    ALL_MAIN,
    NEAR_BUILDINGS,
    REACH,
    DEFENDER_FIRST,
    BURN_ROLL,
    CONFUSED_BURN,
    BURN_AND_SHOOT,
    BUILDING_POINTS,
    VILLAGE_POINTS,
)
