"""The game list as it is stored, and the results as a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec

from schiri_events.store import Listing
from schiri_projections.game_list import GameSummary

COLUMNS = ("game", "created", "scenario", "mode", "rounds", "ending")
SEAT_COLUMNS = ("seat", "side", "player", "bot", "army", "points", "won")
decode_summary = msgspec.json.Decoder(GameSummary).decode


def listing_of(summary: GameSummary) -> Listing:
    place = f"{summary.created:012}-{summary.game}"
    return Listing(summary.game, place, summary.ending is not None, msgspec.json.encode(summary))


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula, also where it splits a cell at a semicolon."""
    if not isinstance(cell, str):
        return cell
    parts = " ".join(cell.split()).split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else part for part in parts
    )


def results_csv(listings: Iterable[Listing]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS + SEAT_COLUMNS)
    for game in (decode_summary(listing.summary) for listing in listings if listing.ended):
        created = datetime.fromtimestamp(game.created, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        for player in game.players:
            side = player.side
            row = (
                *(game.game, created, game.scenario, game.mode, game.round, game.ending),
                *(player.seat, side, player.name, int(player.bot), game.armies.get(side, "")),
                *(game.scores.get(side, 0), int(side in game.winners)),
            )
            table.writerow([_inert(cell) for cell in row])
    # Without the BOM, Excel garbles umlauts.
    return text.getvalue().encode("utf-8-sig")
