"""What scenarios share: objectives on the centre line, and skills that are used on them."""

from collections.abc import Iterator, Sequence

from schiri_events.outcomes import Entered
from schiri_events.values import Piece, PieceId, Pose, RuleId, Term
from schiri_projections.table import Table
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action

from ..happenings import Placed, Placing
from ..names import Effort
from ..troops.troopers import is_specialist
from ..troops.vocabulary import Stat
from .hits import attribute


class Use(Action, frozen=True):
    """A model declares a skill; the action's kind is the skill."""

    piece: PieceId
    target: PieceId = ""


def even_poses(table: Table, count: int) -> Iterator[Pose]:
    return (Pose(round(table.width * place / (count + 1)), table.depth // 2) for place in range(1, count + 1))


async def set_out(ref: Referee, rule: RuleId, pieces: Sequence[Piece], spacing: int) -> None:
    ref.record(*(Entered(piece) for piece in pieces))
    await ref.announce(Placing(rule, tuple(piece.id for piece in pieces), spacing))
    await ref.announce(Placed())


def short(_: Piece) -> Effort:
    return Effort.SHORT


def long(_: Piece) -> Effort:
    return Effort.LONG


def specialist_effort(model: Piece) -> Effort:
    """A long skill, but a short one for hackers and engineers."""
    return Effort.SHORT if is_specialist(model) else Effort.LONG


def will(model: Piece) -> tuple[Term, ...]:
    return (attribute(model, Stat.WIP),)
