"""At the table: a combat, a volley or a Leadership test on request, by the procedures used on screen."""

from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, ConditionLost, Disengaged, Engaged, Event, Reformed
from schiri_events.values import Piece, PieceId, Profile, Side, Text
from schiri_projections.fold import fold
from schiri_projections.table import Table
from schiri_rules.kernel.engine.mended import DOUBTED_REPORTS
from schiri_rules.kernel.forms import Choice, Field, Number, YesNo
from schiri_rules.kernel.hooks import Shooting
from schiri_rules.kernel.offers import Draft, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..board.aim import marksman, shooters_on
from ..happenings import CombatLost
from ..mends import TABLE_KEEPS_TRACK
from ..names import WHOLE_TURN, Condition, Face, Mark, Rule
from ..procedures.combat.breaking import holds, odds_to_hold
from ..procedures.combat.fight import fight
from ..procedures.combat.forecast import forecast
from ..procedures.combat.melee import Melee, imagine
from ..procedures.combat.strikes import Tactics
from ..procedures.leadership import leadership_test, odds_to_pass
from ..procedures.volleys import loose, prospects
from ..troops.missiles import AIMED_WEAPONS, GUESSED, Cover, Shot, Volley, missile_of, volley
from ..troops.units import frontage, is_fleeing, skirmishes
from ..troops.vocabulary import Role, Stat
from .knowledge import note, noting_losses
from .reports import ReportBroken, ReportLosses, report_broken

MOST_MODELS, WORST_MARGIN = 40, 20
CHARGING, BEING_CHARGED, ONGOING = "we-charge", "they-charge", "later-phase"
_CONTACTS = {
    "front-to-front": (Face.FRONT, Face.FRONT),
    "in-their-flank": (Face.FRONT, Face.LEFT),
    "in-their-rear": (Face.FRONT, Face.REAR),
    "in-our-flank": (Face.LEFT, Face.FRONT),
    "in-our-rear": (Face.REAR, Face.FRONT),
}
_COVERS = {"no-cover": Cover.OPEN, "soft-cover": Cover.SOFT, "hard-cover": Cover.HARD}
A = TypeVar("A", bound=Action)

rules = Rulebook()


class WorkOutCombat(Action, frozen=True):
    """Widths and models in touch that are left out stay as Schiri last knew them."""

    kind = "wh.work-out-combat"
    unit: PieceId
    foe: PieceId
    moment: str = CHARGING
    contact: str = "front-to-front"
    files: int | None = None
    foe_files: int | None = None
    touching: int | None = None
    foe_touching: int | None = None


class WorkOutVolley(Action, frozen=True):
    kind = "wh.work-out-volley"
    unit: PieceId
    target: PieceId
    shooters: int | None = None
    far: bool = False
    moved: bool = False
    at_charger: bool = False
    cover: str = "no-cover"
    multiple: bool = False

    def counted_once(self) -> Hashable:
        return ReportLosses.kind, self.target


class WorkOutTest(Action, frozen=True):
    """With a margin, it is a break test."""

    kind = "wh.work-out-test"
    unit: PieceId
    margin: int = 0


def _choice(name: str, pieces: Sequence[PieceId]) -> Choice:
    return Choice(name, tuple(pieces))


def _word(name: str, words: Sequence[str]) -> Choice:
    return Choice(name, tuple(words), optional=True)


def _count(name: str) -> Number:
    return Number(name, 1, MOST_MODELS, optional=True)


_COMBAT_FIELDS: tuple[Field, ...] = (
    _word("moment", (CHARGING, BEING_CHARGED, ONGOING)),
    _word("contact", tuple(_CONTACTS)),
    *map(_count, ("files", "foe_files", "touching", "foe_touching")),
)
_VOLLEY_FIELDS: tuple[Field, ...] = (
    _count("shooters"),
    *(YesNo(name, optional=True) for name in ("far", "moved", "at_charger", "multiple")),
    _word("cover", tuple(_COVERS)),
)


_TEST_FIELDS: tuple[Field, ...] = (
    Number("margin", 0, WORST_MARGIN, optional=True, label=Text("field.margin")),
)


def _shoots(profile: Profile) -> bool:
    if not AIMED_WEAPONS.isdisjoint(profile.weapons):
        return True
    return any(line.slot == Role.CREW and _shoots(line) for line in profile.parts)


