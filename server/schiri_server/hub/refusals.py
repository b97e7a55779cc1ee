"""A rule's refusal as a sentence, for programs that have no catalogue."""

from schiri_events.values import Text
from schiri_events.wording import Language
from schiri_projections.view import View
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import find_scenario


def explain(
    text: Text, language: Language, view: View | None = None, scenario: Scenario | None = None
) -> str:
    """The refusal in words. Names come from the reader's own view, so it tells no secret."""
    if view is None:
        return catalogue(None, language).say(text)
    words = catalogue(scenario or find_scenario(view.scenario), language)

    def name_of(id: str) -> str | None:
        if piece := view.pieces.get(id):
            return words.phrases.get(piece.profile.label, piece.profile.name)
        if terrain := view.terrain.get(id):
            return terrain.name or words.phrases.get(terrain.label or f"word.{terrain.kind}")
        return " & ".join(player.name for player in view.players if player.side == id) or None

    return words.say(text, name_of)
