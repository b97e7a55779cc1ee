"""One phase of one combat, from the players' orders to the break tests."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Piece, PieceId
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Draft, Offer, Preview
from schiri_rules.kernel.referee import Referee

from ...happenings import CombatLost, FightBegins, FirstRoundWeapons
from ...mends import ALL_LOSERS_TEST, PANIC_BY_ERRATA
from ...names import Condition, Rule
from ...troops.blows import Who
from ...troops.units import has_standard, members, seventh
from ..casualties import count_heads
from . import strikes
from .breaking import holds
from .exchange import exchange_blows
from .forecast import forecast
from .melee import Melee
from .orders import (
    NOBODY,
    ORDERS,
    Orders,
    chosen,
    end_finished_challenges,
    fields_for,
    issue_challenge,
    orders_in,
    usual,
    with_orders,
)
from .result import Tally, open_tally
from .strikes import Tactics
from .victory import settle

BROKEN_BY = "broken-by"
"""A unit has broken with no enemy in touch. The value is the unit that it flees from."""
_AGAINST_ONE_FOE = (Condition.STRIKES_FIRST, Condition.NO_FIRST_ROUND)


class Outcome(Struct, frozen=True):
    units: tuple[PieceId, ...]
    """Those left standing."""
    broken: tuple[PieceId, ...]
    overrunners: tuple[PieceId, ...]


def preview_orders(table: Table, melee: Melee, tactics: Tactics, unit: PieceId, draft: Draft) -> Preview:
    fields = fields_for(table, melee, table.pieces[unit])
    answer = usual(fields) | {
        f.name: draft.answer[f.name] for f in fields if draft.answer.get(f.name) in f.options
    }
    likely = forecast(table, melee, with_orders(tactics, unit, orders_in(answer)))
    return Preview(answer, hints=likely.hints, odds=likely.odds)


async def _take_orders(ref: Referee, melee: Melee, given: dict[PieceId, Orders]) -> Tactics:
    table, tactics = ref.table, Tactics()
    end_finished_challenges(ref, melee)
    active_first = sorted(melee.units, key=lambda unit: table.pieces[unit].side != melee.side)
    for name in active_first:
        unit, orders = table.pieces[name], given.get(name, Orders())
        if name not in given and unit.side and (fields := fields_for(table, melee, unit)):
            offer = Offer(ORDERS, [usual(fields)], name, fields, {"unit": name}, rule=Rule.WEAPONS)
            preview = partial(preview_orders, table, melee, tactics, name)
            orders = orders_in(await ref.ask(unit.side, offer, preview=preview, routine=True))
        tactics = with_orders(tactics, name, orders)
        if orders.challenger not in ("", NOBODY):
            await issue_challenge(ref, melee, chosen(orders.challenger))
    return tactics


async def _arm(ref: Referee, melee: Melee, tactics: Tactics) -> Tactics:
    table, blunted, weapons = ref.table, [], {}
    for name in melee.units:
        unit, telling = table.pieces[name], False
        for piece in members(table, unit):
            weapon = str(strikes.weapon_of(table, tactics, Who(piece.id)))
            telling = telling or strikes.has_first_round_effect(piece, weapon)
            if strikes.in_first_phase(unit) and len(strikes.weapons_in(table, piece.profile.weapons)) > 1:
                weapon = ref.rule(Rule.WEAPONS, weapon, unit=piece.id)
                ref.record(ConditionGained(piece.id, Condition.WIELDS, weapon))
            weapons[piece.id] = weapon
        if telling and not (await ref.announce(FirstRoundWeapons(name))).allowed:
            blunted.append(name)
    for front in melee.fronts:
        name, foe = front.unit, front.foe
        unit, attacker = table.pieces[name], table.pieces[foe]
        manned = Condition.CHARGED in attacker.conditions and strikes.defends_against(table, unit, attacker)
        if manned and ref.rule(Rule.DEFENDED, True, unit=name, foe=foe):
            ref.record(ConditionGained(name, Condition.DEFENDING, foe))
    return replace(tactics, weapons=weapons, blunted=tuple(blunted))


def _take_banners(ref: Referee, melee: Melee) -> None:
    for name in melee.units:
        unit = ref.table.pieces[name]
        if not (unit.removed and has_standard(unit)):
            continue
        takers = [front.foe for front in melee.fronts_of(name) if not ref.table.pieces[front.foe].removed]
        if takers and ref.rule(Rule.CAPTURE, True, unit=unit.id, by=takers[0]):
            ref.record(ConditionGained(unit.id, Condition.STANDARD_LOST))


def _touching(
    table: Table, melee: Melee, tally: Tally, name: PieceId, among: Sequence[PieceId]
) -> list[PieceId]:
    foes = [front.foe for front in melee.fronts if name in tally.cast[front.unit]]
    return [foe.id for foe in tally.standing(table, foes) if foe.id in among]


def _close_phase(
    ref: Referee,
    melee: Melee,
    standing: Sequence[PieceId],
    winners: Sequence[PieceId],
    losers: Sequence[PieceId],
) -> None:
    table = ref.table
    for name in standing:
        unit = table.pieces[name]
        foes = [True, *[front.foe for front in melee.fronts if front.unit == name]]
        spent = [mark for mark in _AGAINST_ONE_FOE if unit.conditions.get(mark) in foes]
        ref.clear(name, Condition.CHARGED, Condition.AFRAID, *spent)
        if name not in winners:
            ref.clear(name, Condition.WON_LAST)
        if name in losers:
            ref.clear(name, Condition.LAPPING)
            if unit.conditions.get(Condition.DEFENDING) in winners:
                ref.clear(name, Condition.DEFENDING)
        gained = [Condition.FOUGHT, *([Condition.WON_LAST] if name in winners else [])]
        ref.record(*(ConditionGained(name, mark) for mark in gained if mark not in unit.conditions))


def _count_ranks(ref: Referee, melee: Melee) -> Tally:
    tally = open_tally(ref.table, melee)
    for name, ranks in tally.ranks.items():
        unit = ref.table.pieces[name]
        if ranks:
            tally.ranks[name] = ref.rule(
                Rule.RANKS, ranks, unit=name, files=unit.files, models=unit.models + unit.guests
            )
        if seventh(ref.table) or PANIC_BY_ERRATA.in_force(ref.table):
            count_heads(ref, name)
    return tally


def _may_overrun(table: Table, unit: Piece) -> bool:
    return Condition.CHARGED in unit.conditions if seventh(table) else strikes.in_first_phase(unit)


async def fight(ref: Referee, melee: Melee, given: dict[PieceId, Orders]) -> Outcome:
    """Fights one phase of a combat. `given` holds the orders that came with the command to fight."""
    table = ref.table
    await ref.announce(FightBegins(melee.side, melee.units))
    tactics = await _arm(ref, melee, await _take_orders(ref, melee, given))
    tally = _count_ranks(ref, melee)
    eager = [name for name in melee.units if _may_overrun(table, table.pieces[name])]
    await exchange_blows(ref, melee, tactics, tally)
    _take_banners(ref, melee)
    winners, losers = settle(ref, melee, tally)
    broken = []
    for name, defeat in losers.items():
        await ref.announce(CombatLost(name))
        victors = [table.pieces[foe] for foe in _touching(table, melee, tally, name, defeat.victors)]
        tests = victors or (defeat.victors and ALL_LOSERS_TEST.in_force(table))
        if tests and not await holds(ref, name, defeat.margin, victors):
            broken.append(name)
            if not victors:
                ref.record(ConditionGained(name, BROKEN_BY, defeat.victors[0], "phase"))
    standing = tuple(piece.id for piece in tally.standing(table, melee.units))
    _close_phase(ref, melee, standing, winners, list(losers))
    unopposed = [name for name in winners if not _touching(table, melee, tally, name, standing)]
    return Outcome(standing, tuple(broken), tuple(name for name in eager if name in unopposed))