def _line_up(table: Table, side: Side) -> tuple[list[PieceId], ...]:
    """Who can fight for the active side and against it, and all of a side's units and its enemies'.

    Only those with a stat line count. At the table a list may come without.
    """
    lists: tuple[list[PieceId], ...] = [], [], [], []
    ours, theirs, own, enemies = lists
    for unit in table.pieces.values():
        if unit.side and not (unit.removed or unit.carrier) and unit.profile.stats.get(Stat.T):
            (own if unit.side == side else enemies).append(unit.id)
            if not is_fleeing(unit):
                (ours if unit.side == table.active else theirs).append(unit.id)
    return lists


@rules.asides
def calculators(situation: Situation, side: Side) -> Iterator[Offer]:
    """A combat of the active player's, and a volley or a test of the side's own, whoever's turn it is."""
    table = situation.table
    if table.phase != WHOLE_TURN or side in table.out:
        return
    ours, theirs, own, enemies = _line_up(table, side)
    fields: tuple[Field, ...]
    if ours and theirs:
        fields = _choice("unit", ours), _choice("foe", theirs), *_COMBAT_FIELDS
        yield Offer(WorkOutCombat.kind, [], fields=fields, rule=Rule.COMBAT_STEPS, aside=True)
    armed = [name for name in own if _shoots(table.pieces[name].profile)]
    if not DOUBTED_REPORTS.in_force(table):
        armed = [u for u in armed if not is_fleeing(table.pieces[u]) and not situation.forbidden(Shooting(u))]
    if enemies and armed:
        fields = _choice("unit", armed), _choice("target", enemies), *_VOLLEY_FIELDS
        yield Offer(WorkOutVolley.kind, [], fields=fields, rule=Rule.SHOOT, aside=True)
    if own:
        fields = _choice("unit", own), *_TEST_FIELDS
        yield Offer(WorkOutTest.kind, [], fields=fields, rule=Rule.LD_TEST, aside=True)


def _fits(field: Field, value: object) -> bool:
    if isinstance(field, Number):
        return type(value) is int and field.least <= value <= field.most
    return value in field.options if isinstance(field, Choice) else isinstance(value, bool)


def _drafted(situation: Situation, side: Side, draft: Draft, action: type[A]) -> tuple[A | None, Preview]:
    """The action that a form comes to, once it is filled in far enough and nothing speaks against it."""
    offer = next(o for o in calculators(situation, side) if isinstance(o, Offer) and o.kind == action.kind)
    answer = {f.name: draft.answer[f.name] for f in offer.fields if _fits(f, draft.answer.get(f.name))}
    if any(field.name not in answer and not field.optional for field in offer.fields):
        return None, Preview()
    request = msgspec.convert(answer, action)
    if DOUBTED_REPORTS.in_force(situation.table) and (doubt := next(situation.doubts(side, request), None)):
        return None, Preview(hints=(doubt.text,))
    return request, Preview(answer)


def _lacks(preview: Preview, *facts: str) -> bool:
    return any(fact not in (preview.answer or {}) for fact in facts)


def _set_scene(table: Table, request: WorkOutCombat) -> Iterator[Event]:
    widths = (request.unit, request.files, CHARGING), (request.foe, request.foe_files, BEING_CHARGED)
    for name, files, charging in widths:
        unit = table.pieces[name]
        if files and files != unit.files:
            yield Reformed(name, files, unit.guests)
        wanted = {Condition.CHARGED: request.moment == charging, Condition.FOUGHT: request.moment == ONGOING}
        if request.moment != ONGOING:
            wanted |= {Condition.WON_LAST: False, Condition.DUELLING: False}
        for condition, present in wanted.items():
            if present != (condition in unit.conditions):
                yield ConditionGained(name, condition) if present else ConditionLost(name, condition)


def _melee(table: Table, request: WorkOutCombat) -> Melee:
    melee = imagine(table.pieces[request.unit], table.pieces[request.foe], *_CONTACTS[request.contact])
    stated = zip(melee.fronts, (request.touching, request.foe_touching), strict=True)
    return replace(
        melee, fronts=tuple(replace(front, models=models or front.models) for front, models in stated)
    )


