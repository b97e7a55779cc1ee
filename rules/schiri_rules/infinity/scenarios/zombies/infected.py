"""The infected: what they are, whom they hunt, and how they multiply."""

from collections.abc import Iterator, Sequence

from schiri_events.outcomes import Disengaged, Engaged
from schiri_rules.kit import (
    INCH,
    Entered,
    Length,
    Piece,
    PieceId,
    Pose,
    Profile,
    Referee,
    Removed,
    Rulebook,
    Situation,
    Table,
    Text,
)

from ...board.contact import apart
from ...board.scene import Scene
from ...happenings import Fell, TurnOver
from ...names import Skill, State
from ...procedures import throws
from ...procedures.exchange import exchange
from ...procedures.harm import suffer_all
from ...procedures.rolling import acquaint
from ...troops.order import Deed
from ...troops.troopers import by_id, is_conscious, is_human, is_marker, stat, troopers
from ...troops.vocabulary import Stat, Trait, Troop, Weapon, attributes
from . import settings as clauses
from .settings import INFECTED, Clause

rules = Rulebook()

ADVANCE = "zombies.advance"
"""The task of their phase; each mode has its own."""
PHASE = "infected"
TURNED = "turned"
_TRAITS = Trait.IMPETUOUS, Trait.NO_WOUND_INCAPACITATION, Trait.I_KOHL, Trait.MARTIAL_ARTS


def the_infected(table: Table) -> list[Piece]:
    return by_id([p for p in table.pieces.values() if p.kind == INFECTED and is_conscious(p)])


def stride(table: Table) -> int:
    return clauses.INFECTED_MOVE.of(table) * INCH


def humans(table: Table) -> list[Piece]:
    return by_id([p for p in troopers(table) if not is_marker(p) and is_human(p)])


def choose_prey(table: Table, hunter: Piece) -> tuple[Piece, str] | None:
    """With the reason for it: prey that it touches, else a fallen human that it touches, else the nearest."""
    scene, people = Scene(table), [human for human in humans(table) if human.pose]
    touched = [human for human in people if scene.touch(hunter, human)]
    if touched:
        awake = [human for human in touched if is_conscious(human)]
        return (awake[0], "in-contact") if awake else (touched[0], "helpless")
    prey = nearest_prey(table, hunter)
    return (prey, "nearest") if prey else None


def nearest_prey(table: Table, hunter: Piece) -> Piece | None:
    prey = (human for human in humans(table) if human.pose and is_conscious(human))
    return min(prey, key=lambda human: apart(hunter, human), default=None)


def bite(hunter: PieceId, victim: PieceId) -> Deed:
    return Deed(hunter, Skill.FIGHT, (victim,), Weapon.VIRAL_MELEE_WEAPON.value)


def raise_up(ref: Referee, name: PieceId, pose: Pose | None) -> PieceId | None:
    """A new piece in the former's place, so that the log goes on calling that one by its own name."""
    table = ref.table
    former = table.pieces[name]
    move, cc, ph, wounds = (setting.of(table) for setting in clauses.INFECTED_STATS)
    arm, bts = stat(former, Stat.ARM), stat(former, Stat.BTS)
    if not ref.rule(Clause.INFECTED, True, piece=name, arm=arm, bts=bts):
        return None
    profile = Profile(
        "Infected",
        troop=Troop.INFANTRY.value,
        stats=attributes((move, 0), cc, 8, ph, 8, arm, bts, wounds),
        base=former.profile.base,
        weapons=(Weapon.VIRAL_MELEE_WEAPON.value,),
        traits=tuple(trait.value for trait in _TRAITS),
        label="zombies.piece.infected",
    )
    risen = f"{INFECTED}{sum(piece.kind == INFECTED for piece in table.pieces.values()) + 1}"
    if not former.removed:
        ref.record(Removed(name, TURNED))
    ref.record(
        Entered(Piece(risen, INFECTED, None, profile, pose=pose, conditions={State.FORMERLY.value: name}))
    )
    return risen


async def maul(ref: Referee, hunters: Sequence[PieceId], victim: PieceId, answer: Deed | None = None) -> None:
    """A close combat that needs no board."""
    table = ref.table
    if answer:
        await acquaint(ref, victim, Stat.PH, *([Stat.CC] if answer.weapon else []))
    strangers = [hunter for hunter in hunters if hunter not in table.pieces[victim].engaged]
    ref.record(*(Engaged(hunter, victim) for hunter in strangers))
    rolls = [throws.fight(table, bite(hunter, victim)) for hunter in hunters]
    if answer:
        rolls.append(throws.fight(table, answer) if answer.weapon else throws.dodge(table, answer))
    ref.record(*(Disengaged(hunter, victim) for hunter in strangers))
    outcomes = await exchange(ref, throws.with_i_kohl(table, rolls))
    await suffer_all(ref, [hit for outcome in outcomes for hit in outcome.hits])


@rules.on(Fell)
async def rise_or_stay_down(ref: Referee, fell: Fell) -> None:
    table = ref.table
    piece = table.pieces[fell.piece]
    if not fell.dead:
        return
    if piece.kind == INFECTED and fell.by:
        ref.score(fell.by, clauses.INFECTED_POINTS.of(table), Clause.SCORE_INFECTED, piece=piece.id)
    elif piece.side and fell.melee and fell.by is None:
        rises = clauses.RISING.of(table) == "any-model" or is_human(piece)
        if ref.rule(Clause.CONTAGION, rises, piece=piece.id):
            await acquaint(ref, piece.id, Stat.ARM, Stat.BTS)
            raise_up(ref, piece.id, fell.pose)


@rules.on(TurnOver)
async def stir(ref: Referee, over: TurnOver) -> None:
    if (over.closes_round or clauses.INFECTED_TIMING.of(ref.table) == "every-turn") and the_infected(
        ref.table
    ):
        ref.later(ADVANCE)


@rules.status
def reminder(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if count := len(the_infected(table)):
        distance, wounds = Length(stride(table)), clauses.INFECTED_W.of(table) + 1
        yield Text("zombies.status.infected", {"count": count, "distance": distance, "wounds": wounds})
        if clauses.INFECTED_ARO.of(table) == "once-a-turn":
            yield Text("zombies.status.once")
