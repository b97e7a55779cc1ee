"""The cycle collector's settings, for every process that holds games."""

import gc


def collect_seldom() -> None:
    """Games are large and long-lived, and a full collection walks through all of them.

    Young objects are still looked at often, since many at once would hold up every game.
    """
    gc.freeze()
    gc.set_threshold(300, 3, 30_000)
