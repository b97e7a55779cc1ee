"""The bunkers: traps, doors, and those inside."""

from collections.abc import Iterator

from schiri_rules.kit import (
    Action,
    Base,
    ConditionGained,
    ConditionLost,
    Length,
    Piece,
    PieceId,
    Profile,
    Referee,
    Removed,
    Rulebook,
    RuleId,
    Side,
    Situation,
    Table,
    Text,
)

from ...board.terrain import FIXTURE
from ...happenings import Errand, Errands, Performed, Survivors, TableSet, TurnStarting
from ...procedures.harm import suffer
from ...procedures.hits import Hit
from ...procedures.objectives import Use, long, set_out, specialist_effort, will
from ...procedures.rolling import attempt
from ...procedures.secrets import lieutenant, unmask
from ...troops.vocabulary import Trait
from ...troops.weapons import Ammo
from . import settings as clauses
from .settings import BUNKER, Clause

rules = Rulebook()

TRAPPED, SHUT, OPEN = "trapped", "shut", "open"
"""A bunker has one of these conditions."""
SHELTERED = "sheltered"
"""Why a model was removed; as a condition, it holds the bunker."""


class Disarm(Use, frozen=True):
    kind = "bunkers.do.disarm"


class Open(Use, frozen=True):
    kind = "bunkers.do.open"


class Close(Action, frozen=True):
    kind = "bunkers.do.close"
    piece: PieceId


def sheltered(table: Table, side: Side | None = None, bunker: PieceId | None = None) -> list[Piece]:
    inside = [piece for piece in table.pieces.values() if piece.removed == SHELTERED]
    return inside and [
        p for p in inside if side in (None, p.side) and bunker in (None, p.conditions.get(SHELTERED))
    ]


def points_saved(table: Table, side: Side) -> int:
    return sum(piece.profile.points for piece in sheltered(table, side))


def bans(
    table: Table, models: list[Piece], bunker: Piece, otherwise: RuleId | None = None
) -> dict[PieceId, RuleId | None]:
    """What keeps each of a side's models from having anything to do with a bunker."""
    shared, rash = clauses.SHARING.of(table) == "shared", Trait.IMPETUOUS
    if not shared and any(p.side != models[0].side for p in sheltered(table, bunker=bunker.id)):
        otherwise = Clause.INSIDE
    return {model.id: Clause.NO_IMPETUOUS if rash in model.profile.traits else otherwise for model in models}


def ban(table: Table, model: Piece, bunker: Piece) -> RuleId | None:
    return bans(table, [model], bunker)[model.id]


def _change(ref: Referee, bunker: PieceId, before: str, after: str) -> None:
    ref.record(ConditionLost(bunker, before), ConditionGained(bunker, after))


def enter(ref: Referee, model: PieceId, bunker: PieceId) -> None:
    unmask(ref, model)
    if ref.rule(
        Clause.INSIDE, True, piece=model, target=bunker, points=ref.table.pieces[model].profile.points
    ):
        ref.record(ConditionGained(model, SHELTERED, bunker), Removed(model, SHELTERED))


def closable(table: Table, side: Side) -> list[Piece]:
    return [b for b in table.of_kind(BUNKER) if OPEN in b.conditions and sheltered(table, side, b.id)]


def close(ref: Referee, side: Side, bunker: PieceId) -> None:
    if ref.rule(Clause.CLOSE, True, side=side, target=bunker):
        _change(ref, bunker, OPEN, SHUT)


@rules.on(TableSet)
async def set_out_bunkers(ref: Referee, _: TableSet) -> None:
    numbers = range(1, clauses.BUNKERS.of(ref.table) + 1)
    size = clauses.SIZE.of(ref.table)
    profile = Profile("Bunker", base=Base(size, size), traits=(FIXTURE,), label="bunkers.piece.bunker")
    pieces = [Piece(f"{BUNKER}{n}", BUNKER, None, profile, conditions={TRAPPED: True}) for n in numbers]
    await set_out(ref, Clause.SETUP, pieces, clauses.SPACING.of(ref.table))


@rules.amends(Errands)
def bunker_skills(table: Table, errands: Errands) -> None:
    for bunker in table.of_kind(BUNKER):
        if OPEN in bunker.conditions or not errands.reaches(bunker, 0):
            continue
        if TRAPPED in bunker.conditions:
            barred = bans(table, errands.models, bunker)
            errand = Errand(Disarm.kind, bunker.id, Clause.TRAP, barred, specialist_effort, will)
        else:
            early = Clause.OPEN if table.round < clauses.FIRST_ROUND.of(table) else None
            errand = Errand(
                Open.kind, bunker.id, Clause.OPEN, bans(table, errands.models, bunker, early), long
            )
        errands.found.append(errand)


@rules.on(Performed)
async def work_on_bunker(ref: Referee, performed: Performed) -> None:
    deed, table = performed.deed, ref.table
    bunker = table.pieces[deed.target]
    if deed.skill == Disarm.kind and TRAPPED in bunker.conditions:
        disarmed = await attempt(
            ref, Clause.TRAP, deed.piece, will(table.pieces[deed.piece]), target=bunker.id
        )
        _change(ref, bunker.id, TRAPPED, SHUT)
        if not disarmed:
            await suffer(ref, Hit(deed.piece, Ammo.SHOCK, clauses.TRAP_DAMAGE.of(table), rule=Clause.TRAP))
    opens = deed.skill == Open.kind and SHUT in bunker.conditions
    if opens and ref.rule(Clause.OPEN, True, piece=deed.piece, target=bunker.id):
        _change(ref, bunker.id, SHUT, OPEN)


@rules.on(TurnStarting)
async def miss_the_lieutenant(ref: Referee, starting: TurnStarting) -> None:
    """Ruled only now that it takes effect: any sooner, it would tell who the lieutenant is."""
    if (leader := lieutenant(ref.table, starting.side)) and leader.removed == SHELTERED:
        ref.rule(Clause.LIEUTENANT, True, side=starting.side)


@rules.amends(Survivors)
def count_the_sheltered(table: Table, survivors: Survivors) -> None:
    survivors.any = survivors.any or bool(sheltered(table, survivors.side))
    if clauses.MORALE.of(table) == "less-sheltered":
        survivors.points -= points_saved(table, survivors.side)


@rules.status
def doors(situation: Situation) -> Iterator[Text]:
    table = situation.table
    bunkers = table.of_kind(BUNKER)
    if bunkers and not table.round and bunkers[-1].pose is None:
        spacing = Length(clauses.SPACING.of(table))
        yield Text("bunkers.status.setup", {"count": len(bunkers), "spacing": spacing})
        return
    for state in TRAPPED, SHUT, OPEN:
        if names := tuple(bunker.id for bunker in bunkers if state in bunker.conditions):
            yield Text(f"bunkers.status.{state}", {"members": names})
