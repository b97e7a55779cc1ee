"""Scoring lines: when they are due, what the players are asked for them, and "if the game ended now"."""

from collections.abc import Iterator, Sequence
from typing import cast

from schiri_events.outcomes import Noted
from schiri_events.values import Mode, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choices
from schiri_rules.kernel.hooks import GameEnding, RoundEnded, TurnEnding, TurnStarted
from schiri_rules.kernel.offers import Fact, Measurement, Prospect
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ..design.objectives import Area, Objective
from ..design.scoring import Score
from .counting import RUNNING, candidates, count, standing_inside
from .ending import win
from .holding import HOLDERS_NOW, held_for, last_holders, rule_on_holder, who_holds
from .places import secret_note, things
from .plan import Plan, noted, witness

Inside = dict[tuple[str, Side], tuple[PieceId, ...]]
"""By line and side, the units that stand in the line's place."""


def _due(plan: Plan, table: Table, *whens: str) -> list[Score]:
    return [
        s
        for s in plan.of(table).score
        if s.when in whens and (s.when == "end" or s.from_round <= table.round <= (s.to_round or table.round))
    ]


def _scorers(plan: Plan, table: Table, line: Score) -> list[Side]:
    sides = table.in_play()
    if line.when.startswith("own"):
        sides = [side for side in sides if side == table.active]
    return [side for side in sides if plan.roles.has(table, side, line.side)] if line.side else sides


def _counted_for(plan: Plan, table: Table, line: Score) -> list[Side]:
    return table.in_play() if line.compares or line.of_the_enemy else _scorers(plan, table, line)


def _who_is_inside(plan: Plan, line: Score, side: Side, names: tuple[PieceId, ...]) -> Fact:
    def measure(board: Table) -> Measurement:
        return Measurement(standing_inside(plan, board, line, side, names))

    field = Choices(f"inside-{line.id}-{side}", names, default=[])
    return Fact(plan.rule("who-is-inside", line.id), field, measure, {"side": side})


async def _look(ref: Referee, plan: Plan, lines: Sequence[Score], kept: Sequence[Objective]) -> Inside:
    """Settles who holds what and who stands where. At the table that is one question."""
    table, objectives = ref.table, plan.of(ref.table).objectives
    names = [line.of or "" for line in lines if line.count == "held"] + [each.id for each in kept]
    prizes = [
        (objective, thing)
        for name in dict.fromkeys(names)
        if (objective := objectives[name]).hold.by != "action"
        for thing in things(table, objective)
    ]
    facts = {
        (line.id, side): _who_is_inside(plan, line, side, units)
        for line in lines
        for side in (_counted_for(plan, table, line) if line.inside else ())
        if (units := tuple(unit.id for unit in candidates(plan, table, line, side)))
    }
    asked = [who_holds(plan, table, *prize) for prize in prizes] + list(facts.values())
    # The picture shows markers and sites by name, and a sketch would only cover it.
    figures = tuple([figure for kind, thing in prizes if isinstance(kind, Area) for figure in thing.figures])
    told = await ref.facts(witness(table), asked, title=Text("blocks.how-things-stand"), figures=figures)
    for prize, found in zip(prizes, told, strict=False):
        rule_on_holder(ref, plan, *prize, found)
    return {
        key: tuple(name for name in found if name in table.pieces) if isinstance(found, tuple) else ()
        for key, found in zip(facts, told[len(prizes) :], strict=True)
    }


def _prospects(plan: Plan, table: Table, line: Score, counts: dict[Side, int]) -> Iterator[Prospect]:
    rule = plan.rule("score", line.id)
    if line.of_the_enemy:
        counts = {side: sum(counts.values()) - own for side, own in counts.items()}
    for side in _scorers(plan, table, line):
        others = [count for other, count in counts.items() if other != side] if line.compares else ()
        points = line.worth(counts[side], others)
        if line.game_cap is not None:
            so_far = sum(score.points for score in table.scores if (score.side, score.rule) == (side, rule))
            points = min(points, max(0, line.game_cap - so_far))
        yield Prospect(side, points, rule, {"count": counts[side]})


async def _score(ref: Referee, plan: Plan, lines: Sequence[Score], kept: Sequence[Objective] = ()) -> None:
    table, lines = ref.table, [line for line in lines if _scorers(plan, ref.table, line)]
    if not (lines or kept):
        return
    inside, winners = await _look(ref, plan, lines, kept), dict[Side, str]()
    for line in lines:
        counts, held = {}, held_for(plan, table, line, last_holders)
        for side in _counted_for(plan, table, line):
            total = count(plan, table, line, side, held, inside.get((line.id, side), ()))
            note = f"counted.{line.id}.{side}"
            counts[side] = max(0, total - noted(table, note))
            if line.count in RUNNING and line.when != "end" and counts[side]:
                paid = table.after(side) if line.of_the_enemy else [side]
                if set(paid) & set(_scorers(plan, table, line)):
                    ref.record(Noted(note, total))
        for prospect in list(_prospects(plan, table, line, counts)):
            ref.score(prospect.side, prospect.points, prospect.rule, **prospect.inputs)
            if line.wins and line.is_met(cast(int, prospect.inputs["count"])):
                winners.setdefault(prospect.side, prospect.rule)
    if len(winners) == 1:
        win(ref, *winners.popitem())


def scoring_rules(plan: Plan, mode: Mode) -> Rulebook:
    rules, moments = Rulebook(), {line.when for line in plan.design.score}

    async def as_a_turn_begins(ref: Referee, _: TurnStarted) -> None:
        await _score(ref, plan, _due(plan, ref.table, "own-turn-start"))

    async def after_a_turn(ref: Referee, _: TurnEnding) -> None:
        kept = [objective for objective in plan.of(ref.table).objectives.values() if objective.hold.keeps]
        await _score(ref, plan, _due(plan, ref.table, "turn", "own-turn"), kept)

    async def after_a_round(ref: Referee, _: RoundEnded) -> None:
        await _score(ref, plan, _due(plan, ref.table, "round"))

    @rules.on(GameEnding)
    async def at_the_end(ref: Referee, _: GameEnding) -> None:
        for objective in plan.design.objectives.values():
            for side in ref.table.sides if objective.secret else ():
                ref.reveal(secret_note(objective.id, side))
        if ref.table.round:
            await _score(ref, plan, _due(plan, ref.table, "end"))

    def if_the_game_ended_now(situation: Situation) -> Iterator[Prospect]:
        """Secret objectives are left out."""
        table = situation.table
        for line in _due(plan, table, "end") if table.round else ():
            if line.whose == "secret":
                continue
            counts, held = {}, held_for(plan, table, line, HOLDERS_NOW[mode])
            for side in _counted_for(plan, table, line):
                units = [unit.id for unit in candidates(plan, table, line, side)] if line.inside else []
                inside = standing_inside(plan, table, line, side, units) if units else ()
                counts[side] = count(plan, table, line, side, held, inside)
            for prospect in _prospects(plan, table, line, counts):
                if prospect.points:
                    yield prospect

    if "own-turn-start" in moments:
        rules.on(TurnStarted)(as_a_turn_begins)
    if moments & {"turn", "own-turn"} or any(each.hold.keeps for each in plan.design.objectives.values()):
        rules.on(TurnEnding)(after_a_turn)
    if "round" in moments:
        rules.on(RoundEnded)(after_a_round)
    if "end" in moments:
        rules.forecast(if_the_game_ended_now)
    return rules
