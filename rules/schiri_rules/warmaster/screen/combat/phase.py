"""The Combat phase: one round of one combat is one action."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Piece, PieceId, Side, Term, Text
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Draft, Offer, Preview, odds
from schiri_rules.kernel.pieces import opponent, owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ... import odds as chances
from ... import settings as setting
from ...board.board import body_of
from ...board.formations import formation_of
from ...names import Mark, Phase, Rule
from ...odds import Attack
from ...procedures.casualties import (
    TO_HIT,
    as_taught,
    forget_hits,
    hits_left,
    lose_end_stands,
    rule_on_cover,
    strike,
    suffer,
)
from ...procedures.turns import end_turn
from ...troops.pieces import marked, stat, units_of
from ...troops.vocabulary import Stat
from .blows import Blow, Support, blows_of, combats, supports_of
from .follow_up import FollowUp, Stance, is_in_field
from .retreat import retreat, way_back

rules = Rulebook()

FIGHT_ON, END_COMBAT = "wm.fight-on", "wm.end-combat"
DRAW = "draw"
_FOR_ONE_COMBAT = (Mark.EXPOSED, Mark.PURSUING)
_FOR_ONE_ROUND = (Mark.CHARGED, Mark.CLIMBED_FROM, Mark.CLOSING_HITS, Mark.PURSUING, Mark.FIGHTS_NEXT)


class Fight(Action, frozen=True):
    kind: ClassVar[str] = "wm.fight"
    piece: PieceId


def _unfought(table: Table) -> Iterator[list[Piece]]:
    for combat in combats(table):
        fighters = [table.pieces[unit] for unit in combat if table.pieces[unit].engaged]
        if not any(Mark.ROUNDS in unit.conditions for unit in fighters):
            yield fighters


def _combat_of(table: Table, unit: PieceId) -> list[Piece]:
    return [table.pieces[member] for combat in combats(table) if unit in combat for member in combat]


@rules.offers_in(Phase.COMBAT)
def fight_offers(situation: Situation, side: Side) -> Iterator[Offer]:
    for fighters in _unfought(situation.table):
        own = tuple(unit.id for unit in fighters if unit.side == side)
        foes = tuple(unit.id for unit in fighters if unit.side != side)
        yield Offer(Fight.kind, [{}], own[0], args={"unit": own, "target": foes}, rule=Rule.ENGAGEMENT)


def _attack(table: Table, blow: Blow) -> Attack:
    attacker, target = table.pieces[blow.attacker], table.pieces[blow.target]
    plain = Attack(blow.dice, TO_HIT + blow.cover.grade, stat(target, Stat.ARMOUR))
    return as_taught(table, attacker, target, plain, in_combat=True)


@rules.previews(Fight)
def preview_fight(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table = situation.table
    fighters = [unit for unit in _combat_of(table, str(piece)) if unit.engaged]
    own, foes = ([unit for unit in fighters if (unit.side == side) == ours] for ours in (True, False))
    ours, theirs = ([blow for unit in units for blow in blows_of(table, unit)] for units in (own, foes))
    lead = sum(
        1 if table.pieces[support.unit].side == side else -1 for support in supports_of(table, fighters)
    )
    lead += sum(marked(unit, Mark.CLOSING_HITS) * (-1 if unit.side == side else 1) for unit in fighters)
    chance = chances.combat_round(
        [_attack(table, blow) for blow in ours],
        [_attack(table, blow) for blow in theirs],
        sum(map(hits_left, own)),
        sum(map(hits_left, foes)),
        lead,
    )
    hints = [
        Text(
            "wm.dice-at",
            {"unit": b.attacker, "dice": attack.dice, "needed": attack.needed, "target": b.target},
        )
        for b in ours + theirs
        for attack in [_attack(table, b)]
    ]
    named = zip(("wm.odds-win", "wm.odds-draw", "wm.odds-lose"), chance, strict=True)
    return Preview({}, hints=tuple(hints), odds=tuple(odds(Text(key), share) for key, share in named))


def _stances(table: Table, fighters: Sequence[Piece], blows: Sequence[Blow]) -> dict[PieceId, Stance]:
    return {
        unit.id: Stance(
            unit.engaged,
            way_back(table, unit),
            str(unit.conditions.get(Mark.CHARGED, "")),
            formation_of(unit.stands, unit.profile.base) is not None,
            is_in_field(table, unit),
            any(blow.cover.grade for blow in blows if blow.target == unit.id),
        )
        for unit in fighters
    }


async def _exchange(ref: Referee, fighters: Sequence[Piece], blows: Sequence[Blow]) -> Counter[Side]:
    """Rolls all blows before any stand falls, and returns the hits that count for each side."""
    taken, scored = Counter[PieceId](), Counter[Side]()
    for blow in blows:
        attacker, target = ref.table.pieces[blow.attacker], ref.table.pieces[blow.target]
        dice = ref.rule(Rule.ATTACKS, blow.dice, terms=blow.terms, unit=attacker.id, target=target.id)
        needed = TO_HIT + rule_on_cover(ref, target.id, blow.cover)
        if dice > 0:
            taken[target.id] += await strike(
                ref, attacker, target, Attack(dice, needed, stat(target, Stat.ARMOUR)), in_combat=True
            )
    for unit in fighters:
        scored[opponent(ref.table, unit.side)] += min(taken[unit.id], hits_left(unit))
    for unit in fighters:
        await suffer(ref, unit.id, taken[unit.id])
    return scored


def _decide(
    ref: Referee, fighters: Sequence[Piece], hits: Counter[Side], supports: Sequence[Support]
) -> tuple[str, int]:
    """The winning side or a draw, and the margin."""
    table, totals, terms = ref.table, {}, []
    for side in table.sides:
        closing = sum(marked(unit, Mark.CLOSING_HITS) for unit in fighters if unit.side != side)
        backers = [support.unit for support in supports if table.pieces[support.unit].side == side]
        support = ref.rule(Rule.SUPPORT, len(backers), unit=tuple(dict.fromkeys(backers))) if backers else 0
        totals[side] = hits[side] + closing + support
        parts = (Rule.HIT, hits[side]), (Rule.CLOSING_FIRE, closing), (Rule.SUPPORT, support)
        terms += [Term(rule, n if side == table.active else -n, side) for rule, n in parts if n]
    standing = [
        s for s in table.sides if any(u.side == s and not table.pieces[u.id].removed for u in fighters)
    ]
    best = [side for side in standing if totals[side] == max(totals[other] for other in standing)]
    lower, higher = sorted(totals.values())
    winner = ref.rule(
        Rule.RESULT, best[0] if len(best) == 1 else DRAW, terms=tuple(terms), higher=higher, lower=lower
    )
    return (winner, totals[winner] - totals[opponent(table, winner)]) if winner in totals else (DRAW, 0)


async def fight_round(ref: Referee, unit_id: PieceId) -> None:
    members = _combat_of(ref.table, unit_id)
    fighters = [unit for unit in members if unit.engaged]
    number = max(marked(unit, Mark.ROUNDS) for unit in fighters) + 1
    ref.rule(Rule.ENGAGEMENT, number, unit=tuple(unit.id for unit in members))
    blows = [blow for unit in fighters for blow in blows_of(ref.table, unit)]
    stances, supports = _stances(ref.table, fighters, blows), supports_of(ref.table, fighters)
    backs = {support.unit: stances[support.supported].back for support in supports}
    backs |= {unit: stance.back for unit, stance in stances.items()}
    hits = await _exchange(ref, fighters, blows)
    if setting.CLASSIC.of(ref.table) and supports:
        ref.rule(Rule.CLASSIC, "support-after-losses", unit=tuple(unit.id for unit in fighters))
        supports = supports_of(ref.table, [ref.table.pieces[unit.id] for unit in fighters])
    winner, margin = _decide(ref, fighters, hits, supports)
    alive = [ref.table.pieces[unit.id] for unit in members if not ref.table.pieces[unit.id].removed]
    for unit in alive:
        ref.clear(unit.id, *_FOR_ONE_ROUND)
        ref.record(ConditionGained(unit.id, Mark.ROUNDS, number, "phase"))
    follow_up = FollowUp(ref, stances)
    if winner == DRAW:
        for unit in sorted(alive, key=lambda unit: owner(unit) != ref.table.active):
            if unit.id in stances:
                await follow_up.fall_back(unit.id, may_stay=stances[unit.id].in_cover)
        return
    losers = {unit.id: backs[unit.id] for unit in alive if unit.side != winner}
    retreated = await retreat(ref, losers, margin, sum(unit.side != winner for unit in members))
    for unit in fighters:
        if unit.side == winner:
            await follow_up.press_on(unit.id, retreated)


@rules.performs(Fight)
async def fight(ref: Referee, side: Side, action: Fight) -> None:
    await fight_round(ref, action.piece)


@rules.task(FIGHT_ON)
async def fight_on(ref: Referee, unit: str) -> None:
    await fight_round(ref, unit)


@rules.due_in(Phase.COMBAT)
def next_in_combat(situation: Situation) -> Task | None:
    """A pursuit is fought at once. The phase ends when no combat is left that may be fought."""
    table = situation.table
    for unit in table.pieces.values():
        if unit.engaged and Mark.FIGHTS_NEXT in unit.conditions:
            return Task(FIGHT_ON, unit.id)
    leads = (next(unit.id for unit in fighters if unit.side == table.active) for fighters in _unfought(table))
    return Task(END_COMBAT) if all(situation.forbidden(Fight(lead)) for lead in leads) else None


def _is_split(unit: Piece) -> bool:
    return len(unit.stands) > 1 and not body_of(unit).in_one_piece


async def tidy_up(ref: Referee) -> None:
    """Units that are out of combat lose its conditions, and any stands that have been split off."""
    table = ref.table
    for unit in [unit for side in table.sides for unit in units_of(table, side) if not unit.engaged]:
        ref.clear(unit.id, *_FOR_ONE_COMBAT)
        if _is_split(unit) and ref.rule(Rule.BLOCKED, "split", unit=unit.id) == "split":
            while _is_split(table.pieces[unit.id]):
                await lose_end_stands(ref, unit.id, 1, 0)
    forget_hits(ref)


@rules.task(END_COMBAT)
async def end_combat(ref: Referee, _: str) -> None:
    await tidy_up(ref)
    await end_turn(ref)
