"""One phase of one combat, from the players' orders to the break tests."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from schiri_events.outcomes import ConditionGained
from schiri_events.values import PieceId, Term
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Draft, Offer, Preview
from schiri_rules.kernel.referee import Referee

from ..blows import Part, Who, is_there
from ..casualties import SHELTERING_TROOPERS, Hits, Toll, hit_unit, named, roll_to_hit, take_hits
from ..dice import total
from ..happenings import CombatLost, FightBegins, FirstRoundWeapons
from ..panic import count_heads
from ..rolls import clamp, clear, throw
from ..units import has_standard, members, seventh
from ..vocabulary import Condition, Kind, Rule, Troop
from . import strikes
from .breaking import holds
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
from .result import Tally, Units, contests, has_musician, open_tally, score
from .strikes import Stage, Striker, Tactics

_AGAINST_ONE_FOE = (Condition.STRIKES_FIRST, Condition.NO_FIRST_ROUND)


class Outcome(NamedTuple):
    units: tuple[PieceId, ...]
    """Those left standing."""
    broken: tuple[PieceId, ...]
    overrunners: tuple[PieceId, ...]


def preview_orders(table: Table, melee: Melee, tactics: Tactics, unit: PieceId, draft: Draft) -> Preview:
    fields = fields_for(table, melee, table.pieces[unit])
    known = {
        f.name: draft.answer[f.name] for f in fields if draft.answer.get(f.name) in getattr(f, "options", ())
    }
    answer = usual(fields) | known
    likely = forecast(table, melee, with_orders(tactics, unit, orders_in(answer)))
    return Preview(answer, hints=likely.hints, odds=likely.odds)


async def _take_orders(ref: Referee, melee: Melee, given: dict[PieceId, Orders]) -> Tactics:
    table, tactics = ref.table, Tactics()
    end_finished_challenges(ref, melee)
    for name in sorted(
        melee.units, key=lambda unit: (unit not in given, table.pieces[unit].side != melee.side)
    ):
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
    for unit in (table.pieces[name] for name in melee.units):
        for piece in members(table, unit):
            weapons[piece.id] = weapon = strikes.weapon_of(table, tactics, Who(piece.id))
            armed = len(strikes.weapons_in(table, piece.profile.weapons)) > 1
            if armed and strikes.in_first_phase(unit):
                ref.rule(Rule.WEAPONS, str(weapon), unit=piece.id)
                ref.record(ConditionGained(piece.id, Condition.WIELDS, str(weapon)))
        if strikes.has_first_round_weapon(table, tactics, unit):
            blunted += [] if (await ref.announce(FirstRoundWeapons(unit.id))).allowed else [unit.id]
    for name, foe, *_ in melee.fronts:
        unit, attacker = table.pieces[name], table.pieces[foe]
        manned = Condition.CHARGED in attacker.conditions and strikes.defends_against(table, unit, attacker)
        if manned and ref.rule(Rule.DEFENDED, True, unit=name, foe=foe):
            ref.record(ConditionGained(name, Condition.DEFENDING, foe))
    return tactics._replace(weapons=weapons, blunted=tuple(blunted))


async def _in_order(ref: Referee, melee: Melee, strikers: list[Striker]) -> list[Striker]:
    """Between equals, the last winner strikes first; failing that, a die decides."""
    table = ref.table

    def is_ours(striker: Striker) -> bool:
        return table.pieces[striker.front.unit].side == melee.side

    moments = [
        {(one.stage, one.initiative) for one in strikers if is_ours(one) == ours} for ours in (True, False)
    ]
    we_lead = True
    if moments[0] & moments[1]:
        winners = {
            is_ours(one) for one in strikers if Condition.WON_LAST in table.pieces[one.front.unit].conditions
        }
        if len(winners) == 1:
            we_lead = winners.pop()
        else:
            we_lead = (await throw(ref, 1, Rule.STRIKE_ORDER, table.pieces[melee.units[0]], 4)).faces[0] >= 4
    ordered = sorted(strikers, key=lambda one: (one.stage, -one.initiative, is_ours(one) != we_lead))
    if not ordered:
        return []
    units, first = tuple(dict.fromkeys(one.front.unit for one in ordered)), ordered[0].front.unit
    first = ref.rule(
        Rule.STRIKE_ORDER, first, order=units, initiative=tuple(one.initiative for one in ordered)
    )
    return ordered if first == units[0] else sorted(ordered, key=lambda one: one.front.unit != first)


async def _impact(ref: Referee, melee: Melee, tactics: Tactics, striker: Striker) -> Toll:
    table, target = ref.table, strikes.impact_target(ref.table, melee, tactics, striker)
    if target is None:
        return Toll()
    rolled = await throw(ref, striker.models, Rule.CHARIOT, table.pieces[striker.who.piece])
    terms = [Term(Rule.CHARIOT, sum(rolled.faces) + rolled.modifier, "rolled")]
    terms += [Term(Rule.CHARIOT, striker.models, "scythes")] * strikes.impact_bonus(striker)
    count = ref.rule(
        Rule.CHARIOT, total(terms), terms=tuple(terms), unit=striker.who.piece, target=striker.front.foe
    )
    hits, blow, foe = Hits(clamp(count)), strikes.impact(table, striker), table.pieces[striker.front.foe]
    if seventh(table) and (foe.guests or foe.kind == Kind.CHARACTER) and foe.models < SHELTERING_TROOPERS:
        return await hit_unit(ref, hits, blow, foe.id)
    return await take_hits(ref, hits, blow, target)


def _still_fighting(table: Table, striker: Striker, felled: Counter[tuple[Who, PieceId]]) -> int:
    """Each loss takes away one fighter, with his mount. A rider's monster fights on without him."""
    owner, piece = striker.owner, table.pieces[striker.owner.piece]
    carried_no_more = striker.who.part != Part.BODY and any(
        who == (piece.id, Part.MOUNT) for who, _ in +felled
    )
    if piece.removed or carried_no_more:
        return 0
    if piece.kind != Kind.CHARACTER and owner.part == Part.BODY and piece.profile.models > 1:
        each = (
            max(1, striker.line.models)
            if piece.profile.troop == Troop.CHARIOT and striker.who != owner
            else 1
        )
        return max(0, striker.models - each * felled[owner, striker.front.foe])
    lost = sum(count for (who, _), count in felled.items() if who == striker.who)
    return max(0, striker.models - lost) if is_there(table, owner) else 0


