"""What a miscast does."""

from typing import NamedTuple

from schiri_events.outcomes import ConditionGained, Noted
from schiri_events.values import Piece
from schiri_projections.table import Table
from schiri_rules.kernel.referee import Referee

from ...names import Rule
from ...procedures.casualties import Hits, count_heads, hit_model, inflict, take_hits
from ...procedures.rolling import throw
from ...settings import BY_EDITION, HARSH, MISCAST_TABLE
from ...troops.blows import Blow, Who, strength_of, target_of
from ...troops.units import frontage, host, seventh
from ...troops.vocabulary import Stat

SILENCED = "silenced"
FORGOTTEN = "spells-forgotten"
"""The value has a bit for each of his spells."""
MAGIC_OVER = "magic-over"


class MiscastResult(NamedTuple):
    name: str
    up_to: int
    """The highest roll that gives it."""
    strength: int = 0
    spreads: bool = False
    """The hit also goes to each model that touches him."""
    slays: bool = False
    silences: bool = False
    ends_phase: bool = False
    forgets: bool = False


MILD_TABLE = (
    MiscastResult("explosion", 2, 10, spreads=True),
    MiscastResult("dazed", 7, silences=True),
    MiscastResult("winds-fail", 11, ends_phase=True),
    MiscastResult("spell-lost", 12, ends_phase=True, forgets=True),
)
HARSH_TABLE = (
    MiscastResult("torn-apart", 2, 10, spreads=True, slays=True),
    MiscastResult("backlash", 6, 6, spreads=True, silences=True),
    MiscastResult("scorched", 9, 4, ends_phase=True),
    MiscastResult("mind-seared", 12, 8, ends_phase=True, forgets=True),
)


def _neighbours(table: Table, wizard: Piece) -> list[tuple[Piece, int]]:
    """How many models of each unit touch him: beside and behind him, and up to three in front."""
    unit = host(table, wizard)
    beside = min(2, frontage(unit) - 1) + min(3, unit.models + unit.guests - frontage(unit))
    comrades = [(unit, min(beside, unit.models))] if unit.id != wizard.id else []
    return comrades + [(table.pieces[foe], min(3, frontage(table.pieces[foe]))) for foe in unit.engaged]


async def suffer_miscast(ref: Referee, wizard: Piece, number: int) -> None:
    table, chosen = ref.table, MISCAST_TABLE.of(ref.table)
    mishaps = HARSH_TABLE if chosen == HARSH or (chosen == BY_EDITION and seventh(table)) else MILD_TABLE
    roll = sum((await throw(ref, 2, Rule.MISCAST, wizard)).faces)
    rolled = next(mishap for mishap in mishaps if roll <= mishap.up_to)
    name = ref.rule(Rule.MISCAST, rolled.name, unit=wizard.id, roll=roll)
    mishap = next((mishap for mishap in (*MILD_TABLE, *HARSH_TABLE) if mishap.name == name), rolled)
    if mishap.silences:
        ref.record(ConditionGained(wizard.id, SILENCED, until="phase"))
    if mishap.ends_phase:
        ref.record(Noted(MAGIC_OVER, True, "phase"))
    if mishap.forgets:
        ref.record(
            ConditionGained(wizard.id, FORGOTTEN, int(wizard.conditions.get(FORGOTTEN, 0)) | 1 << number)
        )
    blow = Blow(strength_of(mishap.strength, Rule.MISCAST), source=wizard.id)
    for unit, models in _neighbours(table, wizard) if mishap.spreads else ():
        count_heads(ref, unit.id, wizard.id)
        await hit_model(ref, Hits(models), blow, table.pieces[unit.id])
    if mishap.slays:
        await inflict(ref, Who(wizard.id), [wizard.profile.stats.get(Stat.W, 1)], None)
    elif mishap.strength:
        await take_hits(ref, Hits(1), blow, target_of(table, Who(wizard.id)))
