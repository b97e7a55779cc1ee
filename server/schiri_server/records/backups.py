"""The backups that a server makes by itself of an SQLite store."""

import asyncio
import logging
import shutil
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

import msgspec
from msgspec import Struct

from schiri_events.store import Store, StoreError, open_store
from schiri_events.store.notes import write_notes
from schiri_events.wording import LANGUAGES, Language

from ..limits import MIB
from ..process.workers import new_worker
from ..texts import TEXTS
from .files import PARTIAL
from .maintenance import write_backup
from .rotation import DAMAGED_FILE, DAY, INCOMPLETE, backup_folder, file_name, outdated, saved_in

log = logging.getLogger("schiri.backup")

LOOK_SECONDS = 60
EVERY_SECONDS = 3600
SPARE_BYTES = 200 * MIB
"""What a backup must leave free on the disk, so that it never stops play."""
_NOTE = "backup"


class LastBackup(Struct):
    """`faults` has a sentence in each language for each game or other stream that was left out."""

    rows: int = 0
    faults: dict[str, dict[Language, str]] = {}


class NoRoom(StoreError):
    pass


def last_backup(store: Store) -> LastBackup:
    return msgspec.json.decode(store.note(_NOTE) or b"{}", type=LastBackup)


def forget_faults(store: Store, *names: str) -> None:
    """Once those streams are mended or deleted."""
    last = last_backup(store)
    if last.faults.keys() & names:
        rest = LastBackup(0, {name: fault for name, fault in last.faults.items() if name not in names})
        store.transact(lambda run: write_notes(run, {_NOTE: msgspec.json.encode(rest)}))


def _rows(store: Store) -> int:
    return int(store.database.query("SELECT coalesce(sum(latest), 0) FROM tallies")[0][0])


def is_due(store: Store, folder: Path, now: float) -> bool:
    """Every hour in which something was played, and at least once a week."""
    age = min((abs(now - each.at) for each in saved_in(folder) if each.kind != DAMAGED_FILE), default=None)
    if age is None:
        return bool(store.count() or _rows(store))
    return age >= 7 * DAY or (age >= EVERY_SECONDS and _rows(store) != last_backup(store).rows)


def back_up(file: Path, now: float) -> None:
    """Adds a backup to the store's folder of backups, and removes the outdated ones."""
    folder = backup_folder(file)
    if shutil.disk_usage(file.parent).free < file.stat().st_size + SPARE_BYTES:
        raise NoRoom(TEXTS.message("upkeep.no-room"))
    with open_store(file, create=False) as store:
        rows, saved = _rows(store), folder / file_name(now, INCOMPLETE)
        outcome = write_backup(store, saved)
        if not outcome.faults:
            saved.replace(folder / file_name(now))
        faults = {
            name: {each: fault.say(each) for each in LANGUAGES} for name, fault in outcome.faults.items()
        }
        store.transact(lambda run: write_notes(run, {_NOTE: msgspec.json.encode(LastBackup(rows, faults))}))
    tidy(folder, now)


def tidy(folder: Path, now: float) -> None:
    for each in outdated(saved_in(folder), now):
        each.file.unlink(missing_ok=True)
    for left_by_a_kill in folder.glob(f"{PARTIAL}*"):
        if now - left_by_a_kill.stat().st_mtime > EVERY_SECONDS:
            shutil.rmtree(left_by_a_kill, ignore_errors=True)


def _back_up_or_say_why(file: Path, now: float) -> dict[Language, str]:
    try:
        back_up(file, now)
    except (StoreError, OSError) as error:
        return {each: TEXTS.message("upkeep.no-backup", cause=error).say(each) for each in LANGUAGES}
    return {}


class Backups:
    """A backup is made in a process of its own, so that no game waits for it."""

    def __init__(self, store: Store, file: Path) -> None:
        self._store, self._file, self.folder = store, file, backup_folder(file)
        self._one_at_a_time = asyncio.Lock()
        self.problem: dict[Language, str] = {}
        """Why the latest attempt failed, if it did."""

    async def make(self) -> None:
        async with self._one_at_a_time:
            worker, loop = new_worker(), asyncio.get_running_loop()
            try:
                self.problem = await loop.run_in_executor(
                    worker, _back_up_or_say_why, self._file, time.time()
                )
            finally:
                worker.shutdown(wait=False)
        faults = (await asyncio.to_thread(last_backup, self._store)).faults
        for told in filter(None, (self.problem, *faults.values())):
            log.error("a backup is incomplete", extra={"cause": told["en"]})

    async def keep_making(self) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS if self.problem else LOOK_SECONDS)
            try:
                if await asyncio.to_thread(is_due, self._store, self.folder, time.time()):
                    await self.make()
                await asyncio.to_thread(tidy, self.folder, time.time())
            except (StoreError, OSError, BrokenExecutor) as error:
                log.error("a backup failed", extra={"cause": str(error)})
