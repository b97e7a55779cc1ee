"""What a store raises."""

from ..wording import TEXTS, WordedError


class StoreError(WordedError):
    pass


class Conflict(StoreError):
    """Someone else wrote that version first. No part of the commit was stored."""


class Unavailable(StoreError):
    """The database cannot be used just now. If a connection broke, only reading tells what was stored."""


class DiskFull(Unavailable):
    pass


class Locked(Unavailable):
    """Someone else has held the database for too long."""


class Damaged(Unavailable):
    """What is stored is not what was written. It stays so until a backup is restored."""


class Unusable(StoreError):
    """There is no store at that place that this version may open. It was left untouched."""


def unusable(key: str, **args: object) -> Unusable:
    return Unusable(TEXTS.message(f"store.{key}", **args))


def damaged(key: str, **args: object) -> Damaged:
    return Damaged(TEXTS.message(f"store.damaged.{key}", **args))


def failure(kind: type[StoreError], error: Exception) -> StoreError:
    """One of ours for an error of the database's driver."""
    keys = {Conflict: "conflict", DiskFull: "disk-full", Locked: "locked", Damaged: "damaged.page"}
    return kind(TEXTS.message(f"store.{keys.get(kind, 'failed')}", detail=str(error)))
