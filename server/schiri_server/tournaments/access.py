"""Who holds which link. Of a personal link only hashes are stored; the shared ones derive from the key."""

import hmac
from collections.abc import Iterator

from schiri_events.store.annex import Annex, Entry, Granted, Revoked, Role, token_digest
from schiri_events.tournaments.events import AccessGiven
from schiri_events.tournaments.values import HALL, INVITATION, Holder
from schiri_events.values import UMPIRE
from schiri_projections.tournaments.state import Match, Tournament
from schiri_rules.tournaments.decide import record

from ..hub import tokens

SHARED = (INVITATION, HALL)


def _derived(tournament: Tournament, purpose: str) -> str:
    return tokens.derived_token((tournament.secret(1) or b"").hex(), purpose)


def game_id(tournament: Tournament, table: int) -> str:
    """For the round that is paired by the next line. Nobody can tell it beforehand and take it first."""
    place = f"game:{len(tournament.rounds) + 1}:{table}:{tournament.seq + 1}"
    return tokens.game_id(hmac.digest(tournament.secret(1) or b"", place.encode(), "sha256"))


def shared_token(tournament: Tournament, holder: Holder) -> str:
    return _derived(tournament, f"{holder}:{tournament.access.get(holder)}")


def watch_token(tournament: Tournament) -> str:
    return _derived(tournament, "watch")


def game_token(token: str) -> str:
    """A person's token for the games. It does not lead back to the tournament."""
    return tokens.derived_token(token, "games")


def give_access(tournament: Tournament, holder: Holder, by: Holder, at: int, token: str | None = None) -> str:
    """Records a new link, and returns its token."""
    token = token or tokens.random_token()
    hashes = f"{token_digest(token)} {token_digest(game_token(token))}".encode()
    record(tournament, AccessGiven(holder, by=by, at=at), None if holder in SHARED else hashes)
    return shared_token(tournament, holder) if holder in SHARED else token


def _hashes(tournament: Tournament, line: int | None) -> list[str]:
    """Of the link that a line gave, and of its token for the games."""
    return ((tournament.secret(line) if line else None) or b" ").decode().split(" ")


def holder_of(tournament: Tournament, token: str) -> Holder | None:
    digest = token_digest(token)
    for holder, line in tournament.access.items():
        known = (
            token_digest(shared_token(tournament, holder))
            if holder in SHARED
            else _hashes(tournament, line)[0]
        )
        if known == digest:
            return holder
    return None


def has_ended(tournament: Tournament, token: str) -> bool:
    return token_digest(token) in (_hashes(tournament, line)[0] for line in tournament.ended_access)


def grants(tournament: Tournament, match: Match) -> list[Granted]:
    """Who may enter a table's game: its players, every judge as the umpire, and everyone as a spectator."""
    staff = ((holder, Role.UMPIRE, UMPIRE) for holder in tournament.access if tournament.is_staff(holder))
    players = ((player, Role.SEAT, seat) for seat, player in enumerate(match.players, 1))
    personal = (
        Granted(_hashes(tournament, tournament.access.get(holder))[1], role, seat)
        for holder, role, seat in (*staff, *players)
    )
    return [
        tokens.grant(watch_token(tournament), Role.SPECTATOR),
        *(each for each in personal if each.digest),
    ]


def ended_grants(tournament: Tournament) -> set[str]:
    return {_hashes(tournament, line)[1] for line in tournament.ended_access}


def entries_due(annex: Annex, wanted: list[Granted], ended: set[str]) -> Iterator[Entry]:
    """A link that has ended takes with it those that its holder may have made in the game."""
    shut = {(grant.role, grant.seat) for grant in annex.grants.values() if grant.digest in ended}
    for grant in annex.grants.values():
        if (grant.role, grant.seat) in shut and grant not in wanted:
            yield Revoked(grant.digest)
    yield from (
        grant for grant in wanted if grant.digest not in annex.grants and grant.digest not in annex.revoked
    )


def path_of(tournament: str, holder: Holder, token: str) -> str:
    page = "/hall" if holder == HALL else ""
    return f"/t/{tournament}{page}#{'invite' if holder == INVITATION else 'token'}={token}"
