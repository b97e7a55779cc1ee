"""The generic kinds of spell: whom they can reach, and what they do."""

from collections.abc import Sequence
from typing import NamedTuple

from schiri_events.outcomes import ConditionGained, Noted
from schiri_events.values import INCH, Piece, PieceId, Side, Spell, Term
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.referee import Referee

from ...board.aim import enemies_within, has_a_target, is_in_reach, is_out_of_bounds, sighted
from ...names import Condition, Rule
from ...procedures.casualties import Hits, count_heads, hit_unit
from ...procedures.rolling import clamp, throw
from ...troops.blows import Blow, strength_of
from ...troops.units import host, stat_change, units_of
from ...troops.vocabulary import PROFILE_STATS, SpellKind, SpellValue, Stat
from .pools import level

USUAL_RANGE = 24
USUAL_STRENGTH = 4
USUAL_WARD = 5
UNNAMED = Spell("Spell", SpellKind.OTHER, label="wh.unnamed-spell")
"""For a wizard whose list names fewer spells than he has levels."""
LASTING = (SpellKind.WARD, SpellKind.BLESSING, SpellKind.CURSE)
_IN_PLAY = "spell-in-play"


class InPlay(NamedTuple):
    caster: PieceId
    number: int
    target: PieceId
    dispeller: Side

    @property
    def note(self) -> str:
        return f"{_IN_PLAY}-{self.caster}-{self.number}"


def spells_of(wizard: Piece) -> tuple[Spell, ...]:
    """A wizard's spells, one for each level."""
    return (*wizard.profile.spells, *[UNNAMED] * level(wizard))[: level(wizard)]


def title(spell: Spell) -> str:
    return spell.label or spell.name


def reach(spell: Spell) -> int:
    return spell.values.get(SpellValue.RANGE, USUAL_RANGE) * INCH


def remains(spell: Spell) -> bool:
    return bool(spell.values.get(SpellValue.REMAINS))


def in_play(table: Table) -> list[InPlay]:
    found = []
    for note, value in table.notes.items():
        if isinstance(value, tuple) and note.startswith(_IN_PLAY):
            caster, number, target, by = map(str, value)
            found.append(InPlay(caster, int(number), target, by))
    return found


def spell_in(table: Table, lasting: InPlay) -> Spell:
    """The spell that is in play. If its caster fell from his mount, it is an unnamed one."""
    spells = table.pieces[lasting.caster].profile.spells
    return spells[lasting.number] if lasting.number < len(spells) else UNNAMED


def targets(
    table: Table, wizard: Piece, spell: Spell, measured: bool = True, at_a_glance: bool = False
) -> Sequence[Piece | None]:
    """A spell's targets, where None names no target. Unless `measured`, range does not count."""
    unit, anywhere = host(table, wizard), bool(spell.values.get(SpellValue.INTO_COMBAT))
    limit = reach(spell) if measured else None
    if spell.kind == SpellKind.MISSILE:
        return (
            []
            if unit.engaged
            else [foe for foe, sheltered in sighted(table, unit, limit, False, at_a_glance) if not sheltered]
        )
    if spell.kind in (SpellKind.WARD, SpellKind.BLESSING):
        own = patch_of(unit)
        free = [
            friend
            for friend in units_of(table, wizard.side)
            if friend.pose and (anywhere or not friend.engaged)
        ]
        return [friend for friend in free if limit is None or is_in_reach(own, patch_of(friend), limit)]
    if spell.kind == SpellKind.CURSE:
        return [
            foe
            for foe in enemies_within(table, unit, limit)
            if anywhere or not is_out_of_bounds(table, unit, foe)
        ]
    if spell.kind == SpellKind.BLAST:
        return [None]
    return [None, *enemies_within(table, unit, limit if SpellValue.RANGE in spell.values else None)]


