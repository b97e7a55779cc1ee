"""One tournament with its lock. Whoever reads it finds its games' results taken in, and its games opened."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from msgspec.structs import replace

from schiri_events.chain import Line
from schiri_events.store import Conflict, Store
from schiri_events.tournaments.events import StandingsReached
from schiri_projections.tournaments.fold import extend, tournament_of
from schiri_projections.tournaments.state import Tournament
from schiri_rules.kernel.game import Game
from schiri_rules.tournaments.decide import record

from ..errors import NO_SUCH_TOURNAMENT, OUTPACED, ServerError
from ..hub.hub import Hub
from ..hub.room import Room
from ..hub.tokens import GAME_ID
from .stored import change_of, stream_of
from .tables import Tables
from .views import Views

T = TypeVar("T")
ATTEMPTS = 20
DESKS_KEPT = 64


class Desk:
    def __init__(self, hub: Hub, id: str) -> None:
        self.id, self._hub = id, hub
        self.tables, self.views = Tables(hub), Views()
        self._tournament: Tournament | None = None
        self._door = asyncio.Lock()
        self._asked = self._answered = 0
        self._directed = self._ranked = 0

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Tournament]:
        """The tournament as it is now. Those who wait together share one look at the store."""
        self._asked += 1
        ticket = self._asked
        async with self._door:
            if self._tournament is None or ticket > self._answered:
                await self._catch_up()
            assert self._tournament
            yield self._tournament

    async def write(self, step: Callable[[Tournament], Awaitable[T]]) -> T:
        """Runs a step that records events, again if it loses a race. It is stored whole or not at all."""
        async with self._door:
            for _ in range(ATTEMPTS):
                tournament = await self._catch_up()
                before = tournament.seq
                try:
                    result = await step(tournament)
                except BaseException:
                    self._forget(tournament, before)
                    raise
                if await self._commit(tournament, before):
                    await self._catch_up()
                    return result
        raise ServerError(OUTPACED)

    def _forget(self, tournament: Tournament, committed: int) -> None:
        if tournament.seq > committed:
            self._tournament = tournament_of(tournament.lines[:committed])

    async def _commit(self, tournament: Tournament, before: int) -> bool:
        """False if another server was first."""
        try:
            if tournament.seq != self._ranked:
                record(tournament, StandingsReached(0, (), at=self._hub.now()))
            if tournament.seq > before:
                await self._hub.storage.commit(change_of(self.id, tournament.lines[before:]))
        except BaseException as error:
            self._forget(tournament, before)
            if isinstance(error, Conflict):
                return False
            raise
        self._ranked = tournament.seq
        return True

    async def _catch_up(self) -> Tournament:
        asked, tries = self._asked, 0
        for _ in range(ATTEMPTS):
            tournament = await self._read()
            before = tournament.seq
            # Each result is stored together with the game's line that it was read at.
            for outcome in self.tables.outcomes(tournament):
                record(tournament, replace(outcome, at=self._hub.now()))
            if not await self._commit(tournament, before):
                continue
            if self._directed == tournament.seq:
                self._answered = asked
                return tournament
            if await self.tables.direct(tournament):
                self._directed = tournament.seq
            elif (tries := tries + 1) == 2:
                return tournament
            # Once more, since these orders may have crossed with newer ones from another server.
        raise ServerError(OUTPACED)

    async def _read(self) -> Tournament:
        stream = stream_of(self.id)
        while True:
            known = self._tournament
            seq, games = (known.seq, [match.game for match in known.matches]) if known else (0, [])

            def read(
                store: Store, seq: int = seq, games: list[str] = games
            ) -> tuple[dict[str, int], list[Line]]:
                lengths = store.lengths([stream, *games])
                return lengths, store.lines(stream, seq) if lengths[stream] > seq else []

            lengths, lines = await self._hub.storage.read(read)
            self._tournament = None
            if lengths[stream] < max(seq, 1):
                self.tables, self.views = Tables(self._hub), Views()
                self._directed = self._ranked = 0
                raise ServerError(NO_SUCH_TOURNAMENT)
            if known:
                extend(known, lines)
            tournament = self._tournament = known or tournament_of(lines)
            if all(match.game in lengths for match in tournament.matches):
                await self.tables.follow(tournament, lengths)
                return tournament

    def must_look(self, game: Game) -> bool:
        """Notes a game's new state, and tells whether a result may have to be taken in."""
        history = game.history
        for match in self._tournament.matches if self._tournament else ():
            if match.game == history.ledger.game:
                return self.tables.note(match, history)
        return game.ended

    async def look(self) -> None:
        async with self.reading():
            pass


class Desks:
    """The tournaments that were used last. Two desks for one are as harmless as two servers."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._desks: dict[str, Desk] = {}
        hub.listeners.append(self._game_changed)

    def __getitem__(self, tournament: str) -> Desk:
        if not GAME_ID.fullmatch(tournament):
            raise ServerError(NO_SUCH_TOURNAMENT)
        self._desks[tournament] = desk = self._desks.pop(tournament, None) or Desk(self._hub, tournament)
        if len(self._desks) > DESKS_KEPT:
            del self._desks[next(iter(self._desks))]
        return desk

    def _game_changed(self, room: Room, game: Game) -> None:
        terms = game.history.ledger.terms
        if terms and GAME_ID.fullmatch(terms.tournament) and (desk := self[terms.tournament]).must_look(game):
            room.in_background(desk.look())
