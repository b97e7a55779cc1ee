"""Where games are kept: SQLite or PostgreSQL, in the tables of the `eventsourcing` library."""

from pathlib import Path

from .errors import Conflict, Damaged, DiskFull, Locked, StoreError, Unavailable, Unusable, unusable
from .sqlite import SQLiteDatabase
from .streams import Change, Listing, Store

__all__ = [
    "Change",
    "Conflict",
    "Damaged",
    "DiskFull",
    "Listing",
    "Locked",
    "Store",
    "StoreError",
    "Unavailable",
    "Unusable",
    "is_postgres",
    "open_store",
]


def is_postgres(location: str | Path) -> bool:
    return str(location).startswith(("postgresql://", "postgres://"))


def open_store(location: str | Path, *, create: bool = True) -> Store:
    """`location` is a folder, an SQLite file or a PostgreSQL URL."""
    if not is_postgres(location):
        if "://" in str(location):
            scheme = str(location).partition("://")[0]
            raise unusable("other-scheme", scheme=scheme)
        return Store(SQLiteDatabase(Path(location), create=create))
    try:
        from .postgres import PostgresDatabase
    except ImportError as error:
        raise unusable("no-driver") from error
    return Store(PostgresDatabase(str(location), create=create))
