"""Ways into a game: creating it, taking a seat, and the links that lead to it."""

import hmac
import secrets
from collections.abc import Sequence
from contextlib import suppress

from msgspec import to_builtins

from schiri_events.outcomes import TableLaid
from schiri_events.store import Change, Conflict
from schiri_events.store.annex import CodeIssued, Entry, Role, token_digest
from schiri_events.values import UMPIRE, Seat
from schiri_projections.game_list import summary_of
from schiri_projections.history import History
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.lobby import ADD_BOT, LAYOUT, free_seat
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import find_scenario

from ..api import Join, NewGame, Opened, Seated
from ..messages import Signal
from ..results import listing_of
from ..troubles import BAD_CODE, BAD_TOKEN, FORBIDDEN, MALFORMED, NO_SUCH_LINE, NOT_OVER, Trouble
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
_INVITING = (Role.INVITATION, Role.TV)
"""Each leads to the other, so they are revoked together."""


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


def _second_game(first: History, game_id: str, asker: Seat, people: set[Seat | None], at: int) -> Game:
    """The same seats, house rules and table. What the asker thereby decides is recorded as theirs."""
    header, scenario = first.header, find_scenario(first.header.scenario)
    lasting = {setting.id for setting in scenario.all_settings(header.mode) if setting.unit != "time"}
    settings = {name: value for name, value in first.table.settings.items() if name in lasting}
    game = Game.create(
        scenario, game_id, _new_key(), len(header.seats), header.mode, header.dice, settings, at
    )
    for player in first.ledger.players:
        if player.seat in people:
            game.take_seat(player.name, at, player.seat)
    for player in first.ledger.players:
        if player.bot and player.seat not in people:
            game.act(asker, ADD_BOT, {}, tokens.random_token(), at=at)
    layout = next(event.layout for event in reversed(first.events) if isinstance(event, TableLaid))
    if layout != scenario.layout:
        # The house rules may have changed since it was laid.
        with suppress(Refusal):
            game.act(asker, LAYOUT, {"layout": to_builtins(layout)}, tokens.random_token(), at=at)
    return game


async def rematch(hub: Hub, room: Room, bearer: str) -> str:
    """Its id derives from the first game's key, so all who ask meet in the same game."""
    async with room.fresh() as first:
        grant = hub.admit(room, bearer)
        if not grant.seat:
            raise Trouble(FORBIDDEN)
        if not first.ended:
            raise Trouble(NOT_OVER)
        second_id = tokens.game_id(
            hmac.digest(first.history.key or b"", f"rematch:{room.id}".encode(), "sha256")
        )
        grants = [each for each in room.annex.grants.values() if each.role != Role.UMPIRE]
        second = _second_game(first.history, second_id, grant.seat, {each.seat for each in grants}, hub.now())
        entries: list[Entry] = [*grants, *room.annex.webhooks.values()]
    with suppress(Conflict):
        await _store_new(hub, second, entries)
    next_room = hub.room(second_id)

    def admit_latecomer(_: Game, beside: Beside) -> None:
        """A token that is younger than the rematch. Once one was revoked there, this is no way back in."""
        annex = next_room.annex
        if grant.digest not in annex.grants:
            if annex.revoked or all(each.seat != grant.seat for each in annex.grants.values()):
                raise Trouble(BAD_TOKEN)
            beside.entries.append(grant)

    await next_room.fresh().write(admit_latecomer)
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
        if role in _PERSONAL:
            # Not derived from the bearer's, or the old device could work it out after being shut out.
            token, seat = tokens.random_token(), asker.seat
        else:
            token, seat = tokens.standing_token(room.annex, bearer, room.id, role), None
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
        for kind in _INVITING if role in _INVITING else (role,):
            beside.entries += tokens.revocations(room.annex, kind, seat, spare=asker.digest)
        if role in _INVITING and room.annex.code:
            beside.entries.append(CodeIssued(tokens.join_code()))

    await room.fresh().write(step)
