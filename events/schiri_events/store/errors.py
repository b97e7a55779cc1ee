class StoreError(Exception):
    pass


class Conflict(StoreError):
    """Someone else wrote that version first. No part of the commit was stored."""


class Unavailable(StoreError):
    """The database cannot be used just now. If a connection broke, only reading tells what was stored."""


class DiskFull(Unavailable):
    pass


class Locked(Unavailable):
    """Someone else has held the database for too long."""


class Unusable(StoreError):
    """There is no store at that place that this version may open. It was left untouched."""
