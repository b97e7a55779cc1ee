"""The scientists: winning them over, the virus, and their rescue."""

from collections.abc import Iterator

from schiri_rules.kit import (
    ConditionGained,
    ConditionLost,
    Length,
    Piece,
    PieceId,
    Profile,
    Referee,
    Rulebook,
    RuleId,
    Situation,
    Table,
    Term,
    Text,
)

from ...happenings import Errand, Errands, Fell, Harming, Performed, TableSet
from ...names import Inputs, State
from ...procedures.objectives import Use, set_out, short, will
from ...procedures.rolling import attempt
from ...troops.troopers import has, is_human
from ...troops.vocabulary import SMALL_BASE, Stat, Trait, Troop, attributes
from . import settings as clauses
from .infected import maul, raise_up
from .settings import SCIENTIST, Clause

rules = Rulebook()

RESISTANCE = "resistance"
"""A scientist's WIP as it stands now."""
PARDONED, RESCUED = "pardoned", "rescued"
"""`RESCUED` holds the side that did it."""


_FOLLOWS = State.FOLLOWS.value


class Persuade(Use, frozen=True):
    kind = "zombies.do.persuade"


def escort_of(table: Table, scientist: Piece) -> Piece | None:
    name = scientist.conditions.get(_FOLLOWS)
    escort = table.pieces.get(str(name)) if name else None
    return escort if escort and escort.side and not escort.removed else None


def ward_of(table: Table, model: PieceId) -> Piece | None:
    return next((s for s in table.of_kind(SCIENTIST) if s.conditions.get(State.FOLLOWS) == model), None)


def is_free(table: Table, scientist: Piece) -> bool:
    return (
        scientist.kind == SCIENTIST
        and RESCUED not in scientist.conditions
        and not escort_of(table, scientist)
    )


def may_persuade(model: Piece) -> bool:
    return is_human(model) and not has(model, Trait.IMPETUOUS)


@rules.on(TableSet)
async def set_out_scientists(ref: Referee, _: TableSet) -> None:
    ph, wip, arm, bts, wounds = (setting.of(ref.table) for setting in clauses.SCIENTIST_STATS)
    profile = Profile(
        "Scientist",
        troop=Troop.INFANTRY.value,
        stats=attributes((4, 4), 8, 8, ph, wip, arm, -bts, wounds),
        base=SMALL_BASE,
        traits=(Trait.IRREGULAR.value,),
        label="zombies.piece.scientist",
    )
    numbers = range(1, clauses.SCIENTISTS.of(ref.table) + 1)
    pieces = [
        Piece(f"{SCIENTIST}{n}", SCIENTIST, None, profile, conditions={RESISTANCE: wip}) for n in numbers
    ]
    await set_out(ref, Clause.SETUP, pieces, clauses.SPACING.of(ref.table))


@rules.amends(Errands)
def persuasion(table: Table, errands: Errands) -> None:
    scientists = table.of_kind(SCIENTIST)
    if reached := [s.id for s in scientists if is_free(table, s) and errands.reaches(s, 0)]:
        escorts = [s.conditions.get(_FOLLOWS) for s in scientists]
        bans: dict[PieceId, RuleId | None] = {
            model.id: (Clause.ESCORT if model.id in escorts else None)
            if may_persuade(model)
            else Clause.WHO_PERSUADES
            for model in errands.models
        }
        errands.found += [Errand(Persuade.kind, name, Clause.PERSUADE, bans, short, will) for name in reached]


@rules.on(Performed)
async def persuade(ref: Referee, performed: Performed) -> None:
    deed, table = performed.deed, ref.table
    if deed.skill == Persuade.kind and is_free(table, table.pieces[deed.target]):
        terms = will(table.pieces[deed.piece])
        if await attempt(ref, Clause.PERSUADE, deed.piece, terms, target=deed.target):
            ref.record(ConditionGained(deed.target, State.FOLLOWS, deed.piece))


