"""With real miniatures: the players fight with their own dice and report what a scenario cares about."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from schiri_events.outcomes import ConditionLost, OrderSet, PhaseBegan, Removed, Transformed
from schiri_events.values import Figure, Length, Piece, PieceId, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice, Choices, Number
from schiri_rules.kernel.offers import Barred, Fact, Measurement, Offer
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from .. import settings
from ..happenings import CountingOrders, Errand, Errands, Performed, Placing, Unsure
from ..names import DEAD, LEFT, MARKER, Phase, Rule, State
from ..procedures import secrets, turns
from ..procedures.harm import set_wounds
from ..procedures.objectives import Use, even_poses
from ..procedures.rolling import acquaint, establish
from ..troops.order import Deed
from ..troops.troopers import conscious, troopers
from ..troops.vocabulary import SMALL_BASE, USUAL_STATS, Stat, Trait

rules = Rulebook()

NOBODY = "nobody"
MOVER = "mover"
"""The argument of a fact that names the piece which the players move before they answer."""
RECOVERED = "recovered"
_UNCONSCIOUS = State.UNCONSCIOUS.value
_DESCRIBED = tuple(
    trait.value
    for trait in (
        Trait.DOCTOR,
        Trait.ENGINEER,
        Trait.HACKER,
        Trait.IMPETUOUS,
        Trait.NON_HUMAN,
        Trait.STRUCTURE,
    )
)
"""The traits that a scenario asks about."""


_END_TURN = Offer(turns.EndTurn.kind, [{}])


class Report(Action, frozen=True):
    kind = "inf.report"
    piece: PieceId
    state: str


class Reveal(Action, frozen=True):
    kind = "inf.reveal"
    piece: PieceId


class Describe(Action, frozen=True):
    kind = "inf.describe"
    model: PieceId
    traits: tuple[str, ...] = ()


class Attempt(Action, frozen=True):
    """`model` uses a scenario's skill on `piece`."""

    piece: PieceId
    model: PieceId


def named(pieces: tuple[PieceId, ...]) -> tuple[Text, ...]:
    return tuple(Text("inf.piece", {"piece": piece}) for piece in pieces)


def is_playing(table: Table) -> bool:
    return table.phase == Phase.ORDERS


def speaker(table: Table) -> Side:
    """Who is asked about the pieces that belong to nobody."""
    return table.active or table.in_play()[0]


@rules.on(Placing)
async def sketch_objectives(ref: Referee, placing: Placing) -> None:
    even = settings.PLACEMENT.of(ref.table) == "even"
    poses = even_poses(ref.table, len(placing.pieces)) if even else ()
    figures = tuple(Figure("ring", (pose.point,), SMALL_BASE.width) for pose in poses)
    ref.rule(placing.rule, True, figures=figures, pieces=placing.pieces, spacing=Length(placing.spacing))


@rules.task(turns.PREPARE)
async def ask_who_begins(ref: Referee, _: str) -> None:
    sides = ref.table.sides
    turns.assign_zones(ref, sides[0])
    ref.record(PhaseBegan(Phase.DEPLOYMENT))
    labels = tuple(Text("inf.choice.begins", {"side": side}) for side in sides)
    offer = Offer("inf.who-begins", [{"side": side} for side in sides], labels=labels, rule=Rule.INITIATIVE)
    first = (await ref.ask(sides[0], offer))["side"]
    ref.record(OrderSet((first, opponent(ref.table, first))))
    turns.then(ref, turns.NEXT_TURN)


@rules.on(CountingOrders)
async def hand_over(ref: Referee, _: CountingOrders) -> None:
    ref.record(PhaseBegan(Phase.ORDERS))


def _report_offer(piece: PieceId, awake: bool, flees: bool, aside: bool) -> Offer:
    states = [State.UNCONSCIOUS.value, DEAD, *([LEFT] if flees else [])] if awake else [DEAD, RECOVERED]
    labels = tuple(Text(f"word.{state}") for state in states)
    return Offer(Report.kind, [{"state": state} for state in states], piece, labels=labels, aside=aside)


def _reveal_offer(marker: PieceId, aside: bool) -> Offer:
    return Offer(Reveal.kind, [{}], marker, rule=Rule.CAMOUFLAGE, private=True, aside=aside)


def _describe_offer(models: tuple[PieceId, ...]) -> Offer:
    fields = Choice("model", models), Choices("traits", _DESCRIBED)
    return Offer(Describe.kind, [], fields=fields, rule=Rule.PROFILE, aside=True)


def _model_offers(table: Table, side: Side) -> list[Offer]:
    """The active side may report on every model, and the other side on its own."""
    waits = side != table.active
    retreating = table.active if turns.RETREATING in table.notes else None
    offers, own = [], []
    for piece in troopers(table, side if waits else None):
        if piece.kind != MARKER:
            offers.append(
                _report_offer(piece.id, _UNCONSCIOUS not in piece.conditions, piece.side == retreating, waits)
            )
            if piece.side == side:
                own.append(piece.id)
        elif piece.side == side:
            offers.append(_reveal_offer(piece.id, waits))
    return [*offers, _describe_offer(tuple(own))] if own else offers


