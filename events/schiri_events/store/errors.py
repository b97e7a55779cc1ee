class StoreError(Exception):
    pass


class Conflict(StoreError):
    """Someone else wrote that version first. No part of the commit was stored."""


class Unavailable(StoreError):
    """The database is full, locked or away. If a connection broke, only reading tells what was stored."""

    @property
    def summary(self) -> str:
        """For players: it names no host or path."""
        cause = str(self).lower()
        if "full" in cause or "space" in cause:
            return "disk full"
        return "database locked" if "lock" in cause else "database away"


class Unusable(StoreError):
    """There is no store at that place that this version may open. It was left untouched."""
