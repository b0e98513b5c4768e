"""Keeping the garbage collector away from syntax trees: many objects, which all stay alive."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Switch the collector off for a while. Its scans would double the time of parsing."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            # What was made meanwhile goes to the oldest generation, which is seldom scanned.
            gc.freeze()
            gc.unfreeze()
            gc.enable()
