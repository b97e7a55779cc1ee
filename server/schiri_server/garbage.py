"""The cycle collector's settings, for every process that holds games."""

import gc


def tune_collector() -> None:
    """Games are large and long-lived, and a full collection walks through all of them, so that is rare.

    Young objects are looked at in small lots, since many at once would hold up every game.
    """
    gc.freeze()
    gc.set_threshold(4000, 0, 500)
