class StoreError(Exception):
    pass


class Conflict(StoreError):
    """Someone else wrote that version first. No part of the commit was stored."""


class Unavailable(StoreError):
    """The database is full, locked or away. If a connection broke, only reading tells what was stored."""


class Unusable(StoreError):
    """There is no store at that place that this version may open. It was left untouched."""