def can_be_aimed(table: Table, wizard: Piece, spell: Spell, measured: bool) -> bool:
    """Whether a spell has any `targets`."""
    if spell.kind != SpellKind.MISSILE:
        return bool(targets(table, wizard, spell, measured))
    unit = host(table, wizard)
    return not unit.engaged and has_a_target(table, unit, reach(spell) if measured else None, False)


def in_range(table: Table, wizard: Piece, spell: Spell, target: Piece) -> bool:
    return is_in_reach(patch_of(host(table, wizard)), patch_of(target), reach(spell))


def blasted(table: Table, wizard: Piece, spell: Spell) -> list[Piece]:
    return [foe for foe in enemies_within(table, host(table, wizard), reach(spell)) if not foe.engaged]


def blow_of(wizard: Piece, spell: Spell) -> Blow:
    strength = strength_of(spell.values.get(SpellValue.STRENGTH, USUAL_STRENGTH), Rule.SPELL)
    fire = bool(spell.values.get(SpellValue.FLAMING))
    return Blow(strength, by=wizard.side, source=wizard.id, shot=True, flaming=fire)


def hits_of(spell: Spell) -> tuple[int, int]:
    """So many D6, plus so many."""
    fixed = clamp(spell.values.get(SpellValue.HITS, 0), 30)
    return clamp(spell.values.get(SpellValue.DICE, 0 if fixed else 1), 6), fixed


async def _strike(ref: Referee, wizard: Piece, spell: Spell, target: PieceId) -> None:
    count, fixed = hits_of(spell)
    terms = [Term(Rule.SPELL, fixed, "base")] if fixed else []
    if count:
        rolled = await throw(ref, count, Rule.SPELL, wizard)
        terms += [Term(Rule.SPELL, sum(rolled.faces), "rolled"), *rolled.added]
    hits = ref.rule(Rule.SPELL, total(terms), terms=tuple(terms), spell=title(spell), target=target)
    count_heads(ref, target, host(ref.table, wizard).id)
    await hit_unit(ref, Hits(clamp(hits)), blow_of(wizard, spell), target)


def _refresh(ref: Referee, target: PieceId) -> None:
    """Makes a unit's conditions those of the spells that lie on it."""
    table = ref.table
    spells = [spell_in(table, lasting) for lasting in in_play(table) if lasting.target == target]
    wards = [
        spell.values.get(SpellValue.WARD, USUAL_WARD) for spell in spells if spell.kind == SpellKind.WARD
    ]
    signs: dict[str, int] = {SpellKind.BLESSING: 1, SpellKind.CURSE: -1}
    values = {Condition.WARDED.value: min(wards, default=0)} | {
        stat_change(stat): sum(signs.get(spell.kind, 0) * abs(spell.values.get(stat, 0)) for spell in spells)
        for stat in PROFILE_STATS
        if stat != Stat.W
    }
    for condition, value in values.items():
        if not value:
            ref.clear(target, condition)
        elif table.pieces[target].conditions.get(condition) != value:
            ref.record(ConditionGained(target, condition, value))


def lapse(ref: Referee, lasting: InPlay) -> None:
    ref.record(Noted(lasting.note))
    _refresh(ref, lasting.target)


async def take_effect(
    ref: Referee, wizard: Piece, number: int, target: Piece | None, dispeller: Side
) -> None:
    spell = spells_of(wizard)[number]
    if spell.kind == SpellKind.BLAST:
        for foe in blasted(ref.table, wizard, spell):
            await _strike(ref, wizard, spell, foe.id)
    elif target and spell.kind == SpellKind.MISSILE:
        await _strike(ref, wizard, spell, target.id)
    elif target and spell.kind in LASTING:
        if ref.rule(Rule.SPELL, True, spell=title(spell), target=target.id):
            lasting = InPlay(wizard.id, number, target.id, dispeller)
            ref.record(Noted(lasting.note, tuple(lasting)))
            _refresh(ref, target.id)
    else:
        ref.rule(Rule.SPELL, False, spell=title(spell), unit=wizard.id)
