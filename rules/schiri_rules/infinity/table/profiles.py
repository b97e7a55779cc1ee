"""What the players tell of models whose list gave only names and points."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from schiri_events.outcomes import Transformed
from schiri_events.values import Piece, PieceId, Side
from schiri_rules.kernel.forms import Choice, Choices, Number
from schiri_rules.kernel.offers import Fact, Measurement, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..happenings import Unsure
from ..names import Rule
from ..procedures.rolling import ask_facts, speaker
from ..troops.troopers import is_marker, troopers
from ..troops.vocabulary import USUAL_STATS, Stat, Trait
from .reports import is_playing

rules = Rulebook()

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


class Describe(Action, frozen=True):
    kind = "inf.describe"
    model: PieceId
    traits: tuple[str, ...] = ()


@rules.asides
def descriptions(situation: Situation, side: Side) -> Iterator[Offer]:
    models = tuple(piece.id for piece in troopers(situation.table, side) if not is_marker(piece))
    if models and is_playing(situation.table):
        fields = Choice("model", models), Choices("traits", _DESCRIBED)
        yield Offer(Describe.kind, [], fields=fields, rule=Rule.PROFILE, aside=True)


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
    answers = await ask_facts(ref, piece.side or speaker(ref.table), facts)
    traits = answers.pop("traits", None)
    profile = replace(
        profile,
        stats=profile.stats | answers,
        traits=profile.traits if traits is None else tuple(traits),
        guessed=tuple(name for name in profile.guessed if name not in answers),
    )
    ref.record(Transformed(piece.id, piece.kind, piece.side, profile))
