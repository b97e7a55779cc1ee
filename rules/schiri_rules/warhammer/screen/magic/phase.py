"""The magic phase."""

from collections.abc import Iterator

from msgspec import Struct

from schiri_events.outcomes import ConditionGained, Noted
from schiri_events.values import Answer, Piece, PieceId, Side, Spell, Text
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import gap_figure
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.forms import Choice, Field, Number
from schiri_rules.kernel.hooks import Casting
from schiri_rules.kernel.odds import at_least
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ... import odds as exact
from ...board.sight import is_large_battle
from ...happenings import Destroyed, Pending, PhaseClosing, PhaseOpened, PhaseOpening
from ...mends import ARMOUR_BARS_CASTING, ONE_SPELL_IN_PLAY, RANGE_AFTER_DISPEL
from ...names import MAGIC, MoveRule, Rule
from ...procedures.casualties import main_body
from ...procedures.taught import chance_to_cast, throw_for_magic
from ...settings import ARMOURED_WIZARDS, DECLARE_FIRST
from ...troops import dice
from ...troops.blows import target_of
from ...troops.teachable import Taught, lessons
from ...troops.units import host, seventh
from ...troops.vocabulary import Armour, SpellKind, SpellValue
from . import dispelling, pools, spells
from .dispelling import casting_value, entitled
from .miscast import FORGOTTEN, MAGIC_OVER, SILENCED, suffer_miscast
from .spells import InPlay, in_play, spells_of, title

TRIED = "spells-tried"
"""The value has a bit for each of his spells."""
USUAL_VALUE, HIGHEST_VALUE = 7, 24
SUGGESTED = 6
_HINDERING = (Armour.LIGHT, Armour.HEAVY, Armour.PLATE, Armour.SHIELD)

rules = Rulebook()


class Cast(Action, frozen=True):
    kind = "wh.cast-spell"
    piece: PieceId
    casting: str
    count: int
    value: int | None = None


class Unravel(Action, frozen=True):
    """Power dice against an opponent's spell that remains in play on `piece`."""

    kind = "wh.dispel-in-play"
    piece: PieceId
    count: int


class Option(Struct, frozen=True):
    """A spell with a target."""

    number: int
    spell: Spell
    target: Piece | None

    @property
    def name(self) -> str:
        return f"{self.number}:{self.target.id if self.target else ''}"

    @property
    def label(self) -> Text:
        if self.target is None:
            return Text("wh.spell-alone", {"spell": title(self.spell)})
        return Text("wh.spell-on", {"spell": title(self.spell), "target": self.target.id})

    def value(self, stated: object = None) -> int:
        """The player states the casting value of a spell whose list does not."""
        if SpellValue.CASTING in self.spell.values:
            return casting_value(self.spell)
        return (
            stated if type(stated) is int and dice.LEAST_CASTING <= stated <= HIGHEST_VALUE else USUAL_VALUE
        )


def _castable(table: Table, wizard: Piece) -> Iterator[tuple[int, Spell]]:
    """The spells that he may still try, and has the dice for."""
    most = pools.casting_dice(table, wizard)
    if not most or MAGIC_OVER in table.notes or SILENCED in wizard.conditions or not host(table, wizard).pose:
        return
    spent = int(wizard.conditions.get(TRIED, 0)) | int(wizard.conditions.get(FORGOTTEN, 0))
    running = [lasting.number for lasting in in_play(table) if lasting.caster == wizard.id]
    for number, spell in enumerate(spells_of(wizard)):
        if not spent >> number & 1 and number not in running and exact.cast(most, casting_value(spell)):
            yield number, spell


def options(table: Table, wizard: Piece, at_a_glance: bool = False) -> Iterator[Option]:
    for number, spell in _castable(table, wizard):
        for target in spells.targets(table, wizard, spell, not DECLARE_FIRST.of(table), at_a_glance):
            yield Option(number, spell, target)


def option_named(table: Table, wizard: Piece, name: str) -> Option:
    number, _, target = name.partition(":")
    return Option(int(number), spells_of(wizard)[int(number)], table.pieces.get(target))


