"""The game list as it is stored."""

import msgspec

from schiri_events.store import Listing
from schiri_projections.game_list import GameSummary

decode_summary = msgspec.json.Decoder(GameSummary).decode


def listing_of(summary: GameSummary) -> Listing:
    place = f"{summary.created:012}-{summary.game}"
    return Listing(summary.game, place, summary.ending is not None, msgspec.json.encode(summary))
