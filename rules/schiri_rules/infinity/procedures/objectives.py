"""Objectives on the centre line, and the skills that are used on them."""

from collections.abc import Iterator, Sequence

from schiri_events.outcomes import Entered
from schiri_events.values import Length, Piece, PieceId, Pose, RuleId, Term, Text
from schiri_projections.table import Table
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action

from ..happenings import ObjectivesPlaced, PlacingObjectives
from ..names import Effort
from ..troops.troopers import is_specialist
from ..troops.vocabulary import Stat
from .hits import attribute


class Use(Action, frozen=True):
    """A model declares a skill; the action's kind is the skill."""

    piece: PieceId
    target: PieceId = ""


def even_poses(table: Table, count: int) -> Iterator[Pose]:
    """The places of so many objectives, spread evenly along the centre line."""
    return (Pose(round(table.width * place / (count + 1)), table.depth // 2) for place in range(1, count + 1))


async def set_out(ref: Referee, rule: RuleId, pieces: Sequence[Piece], spacing: int) -> None:
    """Brings objectives into the game, and has them placed on the centre line."""
    ref.record(*(Entered(piece) for piece in pieces))
    await ref.announce(PlacingObjectives(rule, tuple(piece.id for piece in pieces), spacing))
    await ref.announce(ObjectivesPlaced())


def placing_reminder(table: Table, kind: str, spacing: int, phrase: str) -> Text | None:
    """The status line that tells how to place the objectives of a kind, until they stand or play begins."""
    pieces = table.of_kind(kind)
    if table.round or not pieces or pieces[-1].pose:
        return None
    return Text(phrase, {"count": len(pieces), "spacing": Length(spacing)})


def short_skill(_: Piece) -> Effort:
    return Effort.SHORT


def long_skill(_: Piece) -> Effort:
    return Effort.LONG


def specialist_effort(model: Piece) -> Effort:
    """A long skill, but a short one for hackers and engineers."""
    return Effort.SHORT if is_specialist(model) else Effort.LONG


def wip_terms(model: Piece) -> tuple[Term, ...]:
    return (attribute(model, Stat.WIP),)
