"""The state of play. It follows rewinds, unlike the ledger."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from schiri_events.outcomes import Forecast, Queued, Scored
from schiri_events.proceedings import Adjusted
from schiri_events.reasons import Acted
from schiri_events.values import (
    Army,
    Frozen,
    Piece,
    PieceId,
    RuleId,
    Scalar,
    Seat,
    Side,
    Span,
    Terrain,
    Value,
    Zone,
)

from .lazy import lazy
from .roster import Roster, is_filed_alike

LOBBY = "lobby"
LAST_ROUND = "last-round"
"""The setting that holds the round which the players, or the clock, have called as the last."""

B = TypeVar("B")
_LAND = "sides", "settings", "width", "depth", "terrain", "zones", "rules"
_LANDSCAPE, _BOARD = attrgetter(*_LAND), attrgetter("snapshot", *_LAND)


class Result(Frozen, frozen=True):
    rule: RuleId
    winners: tuple[Side, ...]
    ruling: int
    amendments: tuple[int, ...] = ()
    places: tuple[tuple[Side, ...], ...] = ()


class Table(Struct, dict=True):
    """Only the fold writes here. Members other than those copied in `copy` are replaced, never changed."""

    sides: tuple[Side, ...] = ()
    settings: dict[str, Scalar] = {}
    width: int = 0
    depth: int = 0
    terrain: dict[PieceId, Terrain] = {}
    zones: dict[str, Zone] = {}
    armies: dict[Side, Army] = {}
    pieces: Mapping[PieceId, Piece] = {}
    """Removed pieces too. Changed only by `put`."""
    counters: dict[str, int] = {}
    notes: dict[str, Value] = {}
    order: tuple[Side, ...] = ()
    out: tuple[Side, ...] = ()
    round: int = 0
    turn: int = 0
    """Counts every player's turns, from 1."""
    active: Side | None = None
    phase: str = LOBBY
    scores: tuple[Scored, ...] = ()
    forecasts: tuple[Forecast, ...] = ()
    result: Result | None = None

    queue: tuple[Queued, ...] = ()
    adjustments: dict[int, Adjusted] = {}
    """Recorded but not yet applied, by line."""
    sealed: dict[int, str] = {}
    """The topic of each line that is still sealed."""
    expiring: dict[tuple[PieceId | None, str], Span] = {}
    rolls: dict[tuple[RuleId, str], int] = {}
    """How often each rule and subject has been rolled for this turn."""
    action: int = 0
    """The line that opened the latest action."""
    question: int = 0
    awaiting: tuple[Side, ...] = ()
    phase_line: int = 0
    last_input: dict[Seat, tuple[int, int]] = field(default_factory=dict)
    """Each seat's latest input in the flow of play, and the line that opened its action."""

    rules: int = 0
    """The version of the rules that decides the running action, or the next one."""
    acted: tuple[Acted, ...] = ()
    """The actions that players have opened in this turn."""

    @lazy
    def scrap(self) -> dict[object, Any]:
        """Free for a program's own use. It is no part of the state, nor of a copy."""
        return {}

    @lazy
    def shared_scrap(self) -> dict[object, Any]:
        """Like `scrap`, but a table and its copies have the same."""
        return {}

    @lazy
    def _built(self) -> dict[object, tuple[object, Any]]:
        return {}

    @lazy
    def _roster(self) -> Roster:
        return Roster(self.pieces.values())

    @lazy
    def snapshot(self) -> dict[PieceId, Piece]:
        """A copy of `pieces`, and the very same one until a piece changes. It must not be changed."""
        return {**self.pieces}

    def landscape(self, build: Callable[["Table"], B]) -> B:
        """What `build` makes of the terrain, zones, size and settings. It is shown nothing else."""
        shown, built = _LANDSCAPE(self), self._built.get(build)
        if built is None or built[0] != shown:
            built = self._built[build] = shown, build(self._bare({}))
        result: B = built[1]
        return result

    def board(self, build: Callable[["Table"], B]) -> B:
        """Like `landscape`, with the pieces too."""
        shown, built = _BOARD(self), self._built.get(build)
        if built is None or built[0] != shown:
            bare = self._bare(self.snapshot)
            # Lent, so that a board can be made of the landscape and of what `by_piece` has.
            bare.__dict__.update(_built=self._built, snapshot=self.snapshot)
            built = self._built[build] = shown, build(bare)
            del bare.__dict__["_built"]
        result: B = built[1]
        return result

    def by_piece(self, build: Callable[["Table", Piece], B]) -> Mapping[PieceId, B]:
        """What `build` makes of each piece. It is shown that piece and the landscape."""
        shown, built, pieces = _LANDSCAPE(self), self._built.get(build), self.snapshot
        known: tuple[Table, dict[PieceId, Piece], dict[PieceId, B]]
        known = built[1] if built and built[0] == shown else (self._bare({}), {}, {})
        bare, before, made = known
        if before is not pieces:
            made = made.copy()
            for key in compress(pieces, map(is_not, pieces.values(), map(before.get, pieces))):
                made[key] = build(bare, pieces[key])
            self._built[build] = shown, (bare, pieces, made)
        return made

    def _bare(self, pieces: Mapping[PieceId, Piece]) -> "Table":
        """All that a builder can read. It is called again when any of that changes, so nothing is stale."""
        sides, settings, width, depth, terrain, zones, rules = _LANDSCAPE(self)
        return Table(sides, settings, width, depth, terrain, zones, {}, pieces, rules=rules)

    def put(self, piece: Piece) -> None:
        """For the fold, and for rules that try something out on a copy."""
        derived = self.__dict__
        if "_roster" in derived and not is_filed_alike(self.pieces.get(piece.id), piece):
            del derived["_roster"]
        derived.pop("snapshot", None)
        self.pieces[piece.id] = piece  # type: ignore[index]

    def copy(self) -> "Table":
        twin = replace(self)
        twin.__dict__.update(shared_scrap=self.shared_scrap, _built=self._built.copy())
        twin.pieces = {**self.pieces}
        twin.expiring = self.expiring.copy()
        twin.rolls = self.rolls.copy()
        return twin

    def pieces_of(self, side: Side | None) -> list[Piece]:
        """A side's pieces in play, or the neutral ones."""
        return [*map(self.pieces.__getitem__, self._roster.by_side.get(side, ()))]

    def enemies_of(self, side: Side | None) -> list[Piece]:
        return [p for p in self.pieces.values() if p.side and p.side != side and p.removed is None]

    def of_kind(self, kind: str) -> list[Piece]:
        return [*map(self.pieces.__getitem__, self._roster.by_kind.get(kind, ()))]

    def on_board(self) -> list[Piece]:
        return [p for p in self.pieces.values() if p.pose is not None]

    def carried_by(self, carrier: PieceId) -> list[Piece]:
        return [*map(self.pieces.__getitem__, self._roster.by_carrier.get(carrier, ()))]

    def carrier_of(self, piece: PieceId) -> PieceId | None:
        return self.pieces[piece].carrier if piece in self.pieces else None

    def zone_of(self, side: Side) -> Zone | None:
        return next((zone for zone in self.zones.values() if zone.side == side), None)

    def count(self, counter: str) -> int:
        return self.counters.get(counter, 0)

    def number(self, setting: str) -> int:
        return int(self.settings[setting])

    def total(self, side: Side, track: int = 0) -> int:
        return sum([line.points for line in self.scores if line.side == side and line.track == track])

    def totals(self, side: Side) -> tuple[int, ...]:
        """On each track, in their order."""
        tracks = 1 + max((line.track for line in self.scores), default=0)
        return tuple(self.total(side, track) for track in range(tracks))

    def ranking(self, sides: Iterable[Side]) -> tuple[tuple[Side, ...], ...]:
        """From first to last by points. Those who tie stand together."""
        totals = {side: self.totals(side) for side in sides}
        best_first = sorted(set(totals.values()), reverse=True)
        return tuple(tuple(side for side in totals if totals[side] == points) for points in best_first)

    def leader(self) -> tuple[Side, ...]:
        """The side in play that alone has the most points, if there is one."""
        ranking = self.ranking(self.in_play())
        return ranking[0] if ranking and len(ranking[0]) == 1 else ()

    def in_play(self) -> list[Side]:
        """The sides that are not out, in turn order once there is one."""
        return [side for side in self.order or self.sides if side not in self.out]

    def after(self, side: Side) -> list[Side]:
        """The other sides in play, from the next in turn order onwards."""
        order = self.order or self.sides
        start = order.index(side)
        return [other for other in order[start + 1 :] + order[:start] if other not in self.out]

    def is_last_round(self, limit: int) -> bool:
        """By the scenario's limit (0 for none), or because a last round has been called."""
        return 0 < limit <= self.round or 0 < int(self.settings.get(LAST_ROUND, 0)) <= self.round