async def _exchange_blows(ref: Referee, melee: Melee, tactics: Tactics, tally: Tally) -> None:
    table, felled = ref.table, Counter[tuple[Who, PieceId]]()
    for striker in await _in_order(ref, melee, strikes.strikers(table, melee, tactics)):
        pair, models = (striker.front.unit, striker.front.foe), _still_fighting(table, striker, felled)
        if models and striker.stage == Stage.IMPACT:
            toll = await _impact(ref, melee, tactics, striker)
            tally.wounds[pair] += toll.wounds
            felled[strikes.rank_and_file(table.pieces[pair[1]]), pair[0]] += toll.felled
        elif models:
            duel = strikes.opponent(table, melee, striker.owner)
            for attack in strikes.attacks(table, melee, tactics, striker, models):
                if is_there(table, attack.target.who):
                    toll = await _strike(ref, striker, attack)
                    tally.wounds[pair] += toll.wounds
                    felled[attack.target.who, pair[0]] += toll.felled
                    if duel and toll.overkill:
                        extra = ref.rule(
                            Rule.CHALLENGE, toll.overkill, unit=named(striker.who), foe=named(duel)
                        )
                        tally.overkill[pair] += clamp(extra)


async def _strike(ref: Referee, striker: Striker, attack: strikes.Attack) -> Toll:
    unit, target = named(striker.who), named(attack.target.who)
    count = total(attack.terms)
    count = ref.rule(
        Rule.WHO_FIGHTS, count, terms=attack.terms, unit=unit, target=target, models=attack.models
    )
    if count <= 0:
        return Toll()
    hits = await roll_to_hit(ref, clamp(count), attack.blow, striker.who, target)
    return await take_hits(ref, hits, attack.blow, attack.target)


def _take_banners(ref: Referee, melee: Melee) -> None:
    for unit in (ref.table.pieces[name] for name in melee.units):
        takers = [front.foe for front in melee.fronts_of(unit.id) if not ref.table.pieces[front.foe].removed]
        taken = unit.removed and takers and has_standard(unit)
        if taken and ref.rule(Rule.CAPTURE, True, unit=unit.id, by=takers[0]):
            ref.record(ConditionGained(unit.id, Condition.STANDARD_LOST))


