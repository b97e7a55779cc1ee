"""How much anyone may ask of a server. `docs/security.md` states these figures."""

import math
import time
from dataclasses import dataclass

KIB = 1024
MIB = 1024 * KIB

FRAME_BYTES = 256 * KIB
SIGNAL_BYTES = 4 * KIB
BODY_BYTES = 256 * KIB
PHOTO_BYTES = 2 * MIB
ARCHIVE_BYTES = 64 * MIB
BACKLOG_BYTES = 2 * MIB
"""What may wait for one socket, beyond its first update."""
ENDING_LINES = 1000
"""What a game may have beyond its limit, for the votes on ending it."""
HELLO_SECONDS = 10
BODY_SECONDS = 300


@dataclass(frozen=True)
class Rate:
    burst: float
    per_second: float


NO_RATE = Rate(math.inf, 1)


@dataclass(frozen=True)
class Limits:
    """The limits on rates and counts. Those on sizes, above, are never lifted."""

    frames: Rate = Rate(2000, 200)
    """Of one socket."""
    work: Rate = Rate(10, 0.3)
    """Seconds of the server's time, for one socket, and for the requests of one address."""
    requests: Rate = Rate(2000, 200)
    """From one address, as are the next three."""
    heavy_requests: Rate = Rate(200, 1)
    new_games: Rate = Rate(300, 0.1)
    wrong_codes: Rate = Rate(30, 0.1)
    sockets: float = 10_000
    sockets_of_address: float = 1000
    sockets_of_seat: float = 16
    spectators: float = 500
    imports: float = 4
    """Under way at once."""
    trials: float = 4
    """Games of the workshop's bots, under way or waiting."""
    scenarios: float = 200
    """Uploaded and listed."""
    scenario_versions: float = 10_000
    games: float = 100_000
    lines: float = 200_000
    """Of one game, as are the next two."""
    photos: float = 24
    annex_entries: float = 2000


UNLIMITED = Limits(
    **{name: NO_RATE if isinstance(value, Rate) else math.inf for name, value in vars(Limits()).items()}  # type: ignore[arg-type]
)


class Bucket:
    """Holds up to `burst`, and refills steadily."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.burst, time.monotonic()

    def level(self) -> float:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)
        self._at = now
        return self._left

    def take(self) -> bool:
        if self.level() < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1

    def debt(self) -> float:
        """The seconds until what has been overdrawn is paid back."""
        return 0 if self._left >= 0 else max(0.0, -self.level() / self._rate.per_second)

    def charging_time(self) -> "_Stopwatch":
        return _Stopwatch(self)


class _Stopwatch:
    __slots__ = ("_bucket", "_started")

    def __init__(self, bucket: Bucket) -> None:
        self._bucket, self._started = bucket, time.perf_counter()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._bucket._left -= time.perf_counter() - self._started


class Buckets:
    """One for each of the addresses seen most recently."""

    KEPT = 20_000

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def __getitem__(self, address: str) -> Bucket:
        self._buckets[address] = bucket = self._buckets.pop(address, None) or Bucket(self._rate)
        if len(self._buckets) > self.KEPT:
            del self._buckets[next(iter(self._buckets))]
        return bucket
