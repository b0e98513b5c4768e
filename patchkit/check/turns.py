"""Going on with another file while one waits for an answer from a second process."""

from __future__ import annotations

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from patchkit.plugin.files import Plugin

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
AT_ONCE = 16  # pieces of work that may have been begun


class Turns:
    """Threads of which only one runs: that which has the turn. Its maker has it at first.

    The turn passes only in `waiting` and when a thread ends, so the model needs no locks.
    Nor may one be held there, as it is inside a `cached_property` before Python 3.12.
    """

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._turn = threading.Lock()
        self._turn.acquire()

    def each(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
        """Return the result for each item, in their order."""
        pending = deque(enumerate(items))
        results: dict[int, _Result] = {}
        errors: list[BaseException] = []

        def work_off() -> None:
            try:
                while pending:
                    number, item = pending.popleft()
                    results[number] = work(item)
            except BaseException as error:
                pending.clear()
                errors.append(error)

        threads = list(self._start_threads(work_off))
        if not threads:
            work_off()
        with self.waiting():
            try:
                for thread in threads:
                    thread.join()
            finally:
                pending.clear()  # after an interrupt, the turn comes back soon
        if errors:
            raise errors[0]
        return [results[number] for number in sorted(results)]

    def _start_threads(self, work: Callable[[], None]) -> Iterator[threading.Thread]:
        def in_turn() -> None:
            with self._turn:
                work()

        with contextlib.suppress(RuntimeError):  # where no more may be started, fewer will do
            for _ in range(AT_ONCE):
                thread = threading.Thread(target=in_turn, daemon=True)
                thread.start()
                yield thread

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        """Let others run during a block, which must touch nothing that they share."""
        with self._plugin.recording():  # what they consult must not count as this thread's
            self._turn.release()
            try:
                yield
            finally:
                self._turn.acquire()