def _lead(ref: Referee, melee: Melee, tally: Tally, ours: Units, theirs: Units) -> int:
    """By how much the active side wins; negative if it loses."""
    table, points = ref.table, []
    for one, other in (ours, theirs), (theirs, ours):
        terms = score(table, melee, tally, one, other)
        points.append(ref.rule(Rule.COMBAT_SCORE, total(terms), terms=terms, units=tuple(one)))
    alive = [bool(tally.standing(table, units)) for units in (ours, theirs)]
    terms = (
        Term(Rule.COMBAT_SCORE, points[0], "own-score"),
        Term(Rule.COMBAT_SCORE, -points[1], "enemy-score"),
    )
    if alive[0] != alive[1] and total(terms) * (1 if alive[0] else -1) <= 0:
        terms += (Term(Rule.COMBAT_RESULT, (1 if alive[0] else -1) - total(terms), "enemy-wiped-out"),)
    elif not total(terms) and (tune := has_musician(table, tally, ours) - has_musician(table, tally, theirs)):
        terms += (Term(Rule.COMBAT_RESULT, tune, "musician"),)
    if not total(terms):
        verdict = ref.rule(Rule.COMBAT_RESULT, False, terms=terms, units=tuple(ours), foes=tuple(theirs))
        return int(verdict)
    if total(terms) < 0:
        words = {"own-score": "enemy-score", "enemy-score": "own-score"}
        flipped = tuple(
            Term(t.rule, -t.amount, words.get(t.word, t.word)) for t in (terms[1], terms[0], *terms[2:])
        )
        return -ref.rule(
            Rule.COMBAT_RESULT, total(flipped), terms=flipped, units=tuple(theirs), foes=tuple(ours)
        )
    return ref.rule(Rule.COMBAT_RESULT, total(terms), terms=terms, units=tuple(ours), foes=tuple(theirs))


class _Defeat(NamedTuple):
    margin: int
    victors: tuple[PieceId, ...]


def _settle(ref: Referee, melee: Melee, tally: Tally) -> tuple[list[PieceId], dict[PieceId, _Defeat]]:
    """The winners, and the losers with the worst margin of each."""
    table, winners, losers = ref.table, list[PieceId](), dict[PieceId, _Defeat]()
    for ours, theirs in contests(table, melee):
        if lead := _lead(ref, melee, tally, ours, theirs):
            won, lost = (ours, theirs) if lead > 0 else (theirs, ours)
            victors = tuple(piece.id for piece in tally.standing(table, won))
            winners += victors
            for piece in tally.standing(table, lost):
                losers[piece.id] = max(_Defeat(abs(lead), victors), losers.get(piece.id, _Defeat(0, ())))
    return [unit for unit in dict.fromkeys(winners) if unit not in losers], losers


def _touching(
    table: Table, melee: Melee, tally: Tally, name: PieceId, among: Sequence[PieceId]
) -> list[PieceId]:
    origins = [unit for unit, cast in tally.cast.items() if name in cast]
    foes = [front.foe for unit in origins for front in melee.fronts_of(unit)]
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
        foes = (True, *(front.foe for front in melee.fronts_of(name)))
        spent = (mark for mark in _AGAINST_ONE_FOE if unit.conditions.get(mark) in foes)
        clear(ref, name, Condition.CHARGED, Condition.AFRAID, *spent)
        if name not in winners:
            clear(ref, name, Condition.WON_LAST)
        if name in losers:
            clear(ref, name, Condition.LAPPING)
            if unit.conditions.get(Condition.DEFENDING) in winners:
                clear(ref, name, Condition.DEFENDING)
        gained = [Condition.FOUGHT, *([Condition.WON_LAST] if name in winners else [])]
        ref.record(*(ConditionGained(name, mark) for mark in gained if mark not in unit.conditions))


async def fight(ref: Referee, melee: Melee, given: dict[PieceId, Orders]) -> Outcome:
    """`given` holds the orders that came with the command to fight."""
    table = ref.table
    await ref.announce(FightBegins(melee.side, melee.units))
    tactics = await _arm(ref, melee, await _take_orders(ref, melee, given))
    tally = open_tally(table, melee)
    units = [table.pieces[name] for name in melee.units]
    eager = [
        u.id
        for u in units
        if (Condition.CHARGED in u.conditions if seventh(table) else strikes.in_first_phase(u))
    ]
    for unit in units:
        if tally.ranks[unit.id]:
            tally.ranks[unit.id] = ref.rule(
                Rule.RANKS,
                tally.ranks[unit.id],
                unit=unit.id,
                files=unit.files,
                models=unit.models + unit.guests,
            )
        if seventh(table):
            count_heads(ref, unit.id)
    await _exchange_blows(ref, melee, tactics, tally)
    _take_banners(ref, melee)
    winners, losers = _settle(ref, melee, tally)
    broken = []
    for name, defeat in losers.items():
        await ref.announce(CombatLost(name))
        victors = [table.pieces[foe] for foe in _touching(table, melee, tally, name, defeat.victors)]
        if victors and not await holds(ref, name, defeat.margin, victors):
            broken.append(name)
    standing = tuple(piece.id for piece in tally.standing(table, melee.units))
    _close_phase(ref, melee, standing, winners, list(losers))
    return Outcome(
        standing,
        tuple(broken),
        tuple(
            name for name in eager if name in winners and not _touching(table, melee, tally, name, standing)
        ),
    )
