"""Going on with another file while one waits for an answer from a second process."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from patchkit.plugin.files import Plugin

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
AT_ONCE = 16  # pieces of work that may have been begun


class Turns:
    """Threads of which only one runs: that which has the turn. Its maker has it at first.

    The turn passes only in `waiting` and between two pieces of work, so the model needs no locks.
    Nor may one be held there, as it is inside a `cached_property` before Python 3.12.
    """

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._turn = threading.Lock()
        self._turn.acquire()

    def each(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
        """Return the result for each item, in their order."""

        def in_turn(item: _Item) -> _Result:
            with self._turn:
                return work(item)

        with self.waiting(), ThreadPoolExecutor(AT_ONCE) as threads:
            return list(threads.map(in_turn, items))

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        """Let others run during a block, which must touch nothing that they share."""
        with self._plugin.recording():  # what they consult must not count as this thread's
            self._turn.release()
            try:
                yield
            finally:
                self._turn.acquire()
