"""Giving out and revoking the links that lead to a game."""

from schiri_events.store.annex import CodeIssued, Role
from schiri_events.values import UMPIRE, Seat
from schiri_rules.kernel.game import Game

from ..errors import FORBIDDEN, ServerError, malformed
from . import tokens
from .hub import OPERATOR, Hub
from .room import ExtraWrites, Room

_WATCHING = (Role.SPECTATOR, Role.TV)
_MAY_ASK_FOR = {
    Role.INVITATION: (Role.INVITATION, *_WATCHING),
    Role.SPECTATOR: (Role.SPECTATOR,),
    Role.TV: (Role.INVITATION, Role.SPECTATOR),
    Role.SEAT: (Role.INVITATION, *_WATCHING, Role.SEAT),
    Role.UMPIRE: (Role.INVITATION, *_WATCHING, Role.UMPIRE),
}
_PERSONAL = (Role.SEAT, Role.UMPIRE)
_INVITING = (Role.INVITATION, Role.TV)
"""Each leads to the other, so they are revoked together."""


async def link(hub: Hub, room: Room, bearer: str, role: Role) -> tuple[str, Seat | None]:
    """A token that the bearer may pass on, and its seat."""

    def step(game: Game, extra: ExtraWrites) -> tuple[str, Seat | None]:
        asker = hub.admit(room, bearer, invited=True)
        if role not in ((Role.INVITATION, *_WATCHING) if asker is OPERATOR else _MAY_ASK_FOR[asker.role]):
            raise ServerError(FORBIDDEN)
        if role in _PERSONAL:
            # Not derived from the bearer's, or the old device could work it out after being shut out.
            token, seat = tokens.random_token(), asker.seat
        else:
            token, seat = tokens.standing_token(room.annex, bearer, room.id, role), None
        if room.annex.grant_of(token) is None:
            extra.entries.append(tokens.grant(token, role, seat))
        if role == Role.INVITATION and room.annex.code is None:
            extra.entries.append(CodeIssued(tokens.join_code()))
        return token, seat

    return await room.fresh().write(step)


async def replacement_link(hub: Hub, room: Room, role: Role, seat: Seat | None) -> tuple[str, Seat]:
    """A new token for a seat, from the operator. The game's log shows it, and the old token ends."""
    token, holder = tokens.random_token(), UMPIRE if role == Role.UMPIRE else seat
    if holder is None or (role == Role.SEAT and holder == UMPIRE):
        raise malformed("seat")

    def step(game: Game, extra: ExtraWrites) -> None:
        game.issue_link(holder, at=hub.now())
        extra.entries += [*tokens.revocations(room.annex, role, holder), tokens.grant(token, role, holder)]

    await room.write(step)
    return token, holder


async def revoke(hub: Hub, room: Room, bearer: str, role: Role) -> None:
    def step(game: Game, extra: ExtraWrites) -> None:
        asker = hub.admit(room, bearer)
        if game.history.ledger.terms:
            # The links to a tournament's game are the organiser's to replace.
            raise ServerError(FORBIDDEN)
        if (role in _PERSONAL and asker.role != role) or (asker.seat is None and asker is not OPERATOR):
            raise ServerError(FORBIDDEN)
        seat = asker.seat if role in _PERSONAL else None
        for kind in _INVITING if role in _INVITING else (role,):
            extra.entries += tokens.revocations(room.annex, kind, seat, spare=asker.digest)
        if role in _INVITING and room.annex.code:
            extra.entries.append(CodeIssued(tokens.join_code()))

    await room.fresh().write(step)
