"""Settings of the Python process: the cycle collector, open files, threads and priority."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress

SWEEP_SECONDS = 0.2
SWEEPS_AN_HOUR = round(3600 / SWEEP_SECONDS)


def tune_collector(full_after: int = 500) -> None:
    """Makes full collections rare, since each walks through every game in memory.

    Young objects are looked at in small lots, since many at once would hold up every game.
    """
    gc.freeze()
    gc.set_threshold(4000, 0, full_after)


async def keep_sweeping() -> None:
    """Looks at young objects by the clock, and at all once an hour.

    Python goes by how much their number has grown. A game frees about as many old objects as it makes new
    ones, so the young of all games would pile up, and then stop the server for half a second.
    """
    while True:
        for _ in range(SWEEPS_AN_HOUR):
            await asyncio.sleep(SWEEP_SECONDS)
            gc.collect(1)
        gc.collect()


def tune_server() -> None:
    if sys.platform != "win32":
        import resource

        # At the usual 256 or 1,024 descriptors, further connections are reset without a word.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wish in (10_240, 65_536):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wish, hard)), hard))
    # The commit thread needs the GIL several times for one commit, and by default waits 5 ms for each.
    sys.setswitchinterval(0.0005)
    tune_collector(full_after=2 * SWEEPS_AN_HOUR)


def tune_worker() -> None:
    """A bot's process yields the CPU to the server, and leaves Ctrl+C to it."""
    tune_collector()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
