"""Ways into a game: creating it, taking a seat, and the links that lead to it."""

import hmac
import secrets
from collections.abc import Sequence
from contextlib import suppress

from schiri_events.store import Change, Conflict
from schiri_events.store.annex import CodeIssued, Entry, Role, token_digest
from schiri_events.values import UMPIRE, Seat
from schiri_projections.game_list import summary_of
from schiri_projections.history import History
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.lobby import ADD_BOT, free_seat
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import find_scenario

from ..api import Join, NewGame, Opened, Seated
from ..messages import Signal
from ..results import listing_of
from ..troubles import BAD_CODE, BAD_TOKEN, FORBIDDEN, MALFORMED, NO_SUCH_LINE, Trouble
from . import tokens
from .feed import encode
from .hub import OPERATOR, Hub
from .room import Beside, Room

_WATCHING = (Role.SPECTATOR, Role.TV)
_MAY_ASK_FOR = {
    Role.INVITATION: _WATCHING,
    Role.SPECTATOR: (Role.SPECTATOR,),
    Role.TV: (Role.INVITATION, Role.SPECTATOR),
    Role.SEAT: (Role.INVITATION, *_WATCHING, Role.SEAT),
    Role.UMPIRE: (Role.INVITATION, *_WATCHING, Role.UMPIRE),
}
_PERSONAL = (Role.SEAT, Role.UMPIRE)


def _new_key() -> bytes:
    return secrets.token_bytes(32)


async def _store_new(hub: Hub, game: Game, entries: Sequence[Entry]) -> None:
    listing = listing_of(summary_of(game.history))
    await hub.add_game(Change(listing.game, game.history.lines, entries, listing=listing))


async def _open(hub: Hub, game: Game) -> Opened:
    invite = tokens.random_token()
    await _store_new(hub, game, [tokens.grant(invite, Role.INVITATION)])
    return Opened(game.history.ledger.game, invite)


async def create(hub: Hub, scenario: Scenario, wish: NewGame) -> Opened:
    game = Game.create(
        scenario,
        game=tokens.game_id(),
        players=wish.players,
        mode=wish.mode,
        dice=wish.dice,
        settings=wish.settings,
        key=_new_key(),
        at=hub.now(),
    )
    return await _open(hub, game)


async def branch(hub: Hub, room: Room, bearer: str, at: int) -> Opened:
    async with room.fresh() as game:
        hub.admit(room, bearer)
        if not 1 <= at <= game.history.seq:
            raise Trouble(NO_SUCH_LINE, last=game.history.seq)
        lines = game.history.lines.copy()
    now = hub.now()
    twig = await hub.chore(lambda: Game(History(lines)).branch(at, tokens.game_id(), _new_key(), now))
    return await _open(hub, twig)


async def rematch(hub: Hub, room: Room, bearer: str) -> str:
    """Its id derives from the first game's key, so all who ask meet in the same game."""
    async with room.fresh() as first:
        grant = hub.admit(room, bearer)
        if grant.role != Role.SEAT or grant.seat is None:
            raise Trouble(FORBIDDEN)
        history, header = first.history, first.history.header
        second_id = tokens.game_id(hmac.digest(history.key or b"", f"rematch:{room.id}".encode(), "sha256"))
        scenario = find_scenario(header.scenario)
        kept = {s.id for s in scenario.all_settings(header.mode) if s.unit != "time"}
        second = Game.create(
            scenario,
            game=second_id,
            players=len(header.seats),
            mode=header.mode,
            dice=header.dice,
            settings={name: value for name, value in history.table.settings.items() if name in kept},
            key=_new_key(),
            at=hub.now(),
        )
        grants = [each for each in room.annex.grants.values() if each.role != Role.UMPIRE]
        people = {each.seat for each in grants}
        for player in history.ledger.players:
            if player.seat in people:
                second.take_seat(player.name, hub.now(), player.seat)
        for player in history.ledger.players:
            if player.bot and player.seat not in people:
                second.act(grant.seat, ADD_BOT, {}, f"rematch-bot-{player.seat}", at=hub.now())
        entries: list[Entry] = [*grants, *room.annex.webhooks.values()]
    with suppress(Conflict):
        await _store_new(hub, second, entries)
    next_room = hub.room(second_id)

    def admit_latecomer(_: Game, beside: Beside) -> None:
        if grant.digest not in next_room.annex.grants.keys() | next_room.annex.revoked:
            beside.entries.append(grant)

    await next_room.write(admit_latecomer)
    room.feed.relay(encode(Signal("rematch", seat=grant.seat)))
    return second_id


