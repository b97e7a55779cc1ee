"""What a drag or a half-filled form would come to. A preview's answer is one that the game would take."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from schiri_events.values import Answer, Side

from ..offers import Draft, Offer, Preview, Refusal
from ..rulebook import Situation
from . import gate, lobby
from .runner import Runner


def check_draft(draft: Draft) -> None:
    gate.check_plain([draft.answer, draft.facing, draft.stand])
    if draft.target and max(map(abs, draft.target)) > gate.FARTHEST:
        raise gate.malformed("spot", field="target")


def preview_of(runner: Runner, side: Side, offer: Offer, draft: Draft) -> Preview:
    try:
        if offer.kind == lobby.LAYOUT:
            return lobby.preview_layout(runner, draft)
        question = runner.question_for(side)
        if question and question.preview:
            return _if_legal(question.preview(draft), partial(runner.check, question))
        situation = runner.situation(side)
        preview = situation.rules.previewers[offer.kind](situation, side, offer.subject, draft)
        return _if_legal(preview, partial(_check_action, situation, offer))
    except Refusal as refusal:
        return Preview(hints=(refusal.text,), rule=refusal.rule)


def _check_action(situation: Situation, offer: Offer, answer: Answer) -> None:
    situation.require(situation.rules.action(offer.kind, offer.subject, gate.admit_report(offer, answer)))


def _if_legal(preview: Preview, check: Callable[[Answer], object]) -> Preview:
    """A previewer may pass on parts of the draft unseen, and knows nothing of a scenario's bans."""
    try:
        if preview.answer is not None:
            check(gate.as_json(preview.answer))
    except Refusal as refusal:
        return replace(preview, answer=None, hints=(refusal.text,), odds=(), rule=refusal.rule)
    return preview
