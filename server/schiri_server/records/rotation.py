"""The folder of a store's own backups: how they are named, and which are kept."""

import re
import time
from calendar import timegm
from pathlib import Path
from typing import NamedTuple

DAY = 24 * 3600
KEPT_DAYS = 30
NEWEST_KEPT = 3
COMPLETE, INCOMPLETE, DAMAGED_FILE = "", "-incomplete", "-damaged"
"""How a name ends: a backup; one without the damaged games; a damaged store's file as it was found."""

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"schiri-(\d{{4}}-\d\d-\d\d-\d{{6}})Z({INCOMPLETE}|{DAMAGED_FILE}|)\.sqlite")


class Saved(NamedTuple):
    at: int
    kind: str
    file: Path


def backup_folder(store_file: Path) -> Path:
    return store_file.with_name(f"{store_file.stem}-backups")


def file_name(at: float, kind: str = COMPLETE) -> str:
    return f"schiri-{time.strftime(_TIME, time.gmtime(at))}Z{kind}.sqlite"


def saved_in(folder: Path) -> list[Saved]:
    """Newest first. Files with other names are the host's own, and are left alone."""
    named = ((_NAME.fullmatch(file.name), file) for file in folder.glob("*.sqlite"))
    found = (Saved(timegm(time.strptime(name[1], _TIME)), name[2], file) for name, file in named if name)
    return sorted(found, reverse=True)


def outdated(saved: list[Saved], now: float) -> list[Saved]:
    """All but the newest few, the last of each day for a week, and the last of each week for a month.

    The newest complete backup stays however old it is, since it may be the only one to mend a game.
    """
    backups = [each for each in saved if each.kind != DAMAGED_FILE]
    kept = {*backups[:NEWEST_KEPT], *(each for each in saved if each.kind == DAMAGED_FILE)}
    for period, reach in (DAY, 7 * DAY), (7 * DAY, KEPT_DAYS * DAY):
        kept.update({each.at // period: each for each in reversed(backups) if now - each.at < reach}.values())
    newest_complete = next((each for each in backups if each.kind == COMPLETE), None)
    return [
        each
        for each in saved
        if each != newest_complete and (each not in kept or now - each.at > KEPT_DAYS * DAY)
    ]