@rules.offers
def reports(situation: Situation, side: Side) -> Sequence[Offer | Barred]:
    table = situation.table
    if not is_playing(table):
        return ()
    if side != table.active:
        return _model_offers(table, side)
    entries = [_END_TURN, *_attempts(situation, side)]
    if turns.may_appoint(table, side):
        entries.append(Offer(turns.Appoint.kind, [{}], rule=Rule.LOSS_OF_LIEUTENANT))
    return [*entries, *_model_offers(table, side)]


def _errands(situation: Situation, models: list[Piece]) -> list[Errand]:
    return situation.consult(Errands(models, lambda piece, reach: True)).found if models else []


def _attempt_offer(skill: str, target: PieceId, rule: RuleId, models: tuple[PieceId, ...]) -> Offer:
    answers = [{"model": model} for model in models]
    return Offer(skill, answers, target, labels=named(models), rule=rule, hints=(Text(f"{skill}.hint"),))


def _attempts(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    """A marker must be revealed first: whether it could do a thing would tell what it is."""
    bans = None
    for errand in _errands(situation, [p for p in conscious(situation.table, side) if p.kind != MARKER]):
        if errand.bans is not bans:
            bans, models = errand.bans, tuple(model for model, ban in errand.bans.items() if not ban)
        if models:
            yield _attempt_offer(errand.skill, errand.target, errand.rule, models)
        else:
            yield Barred(errand.skill, next(iter(errand.bans.values())) or errand.rule, errand.target)


def reportable(book: Rulebook, *skills: type[Use]) -> None:
    """Lets the use of a scenario's skills be reported."""

    async def perform(ref: Referee, side: Side, attempt: Attempt) -> None:
        def errand() -> Errand:
            found = _errands(ref, [ref.table.pieces[attempt.model]])
            return next(e for e in found if (e.skill, e.target) == (attempt.kind, attempt.piece))

        if errand().terms(ref.table.pieces[attempt.model]):
            await acquaint(ref, attempt.model, Stat.WIP)
        # What the player has just said about the model may rule it out.
        if (ban := errand().bans[attempt.model]) is None or ref.rule(ban, False, piece=attempt.model):
            await ref.announce(Performed(Deed(attempt.model, attempt.kind, (attempt.piece,))))

    for skill in skills:
        attempt: Any = msgspec.defstruct(
            skill.__name__, [], bases=(Attempt,), namespace={"kind": skill.kind}, frozen=True
        )
        book.performs(attempt)(perform)


@rules.performs(Report)
async def report(ref: Referee, side: Side, action: Report) -> None:
    if action.state == LEFT:
        if ref.rule(Rule.RETREAT, "gone", piece=action.piece):
            ref.record(Removed(action.piece, LEFT))
    elif action.state == RECOVERED:
        await set_wounds(ref, action.piece, 1)
        ref.record(ConditionLost(action.piece, State.PRONE))
    else:
        await set_wounds(ref, action.piece, -1 if action.state == DEAD else 0, viral=True)


@rules.performs(Reveal)
async def reveal(ref: Referee, side: Side, action: Reveal) -> None:
    secrets.unmask(ref, action.piece)


@rules.performs(turns.Appoint)
async def appoint(ref: Referee, side: Side, _: turns.Appoint) -> None:
    await turns.appoint_successor(ref, side)


def _with_traits(piece: Piece, traits: Sequence[str]) -> tuple[str, ...]:
    return (*(trait for trait in piece.profile.traits if trait not in _DESCRIBED), *traits)


@rules.performs(Describe)
async def describe(ref: Referee, side: Side, action: Describe) -> None:
    piece = ref.table.pieces[action.model]
    if ref.rule(Rule.PROFILE, True, piece=piece.id, traits=action.traits):
        profile = replace(piece.profile, traits=_with_traits(piece, action.traits))
        ref.record(Transformed(piece.id, piece.kind, piece.side, profile))


def _stat_fact(piece: Piece, name: Stat) -> Fact:
    likely = piece.profile.stats.get(name, USUAL_STATS[name])
    least, most = (-12, 0) if name is Stat.BTS else (int(name is Stat.W), 30)
    likely = -abs(likely) if name is Stat.BTS else likely
    field = Number(name.value, least, most, default=likely)
    return Fact(
        "inf.fact.stat", field, lambda _: Measurement(likely), {"piece": piece.id, "stat": name.value}
    )


@rules.on(Unsure)
async def ask_for_the_profile(ref: Referee, unsure: Unsure) -> None:
    """Each figure is asked for once, when a roll first needs it."""
    piece = ref.table.pieces[unsure.piece]
    profile = piece.profile
    facts = [_stat_fact(piece, name) for name in unsure.stats]
    if not (profile.traits or profile.weapons) and profile.stats.keys() <= {Stat.GROUP, *profile.guessed}:
        field = Choices("traits", _DESCRIBED, default=[])
        facts.append(Fact("inf.fact.traits", field, lambda _: Measurement(()), {"piece": piece.id}))
    answers = await establish(ref, piece.side or speaker(ref.table), facts)
    traits = answers.pop("traits", None)
    profile = replace(
        profile,
        stats=profile.stats | answers,
        traits=profile.traits if traits is None else tuple(traits),
        guessed=tuple(name for name in profile.guessed if name not in answers),
    )
    ref.record(Transformed(piece.id, piece.kind, piece.side, profile))
