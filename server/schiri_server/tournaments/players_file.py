"""Players from a spreadsheet, or from T3's GöPP file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schiri_events.tournaments.events import PlayerEntered, T3Linked
from schiri_events.tournaments.values import ORGANISER, T3Player
from schiri_projections.tournaments.state import Entrant, Tournament
from schiri_rules.armies import UnreadableList
from schiri_rules.armies.formats import tables
from schiri_rules.armies.formats.tables import Row
from schiri_rules.armies.unpacking import ZIP_SIGNATURES, checked_text, decode, unzip
from schiri_rules.tournaments.decide import LONGEST_NAME, next_player, record
from schiri_rules.tournaments.refusals import TournamentRefusal

from .api import PlayersRead

_HEADINGS = {
    "name": ("name", "player", "playername", "fullname", "spieler", "spielername", "teilnehmer"),
    "first": ("firstname", "forename", "givenname", "vorname"),
    "last": ("lastname", "surname", "familyname", "nachname", "familienname"),
    "nick": ("nick", "nickname", "spitzname"),
    "club": ("club", "team", "verein", "klub"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_NUMBER = re.compile("[0-9]{1,9}")
_LONGEST_CELL = 200


class Listed(NamedTuple):
    line: int
    name: str
    club: str
    t3: T3Player | None = None


class PlayersFile(NamedTuple):
    players: list[Listed]
    t3: tuple[int, str] | None = None
    """The tournament's number there, and the file's version."""


def _bad(key: str, **args: object) -> TournamentRefusal:
    return TournamentRefusal("bad", f"file.{key}", **args)


def read_players(data: bytes) -> PlayersFile:
    try:
        if data.startswith(ZIP_SIGNATURES):
            sheets = tables.of_workbook(unzip(data))
        elif "||x" in (text := checked_text(decode(data))):
            return _from_gopp(text)
        else:
            sheets = [tables.of_text(text, _is_header) or []]
    except UnreadableList as error:
        raise _bad("unreadable", why=error) from error
    for rows in sheets:
        for place, row in enumerate(rows):
            if _is_header(row.cells):
                if players := list(_from_rows(row, rows[place + 1 :])):
                    return PlayersFile(players)
                raise _bad("empty")
    raise _bad("no-names")


def _column(heading: str) -> str | None:
    return _COLUMNS.get("".join(filter(str.isalpha, heading.casefold())))


def _is_header(cells: list[str]) -> bool:
    return any(_column(cell) not in (None, "club") for cell in cells)


def _from_rows(header: Row, rows: list[Row]) -> Iterator[Listed]:
    columns = [_column(heading) for heading in header.cells]
    for heading, column in zip(header.cells, columns, strict=True):
        if column and columns.count(column) > 1:
            raise _bad("twice", heading=heading)
    for row in rows:
        if any(row.cells[len(columns) :]):
            raise _bad("more-cells", line=row.line)
        cells = dict.fromkeys(_HEADINGS, "") | {
            c: cell for c, cell in zip(columns, row.cells, strict=False) if c
        }
        # Beside "Vorname", a German "Name" is the surname.
        is_whole = "first" not in columns or "last" in columns
        in_parts = f"{cells['first']} {cells['last'] or cells['name']}".strip()
        if not (name := (is_whole and cells["name"]) or in_parts or cells["nick"]):
            raise _bad("no-name", line=row.line)
        yield Listed(row.line, name, cells["club"])


def _from_gopp(text: str) -> PlayersFile:
    """Four lines give the version, the name, the number and the count. Each player's ends in `||x`."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    for number, line in (lines + [(len(lines) + 1, "")] * 4)[2:4]:
        if not _NUMBER.fullmatch(line):
            raise _bad("gopp-line", line=number)
    version, _, tournament, count = (line for _, line in lines[:4])
    players = []
    for number, line in lines[4:]:
        cells = [cell.strip() for cell in line.split("||")]
        if len(cells) < 8 or cells[-1] != "x" or not _NUMBER.fullmatch(cells[0]):
            raise _bad("gopp-line", line=number)
        if max(map(len, cells)) > _LONGEST_CELL:
            raise _bad("gopp-line", line=number)
        t3 = T3Player(int(cells[0]), *cells[1:7])
        name = f"{t3.first_name} {t3.last_name}".strip() or t3.nickname
        players.append(Listed(number, name[:LONGEST_NAME], t3.team, t3))
    if len(players) < int(count):
        raise _bad("gopp-count", announced=int(count), found=len(players))
    return PlayersFile(players, (int(tournament), version[:_LONGEST_CELL]))


def enter_players(tournament: Tournament, file: PlayersFile, at: int) -> PlayersRead:
    """Those who are in the tournament already are not entered again, so a newer file can be read."""
    if file.t3:
        record(tournament, T3Linked(*file.t3, by=ORGANISER, at=at))
    unmatched, entered = list(tournament.players.values()), []
    for line, name, club, t3 in file.players:
        if known := next((each for each in unmatched if _is_the_same(each, name, club, t3)), None):
            unmatched.remove(known)
            continue
        entered.append(player := next_player(tournament))
        try:
            record(tournament, PlayerEntered(player, name, club, t3, by=ORGANISER, at=at))
        except TournamentRefusal as refusal:
            raise TournamentRefusal(refusal.kind, "file.line", line=line, why=refusal) from refusal
    return PlayersRead(entered, len(file.players) - len(entered))


def _is_the_same(player: Entrant, name: str, club: str, t3: T3Player | None) -> bool:
    """A namesake has been given a number."""
    if t3:
        return player.t3 is not None and player.t3.id == t3.id
    return player.club == club and bool(re.fullmatch(f"{re.escape(name)}( [0-9]+)?", player.name))
