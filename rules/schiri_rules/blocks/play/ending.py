"""Sudden death, a game of uncertain length, the lead that it takes to win, and the places."""

from typing import NoReturn

from schiri_events.values import RuleId, Side
from schiri_projections.table import Table
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.hooks import GameEnding, RoundEnded, TurnEnding
from schiri_rules.kernel.referee import Places, Referee
from schiri_rules.kernel.rulebook import Rulebook

from .plan import Plan

SUDDEN_DEATH, LAST_ROUND, MARGIN = "blocks.sudden-death", "blocks.last-round", "blocks.margin"


def places(table: Table, winners: tuple[Side, ...] = ()) -> Places:
    """Of three or four sides: the winners, the others by their points, and last those who have conceded."""
    rest = table.ranking(side for side in table.in_play() if side not in winners)
    ranked = (winners, *rest, *((side,) for side in reversed(table.out)))
    return tuple(filter(None, ranked)) if len(table.sides) > 2 else ()


def win(ref: Referee, side: Side, cause: RuleId) -> NoReturn:
    ref.end(SUDDEN_DEATH, (side,), places(ref.table, (side,)), side=side, cause=cause)


def _lead(table: Table) -> tuple[Side, int]:
    """Who is ahead on the first track, and by how much."""
    first, *others = sorted(table.in_play(), key=table.total, reverse=True)
    return first, table.total(first) - max(map(table.total, others), default=0)


def ending_rules(plan: Plan) -> Rulebook:
    """They follow the rules that score."""
    rules, rule = Rulebook(), plan.rule("ending")

    async def sudden_death(ref: Referee, happening: object) -> None:
        """What is scored after a round counts before the round's last turn is judged."""
        if isinstance(happening, TurnEnding) and happening.closes_round:
            return
        ending, (side, lead) = plan.of(ref.table).ending, _lead(ref.table)
        has_points = ending.at_points and lead > 0 and ref.table.total(side) >= ending.at_points
        has_lead = ending.at_lead and isinstance(happening, RoundEnded) and lead >= ending.at_lead
        if has_points or has_lead:
            win(ref, side, rule)

    if plan.design.ending.at_points or plan.design.ending.at_lead:
        rules.on(TurnEnding, RoundEnded)(sudden_death)

    @rules.on(RoundEnded)
    async def roll_for_the_end(ref: Referee, ended: RoundEnded) -> None:
        ending = plan.of(ref.table).ending
        if (
            ending.roll
            and ended.round >= ending.roll_from
            and not ref.table.is_last_round(plan.rounds.of(ref.table))
        ):
            roll = (await ref.roll(D6, LAST_ROUND, by_referee=True)).total
            if ref.rule(LAST_ROUND, roll >= ending.roll, round=ended.round, roll=roll, needed=ending.roll):
                await plan.adapter.finish(ref, plan)

    @rules.on(GameEnding)
    async def too_close_to_call(ref: Referee, _: GameEnding) -> None:
        table, margin = ref.table, plan.of(ref.table).ending.margin
        if margin and len(table.in_play()) > 1 and (lead := _lead(table)[1]) < margin:
            ref.end(MARGIN, (), places(table), lead=lead, needed=margin)

    return rules
