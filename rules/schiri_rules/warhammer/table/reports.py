"""At the table: the miniatures are the truth, and players report only what a scenario cares about."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import chain

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Disengaged, Dropped, Engaged, Reformed
from schiri_events.values import Answer, Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice, Choices, Number
from schiri_rules.kernel.offers import Fact, Measurement, Offer, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..happenings import (
    ChargeStruck,
    ChoosingDispeller,
    CombatLost,
    FightBegins,
    Weakened,
)
from ..mends import DISPELLER_IS_NAMED, NO_FIGHTS_OUT_OF_TURN, STAYING_IS_EXPLAINED, TABLE_KEEPS_TRACK
from ..names import WHOLE_TURN, Cause, Condition, Mark, MoveRule, Rule
from ..procedures.adjustments import take_losses
from ..procedures.flight import start_flight
from ..procedures.joining import join_ranks, may_join
from ..procedures.pursuit import aftermath
from ..procedures.removal import destroy
from ..procedures.turns import is_last_round, pass_turn
from ..troops.units import has, is_fleeing, is_frenzied, members
from ..troops.vocabulary import Kind, Trait
from .knowledge import note, strangers_turn

MOST_ROUNDS_CAUGHT_UP = 10
ALONE = "alone"

rules = Rulebook()


class CatchUp(Action, frozen=True):
    """Turns that nobody entered: play is now with `side`, after so many further whole `rounds`."""

    kind = "wh.catch-up"
    side: Side
    rounds: int = 0

    def counted_once(self) -> Hashable:
        return self.kind, self.side


class ReportLosses(Action, frozen=True):
    kind = "wh.report-losses"
    unit: PieceId
    lost: int

    def counted_once(self) -> Hashable:
        return self.kind, self.unit


class ReportDestroyed(Action, frozen=True):
    kind = "wh.report-destroyed"
    unit: PieceId


class ReportFlight(Action, frozen=True):
    """From a charge, or in panic."""

    kind = "wh.report-flight"
    unit: PieceId


class ReportBroken(Action, frozen=True):
    kind = "wh.report-broken"
    unit: PieceId


class ReportRally(Action, frozen=True):
    kind = "wh.report-rally"
    unit: PieceId


class ReportCharge(Action, frozen=True):
    kind = "wh.report-charge"
    charger: PieceId
    target: PieceId


class ReportDisengaged(Action, frozen=True):
    """Its combat has ended in a way that nobody entered."""

    kind = "wh.report-disengaged"
    unit: PieceId


class ReportHero(Action, frozen=True):
    kind = "wh.report-hero"
    hero: PieceId
    unit: PieceId


class AskDispeller(Action, frozen=True):
    kind = "wh.who-dispels"
    targets: tuple[Side, ...] = ()


def _about_one(kind: str, units: Sequence[PieceId]) -> Offer:
    return Offer(kind, [], fields=(Choice("unit", tuple(units)),), aside=True)


@rules.asides
def at_any_time(situation: Situation, side: Side) -> Iterator[Offer]:
    """The reports. Anyone may report on any unit, so that one phone can serve the table."""
    table, active = situation.table, situation.table.active or side
    if table.phase != WHOLE_TURN or side in table.out:
        return
    start = table.sides.index(side)
    armies = {each: table.pieces_of(each) for each in table.sides[start:] + table.sides[:start]}
    models: dict[PieceId, int] = {}
    standing: dict[Side, list[PieceId]] = {each: [] for each in armies}
    fleeing, engaged = [], []
    for each, army in armies.items():
        for piece in army:
            models[piece.id] = piece.models
            if piece.carrier:
                continue
            if is_fleeing(piece):
                fleeing.append(piece.id)
            else:
                standing[each].append(piece.id)
                if piece.engaged:
                    engaged.append(piece.id)
    yield from _unit_reports(models, tuple(chain(*standing.values())), fleeing)
    own, others = tuple(standing.pop(table.active or "", ())), tuple(chain(*standing.values()))
    if own and others:
        yield Offer(
            ReportCharge.kind, [], fields=(Choice("charger", own), Choice("target", others)), aside=True
        )
    yield from _hero_report(armies[side])
    if engaged and TABLE_KEEPS_TRACK.in_force(table):
        yield _about_one(ReportDisengaged.kind, engaged)
    yield from _table_questions(active, tuple(table.after(active)), is_last_round(situation))


def _unit_reports(
    models: dict[PieceId, int], standing: Sequence[PieceId], fleeing: Sequence[PieceId]
) -> Iterator[Offer]:
    everyone = Choice("unit", tuple(models))
    lost = Number("lost", 1, max(models.values(), default=1), most_for=models, default=1)
    yield Offer(ReportLosses.kind, [], fields=(everyone, lost), aside=True)
    if standing:
        yield _about_one(ReportBroken.kind, standing)
        yield _about_one(ReportFlight.kind, standing)
    yield Offer(ReportDestroyed.kind, [], fields=(everyone,), aside=True)
    if fleeing:
        yield Offer(ReportRally.kind, [{"unit": unit} for unit in fleeing], aside=True)


def _hero_report(pieces: list[Piece]) -> Iterator[Offer]:
    if heroes := tuple([piece.id for piece in pieces if piece.kind == Kind.CHARACTER]):
        hosts = (*[piece.id for piece in pieces if piece.kind == Kind.UNIT], ALONE)
        fields = Choice("hero", heroes), Choice("unit", hosts)
        yield Offer(ReportHero.kind, [], fields=fields, rule=MoveRule.JOIN, aside=True)


def _table_questions(active: Side, others: tuple[Side, ...], last_round: bool) -> tuple[Offer, ...]:
    if not others:
        return ()
    answers: list[Answer] = [{"targets": []}, *({"targets": [other]} for other in others)]
    labels = Text("wh.spell-at-nobody"), *(Text("wh.spell-at", {"side": other}) for other in others)
    later = (*others, active)
    fields = Choice("side", later), Number("rounds", 0, MOST_ROUNDS_CAUGHT_UP, optional=True, default=0)
    turns: list[Answer] = [{"side": side} for side in later]
    return (
        Offer(AskDispeller.kind, answers, None, (Choices("targets", others),), labels=labels, aside=True),
        Offer(CatchUp.kind, turns, None, fields, rule=MoveRule.TURN, aside=True, final=last_round),
    )


@rules.performs(CatchUp)
async def catch_up(ref: Referee, side: Side, action: CatchUp) -> None:
    others = ref.table.after(ref.table.active or side)
    turns = [*others, ref.table.active].index(action.side) + 1 + action.rounds * (len(others) + 1)
    for _ in range(turns):
        await pass_turn(ref, WHOLE_TURN)
    ref.rule(MoveRule.TURN, True, side=action.side, round=ref.table.round)


@rules.performs(ReportLosses)
async def report_losses(ref: Referee, side: Side, action: ReportLosses) -> None:
    await take_losses(ref, ref.table.pieces[action.unit], action.lost)


@rules.performs(ReportDestroyed)
async def report_destroyed(ref: Referee, side: Side, action: ReportDestroyed) -> None:
    await destroy(ref, action.unit, Cause.WIPED_OUT)


@rules.performs(ReportFlight)
async def report_flight(ref: Referee, side: Side, action: ReportFlight) -> None:
    await start_flight(ref, action.unit, Cause.PANIC)
    _forget_contacts(ref, [action.unit])


@rules.performs(ReportRally)
async def report_rally(ref: Referee, side: Side, action: ReportRally) -> None:
    if ref.rule(MoveRule.RALLY, True, unit=action.unit):
        ref.clear(action.unit, Condition.FLEEING)
        # Fast cavalry may move on after a feigned flight, and Schiri is not told why a unit fled.
        if not has(ref.table.pieces[action.unit], Trait.FAST_CAVALRY):
            note(ref, action.unit, Mark.RALLIED)


@rules.performs(ReportCharge)
async def report_charge(ref: Referee, side: Side, action: ReportCharge) -> None:
    _forget_contacts(ref, [action.charger])
    ref.record(Engaged(action.charger, action.target))
    ref.record(ConditionGained(action.charger, Condition.CHARGED, until="turn"))
    await ref.announce(ChargeStruck(action.charger, action.target))


@rules.performs(ReportDisengaged)
async def report_disengaged(ref: Referee, side: Side, action: ReportDisengaged) -> None:
    _forget_contacts(ref, [action.unit])


@rules.performs(ReportHero)
async def report_hero(ref: Referee, side: Side, action: ReportHero) -> None:
    hero, unit = ref.table.pieces[action.hero], ref.table.pieces.get(action.unit)
    if hero.carrier == (unit and unit.id):
        raise Refusal(MoveRule.JOIN, "wh.no-change")
    if unit and not may_join(hero, unit, unless_engaged=False):
        raise Refusal(MoveRule.JOIN)
    if hero.carrier:
        left = ref.table.pieces[hero.carrier]
        ref.rule(MoveRule.JOIN, "leaves", hero=hero.id, unit=left.id)
        ref.record(Reformed(left.id, left.files, left.guests - 1), Dropped(left.id, hero.id))
        await ref.announce(Weakened(left.id))
    if unit:
        _forget_contacts(ref, [hero.id])
        join_ranks(ref, hero, unit)


@rules.performs(AskDispeller)
async def who_dispels(ref: Referee, side: Side, action: AskDispeller) -> None:
    caster = ref.table.active or side
    choice = await ref.announce(ChoosingDispeller(caster, action.targets))
    if choice.dispeller is None and DISPELLER_IS_NAMED.in_force(ref.table):
        ref.rule(Rule.DISPEL, [*action.targets, *ref.table.after(caster)][0])


def _forget_contacts(ref: Referee, units: Sequence[PieceId]) -> None:
    for unit in units:
        if ref.table.pieces[unit].engaged:
            ref.record(Disengaged(unit))


def _touching(unit: PieceId, among: Sequence[PieceId], table: Table) -> Measurement:
    return Measurement(tuple(foe for foe in table.pieces[unit].engaged if foe in among))


def _who_touches(table: Table, unit: Piece, known: Sequence[PieceId], question: str) -> Fact:
    enemies = [p for p in table.enemies_of(unit.side) if p.carrier is None and not is_fleeing(p)]
    among = tuple(enemy.id for enemy in enemies if enemy.id not in known)
    label = Text(question, {"unit": unit.id})
    field = Choices(
        f"touching-{unit.id}", among, default=[f for f in unit.engaged if f in among], label=label
    )
    return Fact(question, field, partial(_touching, unit.id, among), {"unit": unit.id})


def _names(value: object) -> list[PieceId]:
    return [str(name) for name in value] if isinstance(value, tuple | list) else []


def _foes_of(situation: Situation, unit: Piece) -> Fact:
    def doubts(named: object) -> Iterator[Refusal]:
        """Its known opponents were weighed with the report itself."""
        if set(_names(named)) != set(unit.engaged) or not NO_FIGHTS_OUT_OF_TURN.in_force(situation.table):
            yield from strangers_turn(situation, unit, tuple(_names(named)))

    return replace(_who_touches(situation.table, unit, (), "wh.who-touches"), doubts=doubts)


def _end_frenzy(ref: Referee, unit: Piece) -> None:
    for member in members(ref.table, unit) if TABLE_KEEPS_TRACK.in_force(ref.table) else ():
        if is_frenzied(member) and not ref.rule(Rule.FRENZY, False, unit=member.id):
            ref.record(ConditionGained(member.id, Condition.FRENZY_LOST))


@rules.performs(ReportBroken)
async def report_broken(ref: Referee, side: Side, action: ReportBroken) -> None:
    """A unit has broken. Schiri rolls flight and pursuit only if a third player is involved."""
    unit = ref.table.pieces[action.unit]
    await ref.announce(CombatLost(unit.id))
    _end_frenzy(ref, unit)
    contacts: dict[PieceId, list[PieceId]] = {}
    if len(ref.table.in_play()) > 2:
        foes = _names(await ref.fact(side, _foes_of(ref, unit)))
        facts = [
            _who_touches(ref.table, ref.table.pieces[foe], [unit.id], "wh.who-else-touches") for foe in foes
        ]
        further = await ref.facts(side, facts)
        contacts = {unit.id: foes} | dict(zip(foes, map(_names, further), strict=True))
    involved = list(dict.fromkeys([unit.id, *(foe for foes in contacts.values() for foe in foes)]))
    _forget_contacts(ref, involved)
    pairs = {tuple(sorted((piece, foe))): None for piece, foes in contacts.items() for foe in foes}
    for piece, foe in pairs:
        ref.record(Engaged(piece, foe))
    if len({owner(ref.table.pieces[piece]) for piece in involved}) > 2:
        await ref.announce(FightBegins(ref.table.active or side, tuple(involved)))
        await aftermath(ref, involved, [unit.id])
    else:
        await start_flight(ref, unit.id, Cause.BROKEN)
        _forget_contacts(ref, [unit.id])
        if STAYING_IS_EXPLAINED.in_force(ref.table) and not ref.table.pieces[unit.id].removed:
            ref.rule(MoveRule.BY_HAND, True, unit=unit.id)
