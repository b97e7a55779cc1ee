"""Whether an event may be added to a tournament. The server and the audit ask the same question."""

from collections.abc import Sequence
from itertools import count, pairwise
from unicodedata import category, normalize

from msgspec.structs import replace

from schiri_events.tournaments import events as ev
from schiri_events.tournaments.values import (
    HALL,
    INVITATION,
    MOST_JUDGES,
    MOST_PLAYERS,
    MOST_ROUNDS,
    ORGANISER,
    SERVER,
    Holder,
    RoundPlan,
    TableResult,
)
from schiri_projections.tournaments.fold import append
from schiri_projections.tournaments.state import Entrant, Match, Round, Tournament

from .refusals import TournamentRefusal
from .standings import standings

LONGEST_NAME = 40
LONGEST_TITLE = 80
MOST_LINES_OF_A_PLAYER = 300

_FOR_STAFF = (
    *(ev.ResultEntered, ev.JudgeCalled, ev.CallTaken, ev.CallClosed, ev.AttendanceSet),
    *(ev.TimeExtended, ev.NoticeGiven, ev.ReadingSet),
)


def decide(tournament: Tournament, event: ev.TournamentEvent) -> ev.TournamentEvent | None:
    """The event as it is to be recorded, or None if it would change nothing. Raises `TournamentRefusal`."""
    if not may(tournament, event):
        raise TournamentRefusal("forbidden", "forbidden")
    if event.by in tournament.players and tournament.lines_by.get(event.by, 0) >= MOST_LINES_OF_A_PLAYER:
        raise TournamentRefusal("conflict", "too-many-lines", most=MOST_LINES_OF_A_PLAYER)
    if isinstance(event, ev.TableEvent):
        return _at_a_table(tournament, match_at(tournament, event.round, event.table), event)
    return _on_people(tournament, event) or _on_rounds(tournament, event)


def record(tournament: Tournament, event: ev.TournamentEvent, secret: bytes | None = None) -> None:
    """Decides, and adds the line if there is one."""
    if decided := decide(tournament, event):
        append(tournament, decided, secret)


def may(tournament: Tournament, event: ev.TournamentEvent) -> bool:
    by = event.by
    match event:
        case ev.TournamentOpened():
            return False
        case ev.GameTakenIn() | ev.StandingsReached():
            return by == SERVER
        case ev.ResultClaimed() | ev.JudgeCalled() | ev.CallClosed() if by in tournament.players:
            match = match_at(tournament, event.round, event.table)
            is_anothers_call = isinstance(event, ev.CallClosed) and match.call and match.call.by != by
            return by in match.players and not is_anothers_call
        case ev.ResultClaimed():
            return False
        case ev.AttendanceSet() | ev.ListHandedIn() if by in tournament.players:
            return event.player == by
        case ev.PlayerEntered() if by == INVITATION:
            return event.t3 is None
        case ev.AccessGiven() if by == INVITATION:
            return event.holder in tournament.players and event.holder not in tournament.access
        case ev.AccessGiven() if by == SERVER:
            return True
    return by == ORGANISER or (tournament.is_staff(by) and isinstance(event, _FOR_STAFF))


def opening(header: ev.TournamentOpened) -> ev.TournamentOpened:
    """The first line as it is to be recorded."""
    regulations = header.regulations
    (margin, one, other), margins = regulations.points[0], [row[0] for row in regulations.points]
    if margin != 0 or one != other or any(low >= high for low, high in pairwise(margins)):
        raise TournamentRefusal("bad", "points-table")
    if any(winner < loser for _, winner, loser in regulations.points):
        raise TournamentRefusal("bad", "points-table")
    if len(set(regulations.tie_breaks)) < len(regulations.tie_breaks):
        raise TournamentRefusal("bad", "tie-breaks")
    _check_rounds(header.rounds)
    return replace(header, regulations=replace(regulations, name=_tidy(regulations.name, 1, LONGEST_TITLE)))


def _check_rounds(plans: Sequence[RoundPlan]) -> None:
    if not 1 <= len(plans) <= MOST_ROUNDS:
        raise TournamentRefusal("bad", "round-count", most=MOST_ROUNDS)
    for plan in plans:
        least, most = plan.seats
        if not 2 <= least <= most <= 4 or (plan.roles and most > 2):
            raise TournamentRefusal("bad", "table-size", least=2, most=4)


