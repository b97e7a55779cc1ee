"""The readings of fighting, shooting and magic that players may choose."""

from schiri_events.values import INCH
from schiri_rules.kernel.settings import Setting, declared_in

from .vocabulary import EDITION, SEVENTH, SIXTH, Rule

POOLED, PAIRS = "pooled", "pairs"
EVERY_PHASE, EVERY_ROUND = "every-phase", "every-round"
BY_EDITION, MILD, HARSH = "by-edition", "mild", "harsh"

_CHANGED_BY_EDITION = (
    *(Rule.RANKS, Rule.UNIT_STRENGTH, Rule.POOLS, Rule.MISCAST, Rule.COMBAT_STEPS, Rule.LAP, Rule.WEAPONS),
    *(Rule.DEFENDED, Rule.COMBAT_SCORE, Rule.BREAK_TEST, Rule.PANIC, Rule.TARGET_CHARACTER, Rule.CHARIOT),
    *(Rule.BATTLE_STANDARD, Rule.POISON, Rule.STONE_THROWER, Rule.MONSTER, Rule.SWARM, Rule.FRENZY),
    *(Rule.STUPIDITY, Rule.STUBBORN, Rule.REGENERATE, Rule.PISTOL, Rule.EDITION_7),
    *("wh.charge", "wh.redirect", "wh.march", "wh.skirmish", "wh.formation", "wh.flee", "wh.pursuit"),
    "wh.overrun",
)

EDITION_PLAYED = Setting(EDITION, SIXTH, (SIXTH, SEVENTH), rules=_CHANGED_BY_EDITION, prominent=True)
DECLARE_FIRST = Setting("declare-first", False, rules=(Rule.SHOOT, Rule.GUESS, "wh.charge"))
SHOOT_INTO_COMBAT = Setting("shoot-into-combat", False, rules=(Rule.SHOOT, Rule.CAST))
THREE_WAY_RESULT = Setting(
    "three-way-result", POOLED, (POOLED, PAIRS), rules=(Rule.COMBAT_SCORE, Rule.COMBAT_RESULT)
)
DISPEL_POOLS = Setting("dispel-pools", EVERY_PHASE, (EVERY_PHASE, EVERY_ROUND), rules=(Rule.POOLS,))
MISCAST_TABLE = Setting("miscast-table", BY_EDITION, (BY_EDITION, MILD, HARSH), rules=(Rule.MISCAST,))
PANIC_BREAKS = Setting("panic-breaks", True, rules=(Rule.PANIC,))
FEAR_BREAKS_STUBBORN = Setting("fear-breaks-stubborn", True, rules=(Rule.STUBBORN, Rule.FEAR))
LAP_STRENGTH = Setting("lap-strength", 5, least=1, most=10, rules=(Rule.LAP, Rule.COMBAT_SCORE))
SWARM_STRENGTH = Setting("swarm-strength", 3, least=1, most=5, rules=(Rule.SWARM, Rule.UNIT_STRENGTH))
THROWN_RANGE = Setting(
    "thrown-range", 6 * INCH, least=INCH, most=12 * INCH, unit="length", rules=(Rule.THROWN,)
)

SETTINGS = declared_in(globals())
