"""Names for the ids in a game, and its rulings as sentences."""

from collections.abc import Callable

from schiri_events.reasons import Ruled
from schiri_events.values import Side
from schiri_projections.history import History

from .catalogue import Catalogue

Namer = Callable[[str], str | None]


def namer(history: History, side: Side | None, catalogue: Catalogue) -> Namer:
    """By what `side` may know."""
    table, phrases = history.table_for(side), catalogue.phrases

    def name_of(key: str) -> str | None:
        if piece := table.pieces.get(key):
            return phrases.get(piece.profile.label) or piece.profile.name
        if terrain := table.terrain.get(key):
            return phrases.get(terrain.label) or terrain.name or phrases.get(f"word.{terrain.kind}")
        return " & ".join(p.name for p in history.ledger.players if p.side == key and p.name) or None

    return name_of


def sentence(ruling: Ruled, catalogue: Catalogue, name_of: Namer) -> str:
    text = catalogue.rules.get(ruling.rule)
    verdict = catalogue.show(ruling.verdict, name_of)
    if text is None:
        return f"{ruling.rule}: {verdict}"
    plain = text.yes if ruling.verdict is True else text.no if ruling.verdict is False else ""
    args = {"verdict": ruling.verdict} | ruling.inputs
    for template in plain, text.says:
        if template and catalogue.can_fill(template, args):
            return catalogue.fill(template, args, name_of)
    return f"{text.title}: {verdict}"
