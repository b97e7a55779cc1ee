"""Whether an army can be played, and the pieces that it becomes."""

from collections.abc import Iterator

from msgspec.structs import replace

from schiri_events.values import Army, Mode, Piece, Side
from schiri_rules.kernel.offers import Refusal

from ..names import CHARACTER, UNIT, Rule
from .vocabulary import CHARACTERS, Stat, Troop, base_of

MOST_PIECES, MOST_STANDS, HIGHEST_STAT = 120, 6, 200
MOST_DICE = 20
_TROOPS = frozenset(Troop)


def check_army(army: Army, mode: Mode) -> None:
    """Refuses an army that cannot be played in that mode. At the table, names and points are enough."""
    if not any(entry.troop not in CHARACTERS for entry in army.units):
        raise Refusal(Rule.PROFILE, "wm.army-without-units")
    if mode == "table":
        return
    if len(army.units) > MOST_PIECES:
        raise Refusal(Rule.PROFILE, "wm.army-too-large", most=MOST_PIECES)
    for entry in army.units:
        needed = Stat.COMMAND if entry.troop in CHARACTERS else Stat.HITS
        if entry.troop not in _TROOPS or entry.stats.get(needed, 0) < 1:
            raise Refusal(Rule.PROFILE, "wm.army-lacks-stats", unit=entry.name)
        for name, value in entry.stats.items():
            if not 0 <= value <= (HIGHEST_STAT if name in (Stat.RANGE, Stat.PACE) else MOST_DICE):
                raise Refusal(Rule.PROFILE, "wm.army-odd-stat", unit=entry.name, value=value)
        if not 1 <= entry.models <= MOST_STANDS:
            raise Refusal(Rule.STAND, "wm.army-odd-stands", unit=entry.name, most=MOST_STANDS)
    if sum(entry.troop == Troop.GENERAL for entry in army.units) != 1:
        raise Refusal(Rule.PROFILE, "wm.army-needs-general")


def pieces_of_army(side: Side, army: Army) -> Iterator[Piece]:
    for number, entry in enumerate(army.units, 1):
        kind, models = (CHARACTER, 1) if entry.troop in CHARACTERS else (UNIT, max(1, entry.models))
        base = base_of(entry.troop)
        profile = (
            entry
            if entry.base == base and entry.models == models
            else replace(entry, base=base, models=models)
        )
        yield Piece(f"{side}{number}", kind, side, profile, models)
