"""Questions for which a whole release must be read, answered on a second core while the first reads the plugin."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from patchkit.surface.tree import FolderTree, Tree

_Answer = TypeVar("_Answer")


class Background:
    """`ask(question, trees, *arguments)` is `question(*trees, *arguments)`, wherever that runs."""

    def __init__(self) -> None:
        self._trees: list[Tree] = []
        self._connection: Connection | None = None
        self._answers: dict[object, Any] = {}

    def ask(self, question: Callable[..., _Answer], trees: Sequence[Tree], *arguments: object) -> _Answer:
        key = (question, *trees, *arguments)
        if key not in self._answers and self._connection and set(trees).issubset(self._trees):
            # If the other process fails, the question is put again here, where its error is then raised.
            try:
                self._connection.send((question, [*map(self._trees.index, trees)], arguments))
                self._answers[key] = self._connection.recv()
            except (EOFError, OSError):
                self._connection = None
        if key not in self._answers:
            self._answers[key] = question(*trees, *arguments)
        return self._answers[key]  # type: ignore[no-any-return]

    @contextlib.contextmanager
    def forked(self, trees: list[Tree], prepare: Callable[[], None]) -> Iterator[None]:
        """Only for folders: two processes cannot share an archive's file position, or a connection."""
        child = 0
        ours, theirs = multiprocessing.Pipe()
        if (os.cpu_count() or 1) > 1 and threading.active_count() == 1:
            with contextlib.suppress(OSError):
                if all(isinstance(tree, FolderTree) for tree in trees) and not (child := os.fork()):
                    ours.close()
                    _serve(theirs, trees, prepare)
        theirs.close()
        self._trees, self._connection = trees, ours if child else None
        try:
            yield
        finally:
            self._connection = None
            ours.close()
            if child:
                with contextlib.suppress(OSError):
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)


def _serve(connection: Connection, trees: list[Tree], prepare: Callable[[], None]) -> None:
    try:
        prepare()
        while True:
            question, places, arguments = connection.recv()
            connection.send(question(*(trees[place] for place in places), *arguments))
    finally:
        os._exit(0)
