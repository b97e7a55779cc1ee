"""Processes for work that would hold up the games."""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor

from .tuning import tune_worker


def _start() -> None:
    def leave_with_the_server() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    tune_worker()
    # A killed server cannot tell its workers to stop.
    threading.Thread(target=leave_with_the_server, daemon=True).start()


def new_worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)
