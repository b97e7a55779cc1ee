"""Checks a tournament's record: its chain, that every line was allowed, its pairings and its standings."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.chain import Line, digest
from schiri_events.proof import Finding, check_chain
from schiri_events.tournaments import events as ev
from schiri_events.tournaments.record import decode_event
from schiri_events.wording import Language, Message
from schiri_projections.history import History
from schiri_projections.tournaments.fold import evolve, tournament_of
from schiri_projections.tournaments.state import Tournament

from ..kernel.audit import audit
from . import RULES
from .decide import decide, opening
from .field import Field
from .games import taken_in
from .pairing import shortfall
from .refusals import TEXTS, TournamentRefusal
from .standings import Standing, standings


class TournamentAudit(Struct):
    ok: bool
    records: int
    head: str
    problems: list[Finding] = []
    unchecked: list[int] = []
    """The lines that cannot be decided again: results of games whose records were not at hand."""
    tournament: str = ""
    rules: list[int] = []
    ended: bool = False
    rounds: int = 0
    by_hand: list[int] = []
    """The rounds that the organiser paired. They are legal, but need not be the best."""
    games: int = 0
    """How many games' own records were checked with it."""
    standings: list[Standing] = []


def audit_games(
    records: Mapping[str, Sequence[Line]], language: Language = "en"
) -> tuple[dict[str, History], list[Finding]]:
    """The games that verify, and the first fault of each other one."""
    histories, faults = {}, []
    for game, record in records.items():
        if problems := audit(record, language=language).problems:
            fault = TEXTS.message(
                "audit.game", game=game[:80], line=problems[0].seq, finding=problems[0].message
            )
            faults.append(Finding(0, fault.say(language)))
        else:
            histories[game] = History(record)
    return histories, faults


def audit_tournament(
    lines: Sequence[Line],
    games: Mapping[str, History] | None = None,
    head: str | None = None,
    language: Language = "en",
) -> TournamentAudit:
    """`games` are those of its games that are at hand, and verify."""
    tournament = tournament_of(lines[:1])
    report = TournamentAudit(False, len(lines), digest(lines[-1].data), [*check_chain(lines, language)])
    report.tournament, report.rules = tournament.id, [tournament.header.rules]
    histories = games or {}
    for seq, fault in _decide_again(tournament, lines, histories, report.unchecked):
        report.problems.append(Finding(seq, fault.say(language)))
    for game, history in histories.items():
        if not report.problems and (game not in tournament.games or history.ledger.game != game):
            report.problems.append(Finding(0, TEXTS.message("audit.stray", game=game[:80]).say(language)))
    if head is not None and head.strip().lower() != report.head:
        report.problems.append(Finding(len(lines), TEXTS.message("audit.other-head").say(language)))
    report.ok, report.games = not report.problems, len(histories)
    report.ended, report.rounds = tournament.is_over, len(tournament.rounds)
    report.by_hand = [round.number for round in tournament.rounds if round.by_hand]
    report.standings = standings(tournament) if report.ok else []
    return report


def _decide_again(
    tournament: Tournament, lines: Sequence[Line], games: Mapping[str, History], unchecked: list[int]
) -> Iterator[tuple[int, Message]]:
    """Stops at the first line that does not follow."""
    header, seq = tournament.header, 1
    try:
        if not 1 <= header.rules <= RULES:
            raise TournamentRefusal("bad", "audit.rules", played=header.rules, known=RULES)
        if opening(header) != header:
            raise TournamentRefusal("bad", "audit.other-line")
        for line in lines[1:]:
            seq, event = line.seq, decode_event(line.data)
            if decide(tournament, event) != event:
                is_standings = isinstance(event, ev.StandingsReached)
                raise TournamentRefusal("bad", "audit.standings" if is_standings else "audit.other-line")
            if isinstance(event, ev.RoundPaired):
                _check_pairing(tournament, event)
            if isinstance(event, ev.GameTakenIn) and not _is_confirmed(tournament, event, games):
                unchecked.append(seq)
            evolve(tournament, event, line)
    except TournamentRefusal as refusal:
        is_finding = refusal.key.startswith("audit.")
        yield seq, refusal.args[0] if is_finding else TEXTS.message("audit.refused", why=refusal)


def _check_pairing(tournament: Tournament, event: ev.RoundPaired) -> None:
    games = [*tournament.games, *(pairing.game for pairing in event.tables)]
    if len(set(games)) < len(games):
        raise TournamentRefusal("bad", "audit.other-line")
    tables = [pairing.players for pairing in event.tables]
    if not event.by_hand and (worse := shortfall(Field(tournament), tables, event.byes)):
        raise TournamentRefusal(
            "bad", "audit.pairing", round=event.round, why=TEXTS.message(f"worse.{worse}")
        )


def _is_confirmed(tournament: Tournament, event: ev.GameTakenIn, games: Mapping[str, History]) -> bool:
    match = tournament.rounds[event.round - 1].matches[event.table - 1]
    if (history := games.get(match.game)) is None:
        return False
    is_its_game = history.ledger.game == match.game and len(history.header.seats) == len(match.players)
    if not is_its_game or replace(taken_in(match, history, event.line), at=event.at) != event:
        raise TournamentRefusal("bad", "audit.other-result", game=match.game, line=event.line)
    return True