def _tidy(text: str, shortest: int = 0, longest: int = 500) -> str:
    text = " ".join(text.split())
    if any(category(sign) in ("Cc", "Cs") or "\u202a" <= sign <= "\u202e" for sign in text):
        raise TournamentRefusal("bad", "unprintable")
    if len(text) > longest or len(_as_read(text)) < shortest:
        raise TournamentRefusal("bad", "text-length", least=shortest, most=longest)
    return text


def _as_read(name: str) -> str:
    return "".join(filter(str.isprintable, normalize("NFKC", name).casefold())).strip()


def _own_name(tournament: Tournament, player: Holder, wished: str) -> str:
    """A name that another player has gets a number, so that they can be told apart."""
    name = _tidy(wished, 1, LONGEST_NAME)
    taken = {_as_read(other.name) for other in tournament.players.values() if other.id != player}
    numbered = (
        f"{name[: LONGEST_NAME - 4].rstrip()} {number}" if number > 1 else name for number in count(1)
    )
    return next(free for free in numbered if _as_read(free) not in taken)


def next_player(tournament: Tournament) -> Holder:
    return f"p{len(tournament.players) + 1}"


def next_judge(tournament: Tournament) -> Holder:
    return f"j{len(tournament.judges) + 1}"


def entrant(tournament: Tournament, player: Holder) -> Entrant:
    if player not in tournament.players:
        raise TournamentRefusal("bad", "no-player", player=repr(player[:40]))
    return tournament.players[player]


def match_at(tournament: Tournament, round: int, table: int) -> Match:
    if not (1 <= round <= len(tournament.rounds) and 1 <= table <= len(tournament.rounds[round - 1].matches)):
        raise TournamentRefusal("missing", "no-table", round=round, table=table)
    return tournament.rounds[round - 1].matches[table - 1]


def _running(tournament: Tournament, round: int) -> Round:
    if tournament.current is None or round != tournament.current.number:
        raise TournamentRefusal("conflict", "other-round", round=round)
    return tournament.current


def _on_people(tournament: Tournament, event: ev.TournamentEvent) -> ev.TournamentEvent | None:
    match event:
        case ev.PlayerEntered():
            if len(tournament.players) >= MOST_PLAYERS:
                raise TournamentRefusal("conflict", "full", most=MOST_PLAYERS)
            if len(tournament.rounds) == len(tournament.plans):
                raise TournamentRefusal("conflict", "too-late")
            player = next_player(tournament)
            name, club = _own_name(tournament, player, event.name), _tidy(event.club, 0, LONGEST_TITLE)
            return replace(event, player=player, name=name, club=club)
        case ev.PlayerRenamed():
            name = _own_name(tournament, entrant(tournament, event.player).id, event.name)
            return replace(event, name=name, club=_tidy(event.club, 0, LONGEST_TITLE))
        case ev.AttendanceSet():
            before = entrant(tournament, event.player).attendance
            if before == event.attendance:
                return None
            if before == "dropped" and event.by == event.player:
                raise TournamentRefusal("forbidden", "dropped")
        case ev.ListHandedIn():
            has_one = event.base_game in entrant(tournament, event.player).lists
            if (
                has_one
                and tournament.header.regulations.lock_lists
                and tournament.rounds
                and event.by != ORGANISER
            ):
                raise TournamentRefusal("conflict", "lists-locked")
        case ev.PointsAwarded():
            entrant(tournament, event.player)
            return replace(event, reason=_tidy(event.reason, 1, LONGEST_TITLE))
        case ev.JudgeAppointed():
            if len(tournament.judges) >= MOST_JUDGES:
                raise TournamentRefusal("conflict", "too-many-judges", most=MOST_JUDGES)
            return replace(event, judge=next_judge(tournament), name=_tidy(event.name, 1, LONGEST_NAME))
        case ev.JudgeDismissed():
            if event.judge == ORGANISER or not tournament.is_staff(event.judge):
                raise TournamentRefusal("bad", "no-holder", holder=repr(event.judge[:40]))
        case ev.AccessGiven():
            holder = event.holder
            if not (
                holder in (INVITATION, HALL) or holder in tournament.players or tournament.is_staff(holder)
            ):
                raise TournamentRefusal("bad", "no-holder", holder=repr(holder[:40]))
        case ev.T3Linked():
            return replace(event, version=_tidy(event.version))
        case _:
            return None
    return event