@rules.previews(WorkOutCombat)
def preview_combat(situation: Situation, side: Side, _: PieceId | None, draft: Draft) -> Preview:
    request, preview = _drafted(situation, side, draft, WorkOutCombat)
    if request is None:
        return preview
    if _lacks(preview, "moment", "contact"):
        return replace(preview, hints=(Text("wh.state-the-combat"),))
    table = situation.table.copy()
    for event in _set_scene(situation.table, request):
        fold(table, event, 0)
    return replace(forecast(table, _melee(table, request), Tactics()), answer=preview.answer)


@rules.performs(WorkOutCombat)
async def work_out_combat(ref: Referee, side: Side, request: WorkOutCombat) -> None:
    ref.record(*list(_set_scene(ref.table, request)), Engaged(request.unit, request.foe))
    note(ref, request.unit, Mark.HAS_FOUGHT, request.foe)
    note(ref, request.foe, Mark.HAS_FOUGHT, request.unit)
    with noting_losses(ref):
        outcome = await fight(ref, _melee(ref.table, request), {})
    for unit in outcome.broken:
        await report_broken(ref, side, ReportBroken(unit))


def _volley(table: Table, request: WorkOutVolley) -> Volley:
    unit = table.pieces[request.unit]
    who = marksman(unit)
    missile = missile_of(table, who)
    if missile is None or missile.rule in GUESSED:
        raise Refusal(Rule.MISSILES)
    if missile.cumbersome and request.moved:
        raise Refusal(Rule.MISSILES, unit=unit.id)
    usual = min(unit.models, frontage(unit) * (2 if skirmishes(unit) else 1))
    models = min(request.shooters or usual, unit.models) * shooters_on(unit)
    shot = Shot(request.far, request.moved, request.at_charger, _COVERS[request.cover], request.multiple)
    return volley(table, who, missile, models, table.pieces[request.target], shot)


@rules.previews(WorkOutVolley)
def preview_volley(situation: Situation, side: Side, _: PieceId | None, draft: Draft) -> Preview:
    request, preview = _drafted(situation, side, draft, WorkOutVolley)
    if request is None:
        return preview
    try:
        shots = _volley(situation.table, request)
    except Refusal as refusal:
        return Preview(hints=(refusal.text,), rule=refusal.rule)
    if _lacks(preview, "far", "moved", "at_charger", "multiple", "cover"):
        return replace(preview, hints=(Text("wh.state-the-volley"),))
    hints, chances = prospects(situation.table, [shots], situation.table.pieces[request.target])
    return Preview(preview.answer, hints=hints, odds=chances)


@rules.performs(WorkOutVolley)
async def work_out_volley(ref: Referee, side: Side, request: WorkOutVolley) -> None:
    if not DOUBTED_REPORTS.in_force(ref.table):
        ref.require(Shooting(request.unit))
    if (
        TABLE_KEEPS_TRACK.in_force(ref.table)
        and ref.table.pieces[request.unit].engaged
        and not request.at_charger
    ):
        ref.record(Disengaged(request.unit))
    note(ref, request.unit, Mark.HAS_SHOT)
    shots, target = _volley(ref.table, request), ref.table.pieces[request.target]
    with noting_losses(ref):
        await loose(ref, [shots], target.id, target.ranks)


def _victors(table: Table, unit: Piece) -> list[Piece]:
    """The enemies that a unit is known to be fighting. They may overawe it."""
    return [table.pieces[foe] for foe in unit.engaged] if TABLE_KEEPS_TRACK.in_force(table) else []


@rules.previews(WorkOutTest)
def preview_test(situation: Situation, side: Side, _: PieceId | None, draft: Draft) -> Preview:
    request, preview = _drafted(situation, side, draft, WorkOutTest)
    if request is None or _lacks(preview, "margin"):
        return preview
    table, unit = situation.table, situation.table.pieces[request.unit]
    chances = odds_to_pass(table, unit, "wh.odds.success")
    if request.margin:
        chances = odds_to_hold(table, unit, request.margin, _victors(table, unit), Text("wh.odds.success"))
    return Preview(preview.answer, hints=() if chances else (Text("wh.leaders-unknown"),), odds=chances)


@rules.performs(WorkOutTest)
async def work_out_test(ref: Referee, side: Side, request: WorkOutTest) -> None:
    if not request.margin:
        await leadership_test(ref, request.unit, Rule.LD_TEST)
    elif await holds(ref, request.unit, request.margin, _victors(ref.table, ref.table.pieces[request.unit])):
        await ref.announce(CombatLost(request.unit))
    else:
        await report_broken(ref, side, ReportBroken(request.unit))
