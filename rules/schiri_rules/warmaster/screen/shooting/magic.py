"""Spells, each of one of the generic kinds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, NamedTuple

from schiri_events.outcomes import ConditionGained
from schiri_events.values import CM, Answer, Piece, PieceId, RuleId, Side, Spell, Term, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import footprint, pose_of
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.hooks import Casting
from schiri_rules.kernel.odds import at_least_once, scores
from schiri_rules.kernel.offers import Barred, Offer, Refusal, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation
from schiri_rules.teaching.lessons import Lessons, allows, succeeds_anyway

from ...board.board import Body, apart, board_of, body_of, checked_at_once
from ...board.sight import wizard_sees
from ...names import Mark, Rule
from ...odds import Attack
from ...procedures.rolling import roll_total
from ...troops.pieces import characters_of, confused
from ...troops.teachable import Taught, lessons
from ...troops.vocabulary import CAST, SPELL_DICE, SPELL_RANGE, SpellKind
from ..command.orders import grant_move
from .volleys import shoot_at

rules = Rulebook()

_USUAL = {CAST: 5, SPELL_RANGE: 30, SPELL_DICE: 3}
_MOST_DICE = 30
_KINDS = tuple(SpellKind)


class Cast(Action, frozen=True):
    kind: ClassVar[str] = "wm.cast"
    piece: PieceId
    spell: str
    target: PieceId


def _value(spell: Spell, name: str) -> int:
    return spell.values.get(name, _USUAL[name])


def casting_value(spell: Spell) -> int:
    """The least roll that casts a spell. A 1 always fails and a 6 always works."""
    return min(6, max(2, _value(spell, CAST)))


def _name(spell: Spell) -> str:
    return spell.label or spell.name


def _touched_by(spell: Spell) -> str:
    """The condition of a unit on which this spell has worked in this turn."""
    return f"spell.{spell.name}"


def _reach(spell: Spell) -> int:
    return _value(spell, SPELL_RANGE) * CM


def _around(table: Table, wizard: Piece, spells: dict[str, Spell]) -> list[Body]:
    """The units out of combat that the furthest of the spells reaches."""
    bodies = board_of(table).near_to(footprint(wizard), max(map(_reach, spells.values()))) if spells else []
    return [body for body in bodies if not table.pieces[body.id].engaged]


def _choices(
    table: Table, wizard: Piece, spells: dict[str, Spell], around: list[Body]
) -> Iterator[tuple[str, PieceId]]:
    """Each spell with each of those units that it may be cast on."""
    place = footprint(wizard)
    friends = [body for body in around if body.side == wizard.side and not confused(table.pieces[body.id])]
    foes = [body for body in around if body.side != wizard.side]
    seen = [foe for foe in foes if not wizard_sees(board_of(table), pose_of(wizard), place, foe).hidden_by]
    for name, spell in spells.items():
        reach, mark = _reach(spell), _touched_by(spell)
        for body in friends if spell.kind == SpellKind.URGE else seen:
            if apart(place, body.shape) <= reach and mark not in table.pieces[body.id].conditions:
                yield name, body.id


def _spells(wizard: Piece) -> dict[str, Spell]:
    """The spells that a wizard may still try this turn, by name."""
    ready = wizard.pose and Mark.CAST not in wizard.conditions
    return {_name(spell): spell for spell in wizard.profile.spells if ready and spell.kind in _KINDS}


class _Caster(NamedTuple):
    wizard: Piece
    ban: RuleId | None
    spells: dict[str, Spell]
    around: list[Body]
    is_checked: bool
    """Whether its targets are worked out now, or only when it tries."""


def _casters(situation: Situation, side: Side) -> Iterator[_Caster]:
    table, checked = situation.table, 0
    for wizard in characters_of(table, side):
        if wizard.profile.spells and wizard.pose:
            ban = situation.forbidden(Casting(wizard.id))
            spells = {} if ban else _spells(wizard)
            around = _around(table, wizard, spells)
            is_checked = not (around and checked and checked >= checked_at_once(table) / 3)
            yield _Caster(wizard, ban, spells, around, is_checked)
            checked += is_checked and any(body.side != side for body in around)


def can_cast(situation: Situation, side: Side) -> bool:
    """Whether any spell is on offer."""
    return any(
        not is_checked or any(_choices(situation.table, wizard, spells, [body]))
        for wizard, _, spells, around, is_checked in _casters(situation, side)
        for body in around
    )


def spell_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    for wizard, ban, spells, around, is_checked in _casters(situation, side):
        if not is_checked:
            fields = Choice("spell", tuple(spells)), Choice("target", tuple(body.id for body in around))
            yield Offer(Cast.kind, [], wizard.id, fields, rule=Rule.MAGIC, hints=(Text("wm.not-checked"),))
            continue
        choices = _choices(table, wizard, spells, around)
        suggestions: list[Answer] = [{"spell": name, "target": target} for name, target in choices]
        if not suggestions:
            yield Barred(Cast.kind, ban or Rule.MAGIC, wizard.id)
            continue
        labels, taught = [Text("wm.spell-at", answer) for answer in suggestions], lessons(table, wizard)
        chances = [
            odds(Text("wm.spell-works", {"spell": name}), _chance(taught, spell))
            for name, spell in spells.items()
        ]
        yield Offer(
            Cast.kind, suggestions, wizard.id, labels=tuple(labels), rule=Rule.MAGIC, odds=tuple(chances)
        )


def _chance(taught: Lessons, spell: Spell) -> Fraction:
    once = scores(casting_value(spell) - total(taught.added(Taught.CASTING)))
    tries = 1 + len(taught.again(Taught.CASTING))
    return Fraction(1) if taught.sure(Taught.CASTING) else at_least_once(tries, once)


async def _takes_effect(ref: Referee, wizard: Piece, spell: Spell, target: Piece) -> bool:
    taught = lessons(ref.table, wizard)
    if await succeeds_anyway(ref, taught, wizard.side, Taught.CASTING, about=_name(spell)):
        return True
    added = taught.added(Taught.CASTING, sign=-1) + taught.included(spell.name)
    roll, needed = await roll_total(ref, 1, Rule.MAGIC, wizard), casting_value(spell) + total(added)
    if roll < needed and allows(ref, taught.again(Taught.CASTING), wizard.id):
        roll = await roll_total(ref, 1, Rule.MAGIC, wizard)
    return ref.rule(
        Rule.MAGIC,
        roll >= needed,
        terms=(Term(Rule.MAGIC, casting_value(spell)), *added) if added else (),
        character=wizard.id,
        spell=_name(spell),
        target=target.id,
        needed=needed,
        roll=roll,
    )


@rules.performs(Cast)
async def cast(ref: Referee, side: Side, action: Cast) -> None:
    ref.require(Casting(action.piece))
    wizard = ref.table.pieces[action.piece]
    spell, target = _spells(wizard)[action.spell], ref.table.pieces[action.target]
    if not any(_choices(ref.table, wizard, {action.spell: spell}, [body_of(target)])):
        raise Refusal(Rule.MAGIC, "wm.no-spell-target", unit=wizard.id, other=target.id)
    ref.record(ConditionGained(wizard.id, Mark.CAST, until="turn"))
    if not await _takes_effect(ref, wizard, spell, target):
        return
    ref.record(ConditionGained(target.id, _touched_by(spell), until="turn"))
    if spell.kind == SpellKind.URGE:
        grant_move(ref, [target])
    else:
        dice = min(_MOST_DICE, max(1, _value(spell, SPELL_DICE)))
        await shoot_at(ref, wizard, target.id, pose_of(wizard), Attack(dice))
