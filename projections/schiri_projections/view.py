"""What a seat or a spectator is shown, and how one view differs from the next."""

from collections.abc import Mapping
from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from schiri_events.outcomes import Forecast, Scored
from schiri_events.proceedings import ArmyAnnounced
from schiri_events.values import (
    Army,
    DiceMode,
    Mode,
    Piece,
    PieceId,
    Scalar,
    Seat,
    Side,
    Terrain,
    Value,
    Zone,
)

from .history import History
from .ledger import Motion, Player
from .table import LOBBY, Result


class View(Struct, frozen=True, gc=False):
    game: str
    origin: str | None
    origin_seq: int
    scenario: str
    base_game: str
    mode: Mode
    dice: DiceMode
    settings: dict[str, Scalar]
    precedents: dict[str, int]
    players: tuple[Player, ...]
    umpire: bool
    announced: dict[Side, ArmyAnnounced]
    armies: dict[Side, Army]
    """After the lobby only those with rules of their own, and without units: the pieces have the profiles."""
    claims: dict[PieceId, Seat]
    width: int
    depth: int
    terrain: dict[PieceId, Terrain]
    zones: dict[str, Zone]
    pieces: dict[PieceId, Piece]
    counters: dict[str, int]
    notes: dict[str, Value]
    order: tuple[Side, ...]
    out: tuple[Side, ...]
    round: int
    turn: int
    active: Side | None
    phase: str
    score_lines: tuple[Scored, ...]
    scores: dict[Side, int]
    forecasts: tuple[Forecast, ...]
    result: Result | None
    motions: tuple[Motion, ...]
    thinking: dict[Side, int]
    waiting_since: int
    stopped_since: int = 0
    """When the clocks were stopped, by a pause or an open motion; 0 while they run."""
    paused: bool = False
    tournament: str | None = None
    umpire_called: bool = False
    tracks: tuple[dict[Side, int], ...] = ()
    """The points on the tracks after the first, which `scores` holds. The phrase `track.<n>` names each."""
    edition: str | None = None
    """Names the text of the scenario's file, if the game holds one."""


def _own_rules(armies: Mapping[Side, Army]) -> dict[Side, Army]:
    return {side: replace(army, units=()) for side, army in armies.items() if army.special_rules}


def view_of(history: History, side: Side | None, at: int | None = None) -> View:
    """The state now, or after line `at`, with no secret that is still hidden from `side`."""
    header, table = history.header, history.table_for(side, at)
    ledger = history.ledger if at is None else history.ledger_at(at)
    tracks = [dict.fromkeys(table.sides, 0)]
    for line in table.scores:
        tracks += [dict.fromkeys(table.sides, 0) for _ in range(len(tracks), line.track + 1)]
        tracks[line.track][line.side] += line.points
    return View(
        game=history.ledger.game,
        origin=history.ledger.origin,
        origin_seq=history.ledger.origin_seq,
        scenario=header.scenario,
        base_game=header.base_game,
        mode=header.mode,
        dice=header.dice,
        settings=table.settings,
        precedents=ledger.precedents,
        players=ledger.players,
        umpire=ledger.umpire,
        announced=ledger.armies,
        armies=table.armies if table.phase == LOBBY else _own_rules(table.armies),
        claims=ledger.claims,
        width=table.width,
        depth=table.depth,
        terrain=table.terrain,
        zones=table.zones,
        pieces=table.snapshot,
        counters=table.counters,
        notes=table.notes,
        order=table.order,
        out=table.out,
        round=table.round,
        turn=table.turn,
        active=table.active,
        phase=table.phase,
        score_lines=table.scores,
        scores=tracks[0],
        forecasts=table.forecasts,
        result=table.result,
        motions=ledger.motions,
        thinking=ledger.thinking,
        waiting_since=ledger.waiting_since,
        stopped_since=ledger.stopped_since,
        paused=ledger.paused,
        tournament=ledger.terms.tournament if ledger.terms else None,
        umpire_called=ledger.umpire_called,
        tracks=tuple(tracks[1:]),
        edition=history.edition,
    )


def changed_fields(old: Struct, new: Struct) -> dict[str, Any]:
    names, before, now, changed = new.__struct_fields__, astuple(old), astuple(new), {}
    for place in compress(count(), map(is_not, before, now)):
        if before[place] != now[place]:
            changed[names[place]] = now[place]
    return changed


def _changed_entries(before: Mapping[PieceId, Struct], now: Mapping[PieceId, Struct]) -> dict[PieceId, Any]:
    changes: dict[PieceId, Any] = {}
    kept = len(now)
    for key in compress(now, map(is_not, now.values(), map(before.get, now))):
        if key not in before:
            changes[key] = now[key]
            kept -= 1
        elif fields := changed_fields(before[key], now[key]):
            changes[key] = fields
    if kept < len(before):
        changes |= {key: None for key in before if key not in now}
    return changes


def patch_between(old: View, new: View) -> dict[str, Any]:
    """The fields that differ, each whole, except `pieces` and `terrain`.

    Those two hold only the ids that changed: null for one that is gone, else its changed fields.
    """
    patch = changed_fields(old, new)
    if "pieces" in patch:
        patch["pieces"] = _changed_entries(old.pieces, new.pieces)
    if "terrain" in patch:
        patch["terrain"] = _changed_entries(old.terrain, new.terrain)
    return patch
