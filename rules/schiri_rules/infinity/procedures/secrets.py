"""What a side keeps to itself: who its markers are, and who leads it."""

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, ConditionLost, Entered, Noted, Transformed
from schiri_events.values import Answer, Army, Piece, PieceId, Profile, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.referee import Referee
from schiri_rules.teaching.lasting import mustered

from ..names import MARKER, MODEL, Rule, State
from ..troops.teachable import TEACHABLE
from ..troops.troopers import conscious, is_conscious, is_marker
from ..troops.vocabulary import BASES, SMALL_BASE, Stat, Trait

GROUP_SIZE = 10
NAME_LIEUTENANT = "inf.name-lieutenant"
_SHOWN_BY_A_MARKER = (Trait.IRREGULAR, Trait.IMPETUOUS)


def roster(army: Army) -> list[Profile]:
    """A profile for each model. Markers come last, so that the others' ids leave no telling gap."""
    models = [
        replace(unit, models=1, points=(unit.points + copy) // unit.models) if unit.models > 1 else unit
        for unit in mustered(army, TEACHABLE).units
        for copy in range(unit.models)
    ]
    return sorted(models, key=lambda model: Trait.CAMOUFLAGE in model.traits)


def _fielded(profile: Profile, place: int) -> Profile:
    group = profile.stats.get(Stat.GROUP, place // GROUP_SIZE + 1)
    return replace(
        profile,
        stats=profile.stats | {Stat.GROUP.value: group},
        base=profile.base if profile.base.round else BASES.get(profile.troop, SMALL_BASE),
        traits=tuple(trait for trait in profile.traits if trait != Trait.LIEUTENANT),
    )


def _disguise(profile: Profile) -> Profile:
    """A marker shows the size of its base, its combat group and its kind of order."""
    return Profile(
        "Marker",
        stats={Stat.GROUP.value: profile.stats[Stat.GROUP]},
        base=profile.base,
        traits=tuple(trait.value for trait in _SHOWN_BY_A_MARKER if trait in profile.traits),
        label="inf.marker",
    )


def field_force(ref: Referee, side: Side) -> None:
    for place, listed in enumerate(roster(ref.table.armies[side])):
        name, profile = f"{side}{place + 1}", _fielded(listed, place)
        if Trait.CAMOUFLAGE not in profile.traits:
            ref.record(Entered(Piece(name, MODEL, side, profile)))
            continue
        ref.record(Entered(Piece(name, MARKER, side, _disguise(profile))))
        with ref.sealed(side, name):
            ref.record(Transformed(name, MARKER, side, profile))


def unmask(ref: Referee, name: PieceId) -> None:
    """Puts the model in its marker's place, if it is one."""
    piece = ref.table.pieces[name]
    if is_marker(piece):
        ref.reveal(name)
        ref.record(Transformed(name, MODEL, piece.side, piece.profile))
        ref.rule(Rule.CAMOUFLAGE, "revealed", piece=name)


def _topic(side: Side) -> str:
    return f"lieutenant-of-{side}"


def lieutenant(table: Table, side: Side) -> Piece | None:
    """The side's lieutenant as last named, whatever has become of that model."""
    name = table.notes.get(_topic(side))
    return table.pieces[name] if isinstance(name, str) else None


def is_led(table: Table, side: Side) -> bool:
    leader = lieutenant(table, side)
    return leader is not None and is_conscious(leader)


def lieutenant_question(table: Table, side: Side) -> Question:
    listed = enumerate(roster(table.armies[side]), 1)
    proposed = [f"{side}{place}" for place, profile in listed if Trait.LIEUTENANT in profile.traits]
    able = sorted((piece.id for piece in conscious(table, side)), key=lambda name: name not in proposed)
    offer = Offer(
        NAME_LIEUTENANT,
        [{"lieutenant": able[0]}],
        fields=(Choice("lieutenant", tuple(able)),),
        rule=Rule.LIEUTENANT,
        hints=(Text("inf.hint.lieutenant"),),
        sealed=True,
    )
    return Question(side, offer)


def appoint(ref: Referee, side: Side, answer: Answer) -> None:
    with ref.sealed(side, _topic(side)):
        ref.record(Noted(_topic(side), answer["lieutenant"]))
        ref.record(ConditionGained(answer["lieutenant"], State.LIEUTENANT))


def disclose_lieutenant(ref: Referee, side: Side) -> None:
    ref.reveal(_topic(side))


def dismiss_lieutenant(ref: Referee, side: Side) -> None:
    if former := lieutenant(ref.table, side):
        disclose_lieutenant(ref, side)
        ref.record(ConditionLost(former.id, State.LIEUTENANT), Noted(_topic(side)))
