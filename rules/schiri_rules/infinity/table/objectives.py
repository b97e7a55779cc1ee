"""Objectives at the table: where they go, and reports of the skills that are used on them."""

from collections.abc import Iterator
from typing import Any

import msgspec

from schiri_events.values import Figure, Length, Piece, PieceId, Side, Text
from schiri_rules.kernel.offers import Barred, Offer, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from .. import settings
from ..happenings import ObjectiveSkill, ObjectiveSkills, Performed, PlacingObjectives
from ..procedures.objectives import Use, even_poses
from ..procedures.rolling import with_known_stats
from ..troops.order import Deed
from ..troops.troopers import conscious, is_marker
from ..troops.vocabulary import SMALL_BASE, Stat
from .doubts import cannot_act
from .reports import piece_labels

rules = Rulebook()


class ReportedUse(Action, frozen=True):
    """`model` uses a scenario's skill on `piece`."""

    piece: PieceId
    model: PieceId


@rules.on(PlacingObjectives)
async def sketch_objectives(ref: Referee, placing: PlacingObjectives) -> None:
    even = settings.PLACEMENT.of(ref.table) == "even"
    poses = even_poses(ref.table, len(placing.pieces)) if even else ()
    figures = tuple(Figure("ring", (pose.point,), SMALL_BASE.width) for pose in poses)
    ref.rule(placing.rule, True, figures=figures, pieces=placing.pieces, spacing=Length(placing.spacing))


def _skills(situation: Situation, models: list[Piece]) -> list[ObjectiveSkill]:
    return situation.consult(ObjectiveSkills(models, lambda piece, reach: True)).found if models else []


def skill_reports(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    """An offer for each skill and objective. Markers are left out: what one can do would tell what it is."""
    for use in _skills(situation, [p for p in conscious(situation.table, side) if not is_marker(p)]):
        if models := tuple(model for model, ban in use.bans.items() if not ban):
            answers, hints = [{"model": model} for model in models], (Text(f"{use.skill}.hint"),)
            yield Offer(
                use.skill, answers, use.target, labels=piece_labels(models), rule=use.rule, hints=hints
            )
        else:
            yield Barred(use.skill, next(iter(use.bans.values())) or use.rule, use.target)


async def _perform(ref: Referee, side: Side, action: ReportedUse) -> None:
    def skill() -> ObjectiveSkill:
        found = _skills(ref, [ref.table.pieces[action.model]])
        return next(use for use in found if (use.skill, use.target) == (action.kind, action.piece))

    if skill().terms(ref.table.pieces[action.model]):
        await with_known_stats(ref, action.model, Stat.WIP)
    # What the player has just said about the model may rule it out.
    if (ban := skill().bans[action.model]) is None or ref.rule(ban, False, piece=action.model):
        await ref.announce(Performed(Deed(action.model, action.kind, (action.piece,))))


def _doubt(situation: Situation, side: Side, report: ReportedUse) -> Iterator[Refusal]:
    return cannot_act(situation.table, report.model)


def reportable(book: Rulebook, *skills: type[Use]) -> None:
    """Lets the use of a scenario's skills be reported."""
    for skill in skills:
        action: Any = msgspec.defstruct(
            skill.__name__, [], bases=(ReportedUse,), namespace={"kind": skill.kind}, frozen=True
        )
        book.performs(action)(_perform)
        book.doubts(action)(_doubt)
