"""Filling the open seats of a game."""

from schiri_events.store.annex import Role, token_digest
from schiri_rules.kernel.game import Game

from ..api import Join, Opened, Seated
from ..errors import BAD_CODE, BAD_TOKEN, ServerError
from . import tokens
from .hub import Hub
from .room import ExtraWrites, Room


async def take_seat(hub: Hub, room: Room, join: Join) -> Seated:
    token = tokens.derived_token(join.id, f"{room.id}:seat") if join.id else tokens.random_token()

    def step(game: Game, extra: ExtraWrites) -> Seated:
        invitation = room.annex.grant_of(join.invite)
        if invitation is None or invitation.role != Role.INVITATION:
            raise ServerError(BAD_TOKEN)
        if token_digest(token) in room.annex.revoked:
            raise ServerError(BAD_TOKEN)
        if earlier := room.annex.grant_of(token):
            return Seated(earlier.seat or 0, token)
        seat = game.take_seat(join.name, hub.now(), join.seat)
        extra.entries.append(tokens.grant(token, Role.SEAT, seat))
        return Seated(seat, token)

    return await room.write(step)


async def join_by_code(hub: Hub, typed: str) -> Opened:
    code = tokens.typed_code(typed)
    game_id = await hub.storage.read(lambda store: store.game_with_code(code))
    if game_id is None:
        raise ServerError(BAD_CODE)
    room, invite = hub.room(game_id).fresh(), tokens.random_token()

    def step(game: Game, extra: ExtraWrites) -> Opened:
        if room.annex.code != code or all(player.taken for player in game.history.ledger.players):
            raise ServerError(BAD_CODE)
        extra.entries.append(tokens.grant(invite, Role.INVITATION))
        return Opened(game_id, invite)

    return await room.write(step)