def enough_dice(most: int, value: int) -> int:
    return next((n for n in range(1, most) if exact.cast(n, value) >= dispelling.GOOD_CHANCE), most)


def _tried(lasting: InPlay) -> str:
    return f"tried-{lasting.note}"


def _open_to(table: Table, side: Side) -> dict[PieceId, InPlay]:
    """Spells that remain in play and that a side may still try to dispel this phase, one for each target."""
    found = {}
    for one in in_play(table):
        untried = spells.remains(spells.spell_in(table, one)) and _tried(one) not in table.notes
        if untried and entitled(table, one) == side:
            found[one.target] = one
    return found


def _may_unravel(table: Table, side: Side) -> dict[PieceId, InPlay]:
    found = _open_to(table, side)
    return found if found and pools.power(table, side) and MAGIC_OVER not in table.notes else {}


@rules.amends(Pending)
def spells_pending(table: Table, query: Pending) -> None:
    if query.phase == MAGIC and not query.anything:
        free = (w for w in pools.wizards(table, query.side) if not query.situation.forbidden(Casting(w.id)))
        may_cast = any(
            spells.can_be_aimed(table, wizard, spell, not DECLARE_FIRST.of(table))
            for wizard in free
            for _, spell in _castable(table, wizard)
        )
        query.anything = may_cast or bool(_may_unravel(table, query.side))


def _held_up_by(table: Table, wizard: Piece) -> list[InPlay]:
    """His spells that remain in play, and that end if he tries another."""
    own = [one for one in in_play(table) if one.caster == wizard.id and ONE_SPELL_IN_PLAY.in_force(table)]
    return [one for one in own if spells.remains(spells.spell_in(table, one))]


def _offer(table: Table, wizard: Piece, found: list[Option], at_a_glance: bool) -> Offer:
    most = pools.casting_dice(table, wizard)
    nearest = {one.number: one.name for one in reversed(found)}.values()
    if DECLARE_FIRST.of(table):
        found = sorted(found, key=lambda option: option.name)
    names, labels = tuple([one.name for one in found]), tuple([one.label for one in found])
    # Each spell is suggested once before any is suggested again.
    numbers = [one.number for one in found]
    shown = sorted(range(len(found)), key=lambda n: numbers.index(numbers[n]) != n)
    shown = [n for n in shown if not at_a_glance or names[n] in nearest][:SUGGESTED]
    answers: list[Answer] = []
    titles = []
    for n in shown:
        count = enough_dice(most, found[n].value())
        answers.append({"casting": names[n], "count": count})
        titles.append(Text(f"{labels[n].key}.with-dice", labels[n].args | {"dice": count}))
    fields: tuple[Field, ...] = (
        Choice("casting", names, labels, default=names[0]),
        Number("count", 1, most, default=answers[0]["count"]),
    )
    if any(SpellValue.CASTING not in option.spell.values for option in found):
        fields += (Number("value", dice.LEAST_CASTING, HIGHEST_VALUE, optional=True, default=USUAL_VALUE),)
    hints = tuple(
        Text("wh.would-end-spell", {"spell": title(spells.spell_in(table, one))})
        for one in _held_up_by(table, wizard)
    )
    return Offer(Cast.kind, answers, wizard.id, fields, {"unit": wizard.id}, tuple(titles), Rule.CAST, hints)


@rules.offers_in(MAGIC)
def magic(situation: Situation, side: Side) -> list[Offer | Barred]:
    table, entries = situation.table, list[Offer | Barred]()
    at_a_glance = is_large_battle(table)
    for wizard in pools.wizards(table, side):
        if rule := situation.forbidden(Casting(wizard.id)):
            entries.append(Barred(Cast.kind, rule, wizard.id, {"unit": wizard.id}))
        elif found := list(options(table, wizard, at_a_glance)):
            entries.append(_offer(table, wizard, found, at_a_glance))
    for target, lasting in _may_unravel(table, side).items():
        spell, counts = spells.spell_in(table, lasting), range(1, pools.power(table, side) + 1)
        entries.append(
            dispelling.dispel_offer(
                Unravel.kind,
                title(spell),
                casting_value(spell),
                counts,
                0,
                target,
                dispelling.weighed(table, side),
            )
        )
    return entries


