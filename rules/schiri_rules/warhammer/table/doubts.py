"""At the table: each way in which a report contradicts what Schiri knows. A player may insist on it."""

from collections.abc import Iterator

from schiri_events.values import Piece, Side
from schiri_rules.kernel.hooks import Casting, Charging, Moving, Shooting
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ..board.aim import is_out_of_bounds
from ..mends import NO_FIGHTS_OUT_OF_TURN
from ..names import Condition, Mark, MoveRule, Rule
from ..procedures.joining import is_welcome
from ..procedures.leadership import never_flees
from ..troops.units import host, is_fleeing, is_unbreakable
from ..troops.vocabulary import Stat, Trait, Troop
from .calculators import CHARGING, ONGOING, WorkOutCombat, WorkOutTest, WorkOutVolley
from .knowledge import ROLLED_LOSS, banned, doubt, out_of_turn, spent, strangers_turn, tied_down
from .reports import (
    AskDispeller,
    ReportBroken,
    ReportCharge,
    ReportFlight,
    ReportHero,
    ReportLosses,
    ReportRally,
)
from .turns import ReportExit

Doubts = Iterator[Refusal]

rules = Rulebook()


@rules.doubts(ReportLosses)
def losses(situation: Situation, side: Side, report: ReportLosses) -> Doubts:
    unit = situation.table.pieces[report.unit]
    if report.lost == situation.table.notes.get(ROLLED_LOSS + unit.id):
        yield Refusal(Rule.CASUALTIES, "wh.doubt.already-taken", unit=unit.id, models=report.lost)
    if report.lost > unit.models:
        yield Refusal(Rule.CASUALTIES, "wh.doubt.too-few", unit=unit.id, models=unit.models)


@rules.doubts(ReportFlight)
def flight(situation: Situation, side: Side, report: ReportFlight) -> Doubts:
    unit = situation.table.pieces[report.unit]
    if rule := never_flees(unit):
        yield doubt(rule, "never-flees", unit)


@rules.doubts(ReportBroken)
def breaking(situation: Situation, side: Side, report: ReportBroken) -> Doubts:
    """If its opponents are not known, whose turn it is, is weighed once the players have named them."""
    unit = situation.table.pieces[report.unit]
    if Trait.UNDEAD in unit.profile.traits:
        yield doubt(Rule.UNDEAD, "never-breaks", unit)
    elif is_unbreakable(unit):
        yield doubt(Rule.UNBREAKABLE, "never-breaks", unit)
    if NO_FIGHTS_OUT_OF_TURN.in_force(situation.table):
        yield from strangers_turn(situation, unit, unit.engaged)


@rules.doubts(ReportRally)
def rally(situation: Situation, side: Side, report: ReportRally) -> Doubts:
    unit = situation.table.pieces[report.unit]
    yield from out_of_turn(situation.table, unit)
    if Mark.JUST_FLED in unit.conditions:
        yield doubt(MoveRule.RALLY, "just-fled", unit)
    if 4 * unit.models < unit.profile.models:
        yield Refusal(MoveRule.RALLY, "wh.doubt.too-few", unit=unit.id, models=unit.models)


def _against_charging(situation: Situation, unit: Piece) -> Doubts:
    yield from banned(situation, Charging(unit.id))
    if unit.profile.troop == Troop.WAR_MACHINE:
        yield doubt(Rule.MACHINE, "machine", unit)
    # Who has fought this turn may have pursued into a new enemy, and that is a charge.
    if Mark.HAS_FOUGHT not in unit.conditions:
        yield from tied_down(unit, MoveRule.CHARGE)
        if Condition.CHARGED not in unit.conditions:
            yield from spent(unit)


@rules.doubts(ReportCharge)
def charge(situation: Situation, side: Side, report: ReportCharge) -> Doubts:
    return _against_charging(situation, situation.table.pieces[report.charger])


