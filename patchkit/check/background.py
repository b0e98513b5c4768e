"""A second process that reads whole releases, while the first reads the plugin."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import Any, NoReturn, TypeVar

from patchkit.surface.tree import FolderTree, Tree

_Answer = TypeVar("_Answer")


class Background:
    """Answers questions about trees: in a child process if there is one, and else here."""

    def __init__(self) -> None:
        self._trees: list[Tree] = []  # those that the child has
        self._connection: Connection | None = None
        self._answers: dict[object, Any] = {}

    def ask(
        self, question: Callable[..., _Answer], trees: Sequence[Tree], *arguments: object
    ) -> _Answer:
        """Return `question(*trees, *arguments)`, which is worked out only once."""
        key = (question, *trees, *arguments)
        if key not in self._answers and self._connection and set(trees).issubset(self._trees):
            try:
                self._connection.send((question, list(map(self._trees.index, trees)), arguments))
                self._answers[key] = self._connection.recv()
            except (EOFError, OSError):
                # The question is put again here, where its error is then raised.
                self._connection = None
        if key not in self._answers:
            self._answers[key] = question(*trees, *arguments)
        return self._answers[key]  # type: ignore[no-any-return]

    @contextlib.contextmanager
    def forked(self, trees: list[Tree], prepare: Callable[[], None]) -> Iterator[None]:
        """Have a child run `prepare`, and then answer about these trees, if that is possible."""
        ours, theirs = multiprocessing.Pipe()
        child = _fork() if _may_fork(trees) else None
        if child == 0:
            ours.close()
            _serve(theirs, trees, prepare)
        theirs.close()
        self._trees = trees
        self._connection = ours if child else None
        try:
            yield
        finally:
            self._connection = None
            ours.close()
            if child:
                with contextlib.suppress(OSError):
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)


def _may_fork(trees: list[Tree]) -> bool:
    # Two processes cannot share an archive's file position, or a network connection.
    are_folders = all(isinstance(tree, FolderTree) for tree in trees)
    return are_folders and (os.cpu_count() or 1) > 1 and threading.active_count() == 1


def _fork() -> int | None:
    with contextlib.suppress(OSError):
        return os.fork()
    return None


def _serve(connection: Connection, trees: list[Tree], prepare: Callable[[], None]) -> NoReturn:
    try:
        prepare()
        while True:
            question, indexes, arguments = connection.recv()
            connection.send(question(*(trees[index] for index in indexes), *arguments))
    finally:
        os._exit(0)