def _pardoned(ref: Referee, scientist: Piece, escort: Piece) -> bool:
    if not has(escort, Trait.DOCTOR):
        return False
    holder = scientist if clauses.PARDON.of(ref.table) == "per-scientist" else escort
    unspent = PARDONED not in ref.table.pieces[holder.id].conditions
    if pardoned := ref.rule(Clause.DOCTOR, unspent, piece=escort.id, target=scientist.id):
        ref.record(ConditionGained(holder.id, PARDONED))
    return pardoned


async def _resists(ref: Referee, name: PieceId, escort: Piece) -> bool:
    scientist = ref.table.pieces[name]
    wip = int(scientist.conditions[RESISTANCE])
    passed = await attempt(ref, Clause.VIRUS, name, (Term(Clause.VIRUS, wip, Stat.WIP.value),))
    ref.record(ConditionGained(name, RESISTANCE, wip - clauses.WIP_LOSS.of(ref.table)))
    return passed or _pardoned(ref, scientist, escort)


async def after_moving(ref: Referee, name: PieceId, moves: int, arrived: bool) -> None:
    """The pair made so many moves in one order, and the scientist may now be in the escort's zone."""
    table = ref.table
    if (escort := escort_of(table, table.pieces[name])) is None:
        return
    tests = 1 if clauses.VIRUS_TESTS.of(table) == "per-order" else moves
    for _ in range(tests - (arrived and not clauses.LAST_TEST.of(table))):
        if not await _resists(ref, name, escort):
            risen = raise_up(ref, name, table.pieces[name].pose)
            if risen and ref.rule(Clause.FREE_ATTACK, True, piece=risen, target=escort.id):
                await maul(ref, [risen], escort.id)
            return
    if arrived and escort.side:
        ref.score(escort.side, clauses.RESCUE_POINTS.of(table), Clause.SCORE_RESCUE, piece=name)
        ref.record(ConditionLost(name, State.FOLLOWS), ConditionGained(name, RESCUED, escort.side))
        ref.record(ConditionLost(name, RESISTANCE))


@rules.on(Fell)
async def lose_escort_or_life(ref: Referee, fell: Fell) -> None:
    table = ref.table
    piece = table.pieces[fell.piece]
    if (ward := ward_of(table, piece.id)) and (
        fell.dead or clauses.ESCORT_ENDS.of(table) == "unconsciousness"
    ):
        if ref.rule(Clause.ESCORT, "free", piece=ward.id, escort=piece.id) == "free":
            ref.record(ConditionLost(ward.id, State.FOLLOWS))
    elif (
        piece.kind == SCIENTIST
        and fell.dead
        and fell.by
        and piece.conditions.get(RESCUED, fell.by) != fell.by
    ):
        ref.score(fell.by, clauses.SCIENTIST_POINTS.of(table), Clause.SCORE_SCIENTIST, piece=piece.id)


@rules.forbids(Harming, rule=Clause.PROTECTED)
def only_the_opponents_rescued(table: Table, harming: Harming) -> bool:
    if harming.target.kind != SCIENTIST:
        return False
    return harming.side is None or harming.target.conditions.get(RESCUED, harming.side) == harming.side


@rules.status
def whereabouts(situation: Situation) -> Iterator[Text]:
    table = situation.table
    scientists = table.of_kind(SCIENTIST)
    if not table.round and scientists and scientists[-1].pose is None:
        spacing = Length(clauses.SPACING.of(table))
        yield Text("zombies.status.setup", {"count": len(scientists), "spacing": spacing})
        return
    safe = [scientist for scientist in scientists if RESCUED in scientist.conditions]
    free = len(scientists) - len(safe)
    for scientist in scientists:
        if escort := escort_of(table, scientist):
            free -= RESCUED not in scientist.conditions
            args: Inputs = {
                "piece": scientist.id,
                "escort": escort.id,
                "wip": scientist.conditions[RESISTANCE],
            }
            yield Text("zombies.status.escorted", args)
    if free:
        yield Text("zombies.status.free", {"count": free})
    for side in table.sides if safe else ():
        if rescued := tuple(each.id for each in safe if each.conditions[RESCUED] == side):
            points = clauses.SCIENTIST_POINTS.of(table)
            yield Text("zombies.status.rescued", {"side": side, "members": rescued, "points": points})