def _on_rounds(tournament: Tournament, event: ev.TournamentEvent) -> ev.TournamentEvent | None:
    match event:
        case ev.RoundsPlanned():
            _check_rounds(tournament.plans[: len(tournament.rounds)] + event.rounds)
        case ev.RoundPaired():
            check_due(tournament)
            byes = left_over(tournament, [pairing.players for pairing in event.tables])
            return replace(event, round=len(tournament.rounds) + 1, byes=byes)
        case ev.RoundWithdrawn():
            if any(match.result for match in _running(tournament, event.round).matches):
                raise TournamentRefusal("conflict", "has-results")
            return replace(event, reason=_tidy(event.reason))
        case ev.StandingsReached():
            if not tournament.rounds or not all(round.is_complete for round in reversed(tournament.rounds)):
                return None
            rows = tuple((row.player, row.rank, row.points) for row in standings(tournament))
            event, last = replace(event, round=len(tournament.rounds), standings=rows), tournament.reached
            return None if last and (last.round, last.standings) == (event.round, rows) else event
        case ev.ClockStarted():
            _running(tournament, event.round)
        case ev.TimeExtended():
            if not _running(tournament, event.round).clock:
                raise TournamentRefusal("conflict", "no-clock")
            match_at(tournament, event.round, event.table or 1)
        case ev.NoticeGiven():
            return replace(event, text=_tidy(event.text, 1))
        case ev.ReadingSet():
            return replace(event, reason=_tidy(event.reason))
        case _:
            return None
    return event


def check_due(tournament: Tournament) -> None:
    """Refuses unless the next round may be paired."""
    for round in tournament.rounds:
        if missing := tuple(match.table for match in round.matches if not match.result):
            raise TournamentRefusal("conflict", "results-missing", round=round.number, tables=missing)
    if len(tournament.rounds) == len(tournament.plans):
        raise TournamentRefusal("conflict", "all-played", rounds=len(tournament.plans))


def left_over(tournament: Tournament, tables: Sequence[Sequence[Holder]]) -> tuple[Holder, ...]:
    """Who has a bye with these tables in the next round. Refuses tables that cannot be."""
    least, most = tournament.plans[len(tournament.rounds)].seats
    if not tables or not all(least <= len(players) <= most for players in tables):
        raise TournamentRefusal("bad", "table-size" if least < most else "table-of", least=least, most=most)
    waiting = dict.fromkeys(tournament.to_be_paired(), True)
    for player in (entrant(tournament, player) for players in tables for player in players):
        if not waiting.get(player.id):
            raise TournamentRefusal(
                "bad", "seated-twice" if player.id in waiting else "not-here", name=player.name
            )
        waiting[player.id] = False
    return tuple(player for player, is_left in waiting.items() if is_left)


def _at_a_table(tournament: Tournament, match: Match, event: ev.TableEvent) -> ev.TournamentEvent | None:
    match event:
        case ev.GameTakenIn():
            known = (match.taken_in.result, match.taken_in.amended) if match.taken_in else (None, 0)
            if event.line <= match.position or (event.result, event.amended) == known:
                return None
            _check_result(match, event.result)
        case ev.ResultEntered():
            event = replace(event, result=event.result and _on_paper(match, event.result))
            return None if event.result == match.entered else replace(event, reason=_tidy(event.reason))
        case ev.ResultClaimed():
            event = replace(event, result=_on_paper(match, event.result))
            if event.result.absent:
                raise TournamentRefusal("forbidden", "forbidden")
            if event.result == match.result or (event.result == match.claim and event.by in match.claimants):
                return None
            if match.result:
                raise TournamentRefusal("conflict", "has-result")
        case ev.JudgeCalled():
            _running(tournament, event.round)
            return None if match.call else replace(event, reason=_tidy(event.reason))
        case _ if match.call is None:
            return None
    return event


def _on_paper(match: Match, result: TableResult) -> TableResult:
    """Those whom it gives no place follow by their scores, and then by victory points as in a game."""
    placed = {player for tied in result.places for player in tied}
    victory = result.victory if match.victory_track else {}
    merits = {
        one: (result.scores.get(one, 0), victory.get(one, 0)) for one in match.players if one not in placed
    }
    if placed or victory:
        best_first = sorted(set(merits.values()), reverse=True)
        others = (tuple(one for one in merits if merits[one] == merit) for merit in best_first)
        result = replace(result, places=(*result.places, *others))
    _check_result(match, result)
    return result


def _check_result(match: Match, result: TableResult | None) -> None:
    if result is None:
        return
    everyone, placed = sorted(match.players), sorted(player for tied in result.places for player in tied)
    if any(
        sorted(named) != everyone for named in (result.scores, result.victory or everyone, placed or everyone)
    ) or not set(result.absent) <= set(everyone):
        raise TournamentRefusal("bad", "other-players", table=match.table, players=match.players)
