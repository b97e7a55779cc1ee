"""Where a game's rounds, turns, phases, actions and turning points begin, for stepping through it."""

from msgspec import Struct

from schiri_events import outcomes as out
from schiri_events.proceedings import Rewound, Sealed
from schiri_events.reasons import Acted, Began
from schiri_events.values import Frozen, Side

from .history import History


class Turn(Frozen, frozen=True):
    seq: int
    round: int
    side: Side | None


class TurnIndex(Struct):
    """Of the lines that stand. It rests on public lines alone."""

    turns: list[Turn] = []
    rounds: list[int] = []
    phases: list[int] = []
    actions: list[int] = []
    turning_points: list[int] = []


_TURNING_POINTS = (out.Scored, out.Removed, out.Withdrew, out.Ended, Rewound)


def turn_index(history: History) -> TurnIndex:
    index, pieces = TurnIndex(), history.table_for(None).pieces
    for seq in history.standing(history.ledger.started or history.seq + 1):
        event = history.events[seq - 1]
        if isinstance(event, out.TurnBegan):
            if not index.turns or index.turns[-1].round != event.round:
                index.rounds.append(seq)
            index.turns.append(Turn(seq, event.round, event.side))
        elif isinstance(event, out.PhaseBegan):
            index.phases.append(seq)
        elif isinstance(event, Acted | Began) or (isinstance(event, Sealed) and event.id):
            index.actions.append(seq)
        elif isinstance(event, _TURNING_POINTS) or (
            isinstance(event, out.PickedUp | out.Dropped) and pieces[event.piece].side is None
        ):
            index.turning_points.append(seq)
    return index
