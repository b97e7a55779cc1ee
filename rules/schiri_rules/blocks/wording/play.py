"""The texts on actions and scoring lines."""

from ..design.actions import Interaction, Outcome, Roll
from ..design.scoring import Score
from ..design.troops import ANYONE
from ..play.counting import RUNNING
from .writer import Sentences, Writer


def action_text(w: Writer, action: Interaction) -> Sentences:
    place = w.place(action.at, action.whose, action.state)
    yield w.say("action", reach=w.reach(action.within), place=place)
    if action.side:
        yield w.say(f"only.{action.side}")
    if action.from_round > 1:
        yield w.say("from-round", round=action.from_round)
    yield from w.counts(action.who, "may")
    if action.carrying:
        yield w.say("carrying", name=w.place(action.carrying))
    if action.unopposed:
        yield w.say("unopposed")
    cost = action.cost or w.plan.vocabulary.costs[0]
    yield w.say("cost", cost=w.word(cost))
    if action.quick_for:
        yield w.say("quick", who=w.who(action.quick_for))
    if cost not in w.plan.adapter.own_costs:
        yield w.say("once-a-turn")
    if limit := action.limit:
        each = w.say("limit.each", each=w.listed(map(w.word, limit.each))) if limit.each else ""
        yield w.say(
            "limit.successes" if limit.only_successes else "limit",
            times=limit.times,
            per=w.say(f"per.{limit.per}"),
            each=each,
        )
    yield from _roll(w, action.roll) if action.roll else ()
    for key, outcome in ("success" if action.roll else "then", action.success), ("failure", action.failure):
        if effects := list(_effects(w, outcome, action)):
            yield w.say(key, effects="; ".join(effects))


def _roll(w: Writer, roll: Roll) -> Sentences:
    key = "test" if roll.test else "needs.each" if roll.each_model else "needs"
    yield w.say(key, needs=roll.needs, test=w.word(roll.test) if roll.test else "")
    if roll.modifier:
        yield w.say("modifier", modifier=f"{roll.modifier:+}")
    if roll.bonus_for:
        yield w.say("bonus", bonus=f"{roll.bonus:+}", who=w.who(roll.bonus_for))
    yield from (w.say(key) for key, is_so in (("eases", roll.eases), ("sure", roll.last_is_sure)) if is_so)


def _effects(w: Writer, outcome: Outcome, action: Interaction) -> Sentences:
    states = getattr(w.design.objectives.get(action.at), "states", ())
    yield from (w.say("becomes", state=w.name(s)) for s in states if s.id == outcome.becomes)
    if outcome.claims:
        yield w.say("claims")
    if outcome.gives:
        yield w.say("gives", name=w.place(outcome.gives))
    if outcome.delivers:
        yield w.say("delivers")
    if outcome.points:
        yield w.say("gains", points=outcome.points)
    if harm := outcome.harm:
        key = "blast" if w.plan.length(harm.within) else "suffers"
        hurt = w.say(key, hits=w.hits(harm), reach=w.reach(harm.within))
        yield hurt if harm.who == ANYONE else f"{hurt} ({w.who(harm.who)})"
    yield from (w.say(key) for key in ("removes", "leaves", "wins") if getattr(outcome, key))


def counted(w: Writer, line: Score) -> str:
    actions = [w.name(action) for action in w.design.action if action.id == line.of]
    is_objective = line.of and line.count != "done"
    name = w.place(line.of, line.whose, line.state) if is_objective else "".join(actions)
    told = w.say(f"count.{line.count}", name=name, measure=w.say(f"measure.{line.measure}"))
    if line.inside:
        told += w.say("inside.wholly" if line.wholly else "inside", place=w.place(line.inside))
    return told


def score_text(w: Writer, line: Score) -> Sentences:
    yield w.say(f"when.{line.when}", counted=counted(w, line))
    if line.of_the_enemy:
        yield w.say("of-the-enemy")
    if line.side:
        yield w.say(f"only.{line.side}")
    if line.from_round > 1:
        yield w.say("from-round", round=line.from_round)
    if line.to_round:
        yield w.say("to-round", round=line.to_round)
    if line.count in RUNNING and line.when != "end":
        yield w.say("only-new")
    yield from w.counts(line.who)
    if line.twice:
        yield w.say("twice", who=w.who(line.twice))
    if line.at_least:
        yield w.say("at-least", count=line.at_least)
    if line.at_most is not None:
        yield w.say("at-most", count=line.at_most)
    if line.each:
        yield w.say("per" if line.per > 1 else "each", points=line.each, per=line.per)
    if line.points:
        yield w.say(
            "once" if line.at_least is not None or line.at_most is not None else "any", points=line.points
        )
    if steps := [w.say("bracket", count=step.at_least, points=step.points) for step in line.brackets]:
        yield w.say("brackets", steps=tuple(steps))
    numbers = {"if-most": line.if_most, "if-tied": line.if_tied, "cap": line.cap, "game-cap": line.game_cap}
    yield from (w.say(key, points=points) for key, points in numbers.items() if points)
    if line.wins:
        yield w.say("line-wins")
    yield from (w.say("track", name=w.name(t)) for t in w.design.track if t.id == line.track)
