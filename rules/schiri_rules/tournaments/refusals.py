"""Why a tournament refuses something, in both languages."""

from pathlib import Path
from typing import Literal

from schiri_events.wording import Phrasebook, WordedError

TEXTS = Phrasebook(Path(__file__).parent / "texts")
Kind = Literal["bad", "forbidden", "missing", "conflict"]


class TournamentRefusal(WordedError):
    """`kind` tells bad input from a lack of rights, a thing that is not there, and the wrong moment."""

    def __init__(self, kind: Kind, key: str, /, **args: object) -> None:
        super().__init__(TEXTS.message(key, **args))
        self.kind, self.key = kind, key
