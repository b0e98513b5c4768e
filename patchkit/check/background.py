"""Second processes, which read whole releases while the first reads the plugin."""

from __future__ import annotations

import contextlib
import functools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from patchkit.surface.tree import Tree

_Answer = TypeVar("_Answer")
_LOW_PRIORITY = 10


class Background:
    """Answers questions about trees: in a child process if there is one, and else here.

    Those about `trees` go into `answers`, in a form that holds for the same trees in a later run.
    """

    def __init__(
        self, trees: Sequence[Tree] = (), answers: dict[object, Any] | None = None
    ) -> None:
        self._trees = list(trees)
        self._answers = {} if answers is None else answers
        self._about_others: dict[object, Any] = {}
        self._connection: Connection | None = None

    def ask(
        self, question: Callable[..., _Answer], trees: Sequence[Tree], *arguments: object
    ) -> _Answer:
        """Return `question(*trees, *arguments)`, which is worked out only once."""
        are_ours = set(trees).issubset(self._trees)
        answers = self._answers if are_ours else self._about_others
        key = (question, tuple(map(self._trees.index, trees) if are_ours else trees), arguments)
        if key not in answers and self._connection and are_ours:
            try:
                self._connection.send(key)
                answers[key] = self._connection.recv()
            except (EOFError, OSError):
                # The question is put again here, where its error is then raised.
                self._connection = None
        if key not in answers:
            answers[key] = question(*trees, *arguments)
        return answers[key]  # type: ignore[no-any-return]

    @contextlib.contextmanager
    def forked(self, prepare: Callable[[], None]) -> Iterator[None]:
        """Have a child run `prepare`, and then answer the questions, if that is possible."""

        def serve(connection: Connection) -> None:
            prepare()
            while True:
                question, indexes, arguments = connection.recv()
                connection.send(question(*(self._trees[index] for index in indexes), *arguments))

        try:
            with _child(serve, self._trees) as self._connection:
                yield
        finally:
            self._connection = None

    @contextlib.contextmanager
    def aside(self, compute: Callable[[], _Answer]) -> Iterator[Callable[[], _Answer]]:
        """Start on `compute` with whatever time is spare. Give a function that waits for it."""

        def work(connection: Connection) -> None:
            self._connection = None  # it is the parent's
            os.nice(_LOW_PRIORITY)
            connection.send(compute())

        def result(connection: Connection | None) -> _Answer:
            with contextlib.suppress(EOFError, OSError):
                if connection:
                    return connection.recv()  # type: ignore[no-any-return]
            return compute()

        with _child(work, self._trees) as connection:
            yield functools.partial(result, connection)


@contextlib.contextmanager
def _child(work: Callable[[Connection], None], trees: list[Tree]) -> Iterator[Connection | None]:
    """Run `work` in a child until the block ends. Give None if there can be no child."""
    ours, theirs = multiprocessing.Pipe()
    child = _fork() if _may_fork(trees) else None
    if child == 0:
        try:
            ours.close()
            work(theirs)
        finally:
            os._exit(0)
    theirs.close()
    try:
        yield ours if child else None
    finally:
        ours.close()
        if child:
            with contextlib.suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _may_fork(trees: list[Tree]) -> bool:
    if (os.cpu_count() or 1) == 1 or not all(tree.make_shareable() for tree in trees):
        return False
    return threading.active_count() == 1


def _fork() -> int | None:
    with contextlib.suppress(OSError):
        return os.fork()
    return None