@rules.doubts(ReportHero)
def joining_or_leaving(situation: Situation, side: Side, report: ReportHero) -> Doubts:
    table = situation.table
    hero, joined = table.pieces[report.hero], table.pieces.get(report.unit)
    # In the first round, players tell Schiri how they have deployed.
    if table.round > 1:
        yield from out_of_turn(table, hero)
    yield from banned(situation, Moving(host(table, hero).id))
    yield from tied_down(host(table, hero), MoveRule.JOIN)
    if joined:
        yield from tied_down(joined, MoveRule.JOIN)
        if not is_welcome(table, hero, joined):
            yield doubt(MoveRule.JOIN, "unwelcome", joined)


@rules.doubts(ReportExit)
def leaving_the_table(situation: Situation, side: Side, report: ReportExit) -> Doubts:
    unit = situation.table.pieces[report.piece]
    yield from tied_down(unit, MoveRule.MOVE)
    yield from spent(unit)


def _against_casting(situation: Situation, wizard: Piece) -> Doubts:
    unit = host(situation.table, wizard)
    if wizard.removed:
        yield doubt(Rule.CAST, "gone", wizard)
    yield from banned(situation, Casting(wizard.id))
    if is_fleeing(unit):
        yield doubt(Rule.CAST, "fleeing", wizard)
    if Condition.STUPID in unit.conditions:
        yield doubt(Rule.STUPIDITY, "stupid", wizard)


@rules.doubts(AskDispeller)
def spell(situation: Situation, side: Side, report: AskDispeller) -> Doubts:
    """A list need not name its wizards, so a spell is doubted only if all that it names are hindered."""
    table = situation.table
    wizards = [p for p in table.pieces.values() if p.side == table.active and p.profile.stats.get(Stat.LEVEL)]
    hindrances = [next(_against_casting(situation, wizard), None) for wizard in wizards]
    if all(hindrances):
        yield from filter(None, hindrances[:1])


@rules.doubts(WorkOutCombat)
def combat(situation: Situation, side: Side, request: WorkOutCombat) -> Doubts:
    unit, foe = situation.table.pieces[request.unit], situation.table.pieces[request.foe]
    has_charged = Condition.CHARGED in unit.conditions
    if unit.conditions.get(Mark.HAS_FOUGHT) == foe.id or foe.conditions.get(Mark.HAS_FOUGHT) == unit.id:
        yield doubt(Rule.COMBAT_STEPS, "has-fought", unit)
    elif request.moment == CHARGING and not has_charged:
        yield from _against_charging(situation, unit)
    elif request.moment != CHARGING and has_charged and Condition.CHARGED not in foe.conditions:
        yield doubt(Rule.STRIKE_ORDER, "has-charged", unit)
    elif request.moment == ONGOING and Condition.CHARGED in foe.conditions:
        yield doubt(Rule.STRIKE_ORDER, "has-charged", foe)


@rules.doubts(WorkOutVolley)
def volley(situation: Situation, side: Side, request: WorkOutVolley) -> Doubts:
    table = situation.table
    unit, target = table.pieces[request.unit], table.pieces[request.target]
    yield from banned(situation, Shooting(unit.id))
    if not request.at_charger:
        yield from out_of_turn(table, unit)
    elif target.side != table.active:
        yield doubt(MoveRule.REACT, "out-of-turn", target)
    elif unit.profile.troop == Troop.WAR_MACHINE:
        yield doubt(MoveRule.REACT, "machine", unit)
    # The charge may have been reported before the shots at it.
    its_charger = (
        request.at_charger and unit.engaged == (target.id,) and Condition.CHARGED in target.conditions
    )
    if not its_charger:
        yield from tied_down(unit, Rule.SHOOT)
        if is_out_of_bounds(table, unit, target):
            yield Refusal(Rule.SHOOT, "wh.doubt.engaged", unit=target.id, foes=target.engaged)
    yield from spent(unit)
    if (request.shooters or 0) > unit.models:
        yield Refusal(Rule.SHOOT, "wh.doubt.too-few", unit=unit.id, models=unit.models)


@rules.doubts(WorkOutTest)
def break_test(situation: Situation, side: Side, request: WorkOutTest) -> Doubts:
    unit = situation.table.pieces[request.unit]
    if request.margin:
        if is_fleeing(unit):
            yield doubt(Rule.BREAK_TEST, "fleeing", unit)
        yield from strangers_turn(situation, unit, unit.engaged)
