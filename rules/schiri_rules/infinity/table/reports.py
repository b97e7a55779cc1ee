"""Reports of what has become of a model, and how a scenario adds reports of its own."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from schiri_events.outcomes import ConditionLost
from schiri_events.values import Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Lister, Rulebook, Situation

from ..names import DEAD, LEFT, Phase, Rule, State
from ..procedures import secrets, turns
from ..procedures.harm import set_wounds, take_out
from ..troops.troopers import is_conscious, is_marker, troopers

rules = Rulebook()

RECOVERED = "recovered"


class Report(Action, frozen=True):
    kind = "inf.report"
    piece: PieceId
    state: str


class Reveal(Action, frozen=True):
    kind = "inf.reveal"
    piece: PieceId


def piece_labels(pieces: tuple[PieceId, ...]) -> tuple[Text, ...]:
    return tuple(Text("inf.piece", {"piece": piece}) for piece in pieces)


def is_playing(table: Table) -> bool:
    return table.phase == Phase.ORDERS


def both_sides_report(book: Rulebook) -> Callable[[Lister], Lister]:
    """Registers a lister of reports. They are part of the active side's play, and asides for the other."""

    def register(lister: Lister) -> Lister:
        @book.asides
        def while_waiting(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
            if is_playing(situation.table) and side != situation.table.active:
                for entry in lister(situation, side):
                    yield replace(entry, aside=True) if isinstance(entry, Offer) else entry

        return book.offers_in(Phase.ORDERS)(lister)

    return register


def _next_states(table: Table, model: Piece) -> list[str]:
    if not is_conscious(model):
        return [DEAD, RECOVERED]
    retreats = model.side == table.active and turns.RETREATING in table.notes
    return [State.UNCONSCIOUS.value, DEAD, *([LEFT] if retreats else [])]


@both_sides_report(rules)
def reports(situation: Situation, side: Side) -> Iterator[Offer]:
    """The active side may report on every model, and the other side on its own."""
    table = situation.table
    for piece in troopers(table, None if side == table.active else side):
        if not is_marker(piece):
            states = _next_states(table, piece)
            labels = tuple(Text(f"word.{state}") for state in states)
            yield Offer(Report.kind, [{"state": state} for state in states], piece.id, labels=labels)
        elif piece.side == side:
            yield Offer(Reveal.kind, [{}], piece.id, rule=Rule.CAMOUFLAGE, private=True)


@rules.performs(Report)
async def report(ref: Referee, side: Side, action: Report) -> None:
    if action.state == LEFT:
        if ref.rule(Rule.RETREAT, "gone", piece=action.piece):
            await take_out(ref, action.piece, LEFT)
    elif action.state == RECOVERED:
        await set_wounds(ref, action.piece, 1)
        ref.record(ConditionLost(action.piece, State.PRONE))
    else:
        await set_wounds(ref, action.piece, -1 if action.state == DEAD else 0, viral=True)


@rules.performs(Reveal)
async def reveal(ref: Referee, side: Side, action: Reveal) -> None:
    secrets.unmask(ref, action.piece)