@rules.previews(Cast)
def preview_cast(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table, count = situation.table, draft.answer.get("count")
    wizard = table.pieces[piece or ""]
    option = next((one for one in options(table, wizard) if one.name == draft.answer.get("casting")), None)
    if option is None or type(count) is not int or not 1 <= count <= pools.casting_dice(table, wizard):
        return Preview(rule=Rule.CAST)
    value, target = option.value(draft.answer.get("value")), option.target
    answer: Answer = {"casting": option.name, "count": count}
    if SpellValue.CASTING not in option.spell.values:
        answer["value"] = value
    taught = lessons(table, wizard)
    thrown = count + total(taught.dice(Taught.CASTING))
    cast = Text("wh.odds.cast", {"needed": value})
    if target:
        cast = Text("wh.odds.cast-on", {"needed": value, "target": target.id})
    chances = [
        odds(cast, chance_to_cast(taught, count, value)),
        odds(Text("wh.odds.irresistible"), exact.irresistible(thrown)),
        odds(Text("wh.odds.miscast"), exact.miscast(thrown)),
    ]
    if target and option.spell.kind == SpellKind.MISSILE:
        each = exact.unsaved(spells.blow_of(wizard, option.spell), target_of(table, main_body(table, target)))
        harm = at_least(exact.rolled_hits(*spells.hits_of(option.spell), each), 1)
        chances.append(odds(Text("wh.odds.spell-wounds"), harm))
    unit = host(table, wizard)
    measured = target and target.id != unit.id and not DECLARE_FIRST.of(table)
    figures = (gap_figure(patch_of(unit), patch_of(target)),) if target and measured else ()
    return Preview(answer, figures=figures, odds=tuple(chances))


@rules.forbids(Casting, rule=Rule.CAST)
def wears_armour(table: Table, attempt: Casting) -> bool:
    """A wizard in armour, or with a shield, cannot cast. His steed's barding does not count."""
    is_armoured = any(gear in _HINDERING for gear in table.pieces[attempt.piece].profile.weapons)
    return is_armoured and ARMOUR_BARS_CASTING.in_force(table) and not ARMOURED_WIZARDS.of(table)


def _falls_short(ref: Referee, wizard: Piece, option: Option) -> bool:
    spell, target = option.spell, option.target
    if not target or spell.kind == SpellKind.OTHER or spells.in_range(ref.table, wizard, spell, target):
        return False
    line = gap_figure(patch_of(host(ref.table, wizard)), patch_of(target))
    name = title(spell)
    return bool(
        ref.rule(Rule.CAST, "out-of-range", figures=(line,), unit=wizard.id, spell=name, target=target.id)
    )


@rules.performs(Cast)
async def cast(ref: Referee, side: Side, action: Cast) -> None:
    table, wizard = ref.table, ref.table.pieces[action.piece]
    ref.require(Casting(wizard.id))
    option = option_named(table, wizard, action.casting)
    if option.target and is_large_battle(table) and option not in options(table, wizard):
        raise Refusal(MoveRule.SIGHT, "wh.no-target", unit=wizard.id, target=option.target.id)
    number, spell, target = option.number, option.spell, option.target
    value, name = option.value(action.value), title(spell)
    ref.record(ConditionGained(wizard.id, TRIED, int(wizard.conditions.get(TRIED, 0)) | 1 << number, "phase"))
    pools.spend_power(ref, side, action.count, wizard)
    for lasting in _held_up_by(table, wizard):
        held = title(spells.spell_in(table, lasting))
        if not ref.rule(Rule.REMAINS_IN_PLAY, False, unit=wizard.id, spell=held, target=lasting.target):
            spells.lapse(ref, lasting)
    if not RANGE_AFTER_DISPEL.in_force(table) and _falls_short(ref, wizard, option):
        return
    taught = lessons(table, wizard)
    rolled, terms = await throw_for_magic(
        ref,
        taught,
        Taught.CASTING,
        action.count,
        wizard,
        lambda count, added: exact.cast(count, value - added),
        lambda thrown: dice.miscast(thrown.faces) or dice.casts(thrown.faces, value - thrown.modifier),
    )
    terms += taught.included(spell.name)
    works = dice.casts(rolled.faces, value - rolled.modifier)
    aimed = {"target": target.id} if target else {}
    if not ref.rule(
        Rule.CAST, works, terms=terms, figures=(), unit=wizard.id, spell=name, needed=value, **aimed
    ):
        if dice.miscast(rolled.faces):
            await suffer_miscast(ref, wizard, number)
        return
    unstoppable = dice.irresistible(rolled.faces) and ref.rule(
        Rule.IRRESISTIBLE, True, unit=wizard.id, spell=name
    )
    stays = spells.remains(spell)
    dispeller = await dispelling.choose_dispeller(ref, side, target) if stays or not unstoppable else None
    affected = (
        spells.blasted(table, wizard, spell) if spell.kind == SpellKind.BLAST else [target] if target else []
    )
    hints = dispelling.whose_and_where(wizard.id, [unit.id for unit in affected])
    if (
        unstoppable
        or not dispeller
        or not await dispelling.is_dispelled(ref, dispeller, spell, total(terms), affected, hints=hints)
    ):
        if RANGE_AFTER_DISPEL.in_force(table) and _falls_short(ref, wizard, option):
            return
        await spells.take_effect(ref, table.pieces[wizard.id], number, target, dispeller or "")
        if stays:
            ref.record(Noted(_tried(InPlay(wizard.id, number, "", "")), True, "phase"))


@rules.performs(Unravel)
async def unravel(ref: Referee, side: Side, action: Unravel) -> None:
    lasting = _open_to(ref.table, side)[action.piece]
    spell = spells.spell_in(ref.table, lasting)
    ref.record(Noted(_tried(lasting), True, "phase"))
    pools.spend_power(ref, side, action.count)
    if await dispelling.roll_dispel(ref, side, spell, casting_value(spell), action.count):
        spells.lapse(ref, lasting)


@rules.on(PhaseOpening)
async def spells_run_out(ref: Referee, opening: PhaseOpening) -> None:
    table = ref.table
    for lasting in in_play(table) if opening.phase == MAGIC else ():
        if table.pieces[lasting.caster].side == opening.side and not spells.remains(
            spells.spell_in(table, lasting)
        ):
            spells.lapse(ref, lasting)


@rules.on(PhaseOpened)
async def winds_rise(ref: Referee, opened: PhaseOpened) -> None:
    if opened.phase == MAGIC:
        pools.fill_power(ref, opened.side)


@rules.on(PhaseClosing)
async def leftover_dispel_dice(ref: Referee, closing: PhaseClosing) -> None:
    table = ref.table
    for side in table.after(closing.side) if closing.phase == MAGIC and in_play(table) else ():
        for lasting in _open_to(table, side).values():
            spell = spells.spell_in(table, lasting)
            hints = dispelling.whose_and_where(lasting.caster, [lasting.target])
            if await dispelling.is_dispelled(ref, side, spell, casting_value(spell), hints=hints):
                spells.lapse(ref, lasting)


@rules.on(Destroyed)
async def spells_die_with_them(ref: Referee, loss: Destroyed) -> None:
    for lasting in in_play(ref.table):
        held_up = lasting.caster == loss.piece and spells.remains(spells.spell_in(ref.table, lasting))
        if held_up or lasting.target == loss.piece:
            spells.lapse(ref, lasting)


@rules.status
def state_of_magic(situation: Situation) -> list[Text]:
    table, lines = situation.table, []
    if table.phase == MAGIC and (active := table.active):
        own = (
            sum(pools.own_dice(table, wizard) for wizard in pools.wizards(table, active))
            if seventh(table)
            else 0
        )
        lines.append(Text("wh.status.power", {"player": active, "dice": pools.power(table, active) + own}))
        for side in table.after(active):
            lines.append(Text("wh.status.dispel", {"player": side, "dice": pools.dispel_dice(table, side)}))
    for lasting in in_play(table) if table.notes else ():
        spell = title(spells.spell_in(table, lasting))
        lines.append(Text("wh.status.spell", {"spell": spell, "target": lasting.target}))
    return lines
