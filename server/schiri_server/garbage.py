"""The cycle collector's settings, for every process that holds games."""

import gc


def collect_seldom() -> None:
    """Games are large and long-lived, and a full collection walks through all of them."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
