"""The standings as a spreadsheet, and as T3's result file."""

import csv
import io
from datetime import UTC, datetime

from schiri_events.wording import Language
from schiri_projections.tournaments.state import Tournament
from schiri_rules.tournaments.refusals import TournamentRefusal
from schiri_rules.tournaments.standings import bye_points, points_at, standings

from ..records.results import inert
from ..texts import TEXTS

FIGURES = ("points", "opponents_points", "scenario_points", "victory_points", "difference", "extra")
_LONGEST_TOWN = 20


def word(key: str, language: Language, **args: object) -> str:
    return TEXTS.message(f"tournament.{key}", **args).say(language)


def points_by_round(tournament: Tournament) -> list[dict[str, int]]:
    regulations = tournament.header.regulations
    return [
        dict.fromkeys(round.byes, bye_points(regulations))
        | {
            player: points
            for match in round.matches
            for player, points in points_at(regulations, match).items()
        }
        for round in tournament.rounds
    ]


def standings_csv(tournament: Tournament, language: Language) -> bytes:
    text, rounds = io.StringIO(), points_by_round(tournament)
    figures = (*FIGURES, "wins", "draws", "losses")
    table = csv.writer(text, delimiter=";" if language == "de" else ",")
    headings = [word(column, language) for column in ("rank", "name", "club", *figures)]
    table.writerow(headings + [word("round", language, n=round.number) for round in tournament.rounds])
    for row in standings(tournament):
        cells = [
            row.rank,
            row.name,
            tournament.players[row.player].club,
            *(getattr(row, name) for name in figures),
        ]
        table.writerow([*map(inert, cells), *(points.get(row.player, "") for points in rounds)])
    return text.getvalue().encode("utf-8-sig")


def gopp_results(tournament: Tournament, at: int) -> bytes:
    """Of the players who came from T3 and were paired. Extra points go under "other"."""
    if tournament.t3 is None:
        raise TournamentRefusal("conflict", "no-t3")
    day = datetime.fromtimestamp(at, UTC)
    rows: list[tuple[object, ...]] = [
        (f"#GoePP-Exportdatei, {tournament.t3.version} Export vom {day:%d.%m.%Y}",),
        (f"#TID-{tournament.t3.number}",),
    ]
    paired = {player for points in points_by_round(tournament) for player in points}
    ranked = [row for row in standings(tournament) if row.player in paired]
    for row in ranked:
        if t3 := tournament.players[row.player].t3:
            person = (
                t3.id,
                t3.first_name,
                t3.last_name,
                t3.nickname,
                t3.army,
                t3.town[:_LONGEST_TOWN],
                t3.team,
            )
            place = 1 + sum(other.rank < row.rank for other in ranked)
            rows.append(
                (*person, place, row.points, row.points - row.extra, row.difference, 0, 0, 0, 0, row.extra)
            )
    lines = ("||".join(" ".join(str(cell).replace("|", " ").split()) for cell in (*row, "x")) for row in rows)
    return "".join(f"{line}\r\n" for line in lines).encode("latin-1", "replace")
