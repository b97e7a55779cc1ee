"""Warhammer's house rules. Records hold them in this order."""

from schiri_rules.kernel.settings import declared_in, flag, in_inches, number, pick

from .names import MoveRule, Rule

EDITION, SIXTH, SEVENTH = "edition", "6th", "7th"
POOLED, PAIRS = "pooled", "pairs"
EVERY_PHASE, EVERY_ROUND = "every-phase", "every-round"
BY_EDITION, MILD, HARSH = "by-edition", "mild", "harsh"

_CHANGED_BY_EDITION = (
    *(Rule.RANKS, Rule.UNIT_STRENGTH, Rule.POOLS, Rule.MISCAST, Rule.COMBAT_STEPS, Rule.LAP, Rule.WEAPONS),
    *(Rule.DEFENDED, Rule.COMBAT_SCORE, Rule.BREAK_TEST, Rule.PANIC, Rule.TARGET_CHARACTER, Rule.CHARIOT),
    *(Rule.BATTLE_STANDARD, Rule.POISON, Rule.STONE_THROWER, Rule.MONSTER, Rule.SWARM, Rule.FRENZY),
    *(Rule.STUPIDITY, Rule.STUBBORN, Rule.REGENERATE, Rule.PISTOL, Rule.EDITION_7),
    *(MoveRule.CHARGE, MoveRule.REDIRECT, MoveRule.MARCH, MoveRule.SKIRMISH, MoveRule.FORMATION),
    *(MoveRule.FLEE, MoveRule.PURSUIT, MoveRule.OVERRUN),
)

EDITION_PLAYED = pick(EDITION, (SIXTH, SEVENTH), *_CHANGED_BY_EDITION, prominent=True)
DECLARE_FIRST = flag("declare-first", False, Rule.SHOOT, Rule.GUESS, MoveRule.CHARGE)
SHOOT_INTO_COMBAT = flag("shoot-into-combat", False, Rule.SHOOT, Rule.CAST)
THREE_WAY_RESULT = pick("three-way-result", (POOLED, PAIRS), Rule.COMBAT_SCORE, Rule.COMBAT_RESULT)
DISPEL_POOLS = pick("dispel-pools", (EVERY_PHASE, EVERY_ROUND), Rule.POOLS)
MISCAST_TABLE = pick("miscast-table", (BY_EDITION, MILD, HARSH), Rule.MISCAST)
PANIC_BREAKS = flag("panic-breaks", True, Rule.PANIC)
FEAR_BREAKS_STUBBORN = flag("fear-breaks-stubborn", True, Rule.STUBBORN, Rule.FEAR)
LAP_STRENGTH = number("lap-strength", 5, 1, 10, Rule.LAP, Rule.COMBAT_SCORE)
SWARM_STRENGTH = number("swarm-strength", 3, 1, 5, Rule.SWARM, Rule.UNIT_STRENGTH)
THROWN_RANGE = in_inches("thrown-range", 6, 1, 12, Rule.THROWN)
REDIRECTING = flag("redirect", True, MoveRule.REDIRECT)
FLEEING_BAR_MARCH = flag("fleeing-bar-march", False, MoveRule.MARCH)
FRONTAGE_STEP = number("frontage-step", 5, 1, 20, MoveRule.FORMATION)
ARMOURED_WIZARDS = flag("armoured-wizards", False, Rule.CAST)

SETTINGS = declared_in(globals())
