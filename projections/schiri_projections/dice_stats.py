"""Every die that was thrown, undone ones too, counted once."""

from msgspec import Struct

from schiri_events.reasons import Rolled
from schiri_events.values import Side

from .history import History


class DiceTally(Struct):
    """`counts[0]` is the number of ones. Each face is expected `sum(counts) / sides` times."""

    side: Side | None
    sides: int
    by_hand: bool
    counts: list[int]


def dice_stats(history: History) -> list[DiceTally]:
    tallies: dict[tuple[str, int, bool], DiceTally] = {}
    for roll in history.events:
        if isinstance(roll, Rolled) and (fresh := roll.faces[roll.kept :]):
            key = roll.side or "", roll.sides, roll.link is None
            tally = tallies.setdefault(key, DiceTally(roll.side, roll.sides, key[2], [0] * roll.sides))
            for face in fresh:
                tally.counts[face - 1] += 1
    return [tallies[key] for key in sorted(tallies)]
