"""The server's own phrases, in the TOML files of this folder."""

from pathlib import Path

from schiri_events.wording import Phrasebook

TEXTS = Phrasebook(Path(__file__).parent)