async def take_seat(hub: Hub, room: Room, join: Join) -> Seated:
    token = tokens.derived_token(join.id, f"{room.id}:seat") if join.id else tokens.random_token()

    def step(game: Game, beside: Beside) -> Seated:
        invitation = room.annex.grant_of(join.invite)
        if invitation is None or invitation.role != Role.INVITATION:
            raise Trouble(BAD_TOKEN)
        if token_digest(token) in room.annex.revoked:
            raise Trouble(BAD_TOKEN)
        if earlier := room.annex.grant_of(token):
            return Seated(earlier.seat or 0, token)
        seat = game.take_seat(join.name, hub.now(), join.seat)
        beside.entries.append(tokens.grant(token, Role.SEAT, seat))
        return Seated(seat, token)

    return await room.write(step)


async def add_bot(hub: Hub, room: Room, bearer: str) -> None:
    """What the offer `kernel.add-bot` does, for a player who has no socket yet."""

    def step(game: Game, _: Beside) -> None:
        seat = hub.admit(room, bearer).seat
        if not seat:
            raise Trouble(FORBIDDEN)
        free_seat(game.runner)
        game.act(seat, ADD_BOT, {}, tokens.random_token(), at=hub.now())

    await room.write(step)


async def join_by_code(hub: Hub, typed: str) -> Opened:
    code = tokens.typed_code(typed)
    game_id = await hub.storage.read(lambda store: store.game_with_code(code))
    if game_id is None:
        raise Trouble(BAD_CODE)
    room, invite = hub.room(game_id).fresh(), tokens.random_token()

    def step(game: Game, beside: Beside) -> Opened:
        if room.annex.code != code or all(player.taken for player in game.history.ledger.players):
            raise Trouble(BAD_CODE)
        beside.entries.append(tokens.grant(invite, Role.INVITATION))
        return Opened(game_id, invite)

    return await room.write(step)


async def link(hub: Hub, room: Room, bearer: str, role: Role) -> tuple[str, Seat | None]:
    """A token that the bearer may pass on, and its seat."""

    def step(game: Game, beside: Beside) -> tuple[str, Seat | None]:
        asker = hub.admit(room, bearer, invited=True)
        if role not in ((Role.INVITATION, *_WATCHING) if asker is OPERATOR else _MAY_ASK_FOR[asker.role]):
            raise Trouble(FORBIDDEN)
        token = tokens.standing_token(room.annex, bearer, room.id, role)
        seat = asker.seat if role in _PERSONAL else None
        if room.annex.grant_of(token) is None:
            beside.entries.append(tokens.grant(token, role, seat))
        if role == Role.INVITATION and room.annex.code is None:
            beside.entries.append(CodeIssued(tokens.join_code()))
        return token, seat

    return await room.fresh().write(step)


async def replacement_link(hub: Hub, room: Room, role: Role, seat: Seat | None) -> tuple[str, Seat]:
    """The operator's way to a seat. The game's log shows it, and the lost device's token ends."""
    token, holder = tokens.random_token(), UMPIRE if role == Role.UMPIRE else seat
    if holder is None or (role == Role.SEAT and holder == UMPIRE):
        raise Trouble(MALFORMED, why="`seat` must name one of the game's seats.")

    def step(game: Game, beside: Beside) -> None:
        game.issue_link(holder, at=hub.now())
        beside.entries += [*tokens.revocations(room.annex, role, holder), tokens.grant(token, role, holder)]

    await room.write(step)
    return token, holder


async def revoke(hub: Hub, room: Room, bearer: str, role: Role) -> None:
    def step(_: Game, beside: Beside) -> None:
        asker = hub.admit(room, bearer)
        if (role in _PERSONAL and asker.role != role) or (asker.seat is None and asker is not OPERATOR):
            raise Trouble(FORBIDDEN)
        seat = asker.seat if role in _PERSONAL else None
        beside.entries += tokens.revocations(room.annex, role, seat, spare=asker.digest)
        if role == Role.INVITATION and room.annex.code:
            beside.entries.append(CodeIssued(tokens.join_code()))

    await room.fresh().write(step)
