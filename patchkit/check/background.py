"""More processes, which read whole releases while the first reads the plugin."""

from __future__ import annotations

import contextlib
import functools
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar, cast

from patchkit.check.turns import AT_ONCE, Turns
from patchkit.plugin.files import Plugin
from patchkit.surface.tree import Tree

_Answer = TypeVar("_Answer", covariant=True)
_Item = TypeVar("_Item")
# How nice each child is. The parent never waits for the second, which a busy machine would starve.
_NICE_TO_ANSWER, _NICE_TO_WORK_AHEAD = 4, 19
# Then its errand is run again in the parent, where the error is raised.
_CHILD_FAILED = (EOFError, OSError)


@dataclass(frozen=True)
class Errand(Generic[_Answer]):
    """The call `question(*trees, *arguments)`."""

    question: Callable[..., _Answer]
    trees: tuple[Tree, ...]
    arguments: tuple[object, ...] = ()

    def run(self) -> _Answer:
        return self.question(*self.trees, *self.arguments)


# An errand with numbers in place of its trees, which holds in another process and in a later run.
_Portable = tuple[Callable[..., Any], tuple[int, ...], tuple[object, ...]]


@dataclass(frozen=True)
class _Expected:
    """A message that wants no reply."""

    errands: list[_Portable]


class Background:
    """Does work on trees: in child processes if there are any, and else here.

    One child answers what is asked, and between questions prepares what is expected. Another does
    what is announced. What `ask` learns of `trees` goes into `answers`, which the caller may keep.
    """

    def __init__(
        self, trees: Sequence[Tree] = (), answers: dict[object, Any] | None = None
    ) -> None:
        self._trees = list(trees)
        self._answers = {} if answers is None else answers
        self._known: dict[object, Any] = {}  # by the trees themselves, whichever they are
        self._turns: Turns | None = None
        self._free_lines: list[Connection] = []  # to the child that answers: one for each thread
        self._announced: Connection | None = None
        self._ahead: list[_Portable] = []  # announced, and not yet done. The last comes first
        self._done_ahead: dict[_Portable | None, Any] = {}

    def ask(
        self, question: Callable[..., _Answer], trees: Sequence[Tree], *arguments: object
    ) -> _Answer:
        """Return `question(*trees, *arguments)`, which is worked out only once."""
        call = (question, tuple(trees), arguments)
        if call not in self._known:
            self._known[call] = self._remembered(Errand(*call))
        return self._known[call]  # type: ignore[no-any-return]

    def _remembered(self, errand: Errand[Any]) -> object:
        portable = self._portable(errand)
        if portable is None:
            return errand.run()
        if portable not in self._answers:
            self._answers[portable] = self._answer(errand, portable)
        return self._answers[portable]

    def each(self, work: Callable[[_Item], _Answer], items: Iterable[_Item]) -> list[_Answer]:
        """Return the result for each item. While one waits for an answer, the next is begun."""

        def step(item: _Item) -> _Answer:
            self._take_results()  # or the child would stop once its line is full
            return work(item)

        return self._turns.each(step, items) if self._turns else list(map(work, items))

    def expect(self, errands: Iterable[Errand[Any]]) -> None:
        """Say what is likely to be asked later, so that the answers are ready then."""
        unanswered = [
            portable
            for portable in map(self._portable, errands if self._free_lines else ())
            if portable and portable not in self._answers
        ]
        if unanswered:
            with contextlib.suppress(OSError):
                self._free_lines[0].send(_Expected(unanswered))

    def announce(self, errands: Iterable[Errand[Any]]) -> None:
        """Have a child do these, from the last, if there is one. It takes one announcement."""
        if self._announced:
            self._ahead = list(filter(None, map(self._portable, errands)))
            with contextlib.suppress(OSError):
                self._announced.send(self._ahead)

    def collect(self, errand: Errand[_Answer]) -> _Answer:
        """Return an errand's result, from the child if that has got so far. It is not kept."""
        self._take_results()
        portable = self._portable(errand)
        if portable in self._done_ahead:
            return self._done_ahead[portable]  # type: ignore[no-any-return]
        return errand.run()

    def _take_results(self) -> None:
        with contextlib.suppress(*_CHILD_FAILED):
            while self._announced and self._ahead and self._announced.poll():
                result = self._announced.recv()
                self._done_ahead[self._ahead.pop()] = result

    def _answer(self, errand: Errand[_Answer], portable: _Portable) -> _Answer:
        if self._turns and self._free_lines:
            with contextlib.suppress(*_CHILD_FAILED):
                line = self._free_lines.pop()
                line.send(portable)
                with self._turns.waiting():
                    reply = line.recv_bytes()
                self._free_lines.append(line)
                return pickle.loads(reply)  # type: ignore[no-any-return]
        return errand.run()

    def _portable(self, errand: Errand[Any]) -> _Portable | None:
        if not all(tree in self._trees for tree in errand.trees):
            return None
        return errand.question, tuple(map(self._trees.index, errand.trees)), errand.arguments

    @contextlib.contextmanager
    def forked(self, plugin: Plugin) -> Iterator[None]:
        """Start the children, if that is possible."""
        try:
            with (
                _child(self._answer_questions, self._trees, AT_ONCE) as self._free_lines,
                _child(self._work_ahead, self._trees, 1) as to_second_child,
            ):
                self._turns = Turns(plugin) if self._free_lines else None
                self._announced = next(iter(to_second_child), None)
                yield
        finally:
            self._turns, self._free_lines, self._announced = None, [], None

    def _answer_questions(self, lines: list[Connection]) -> None:
        os.nice(_NICE_TO_ANSWER)
        answer = functools.cache(self._run)
        expected: deque[_Portable] = deque()
        while True:
            ready = cast("list[Connection]", wait(lines, timeout=0 if expected else None))
            if not ready:
                answer(expected.popleft())
            for line in ready:
                if isinstance(message := line.recv(), _Expected):
                    expected += message.errands
                else:
                    line.send(answer(message))

    def _work_ahead(self, lines: list[Connection]) -> None:
        _close(self._free_lines)  # or the first child would outlive a parent that is killed
        [parent] = lines
        errands = parent.recv()
        os.nice(_NICE_TO_WORK_AHEAD)
        for errand in reversed(errands):
            parent.send(self._run(errand))

    def _run(self, portable: _Portable) -> object:
        question, indexes, arguments = portable
        return question(*(self._trees[index] for index in indexes), *arguments)


@contextlib.contextmanager
def _child(
    work: Callable[[list[Connection]], None], trees: list[Tree], lines: int
) -> Iterator[list[Connection]]:
    """Run `work` in a child until the block ends. Give the lines to it, if there can be a child."""
    pipes = [multiprocessing.Pipe() for _ in range(lines)]
    ours, theirs = [one for one, _ in pipes], [other for _, other in pipes]
    child = _fork() if _may_fork(trees) else None
    if child == 0:
        try:
            _close(ours)
            work(theirs)
        finally:
            os._exit(0)
    _close(theirs)
    try:
        yield list(ours) if child else []
    finally:
        _close(ours)
        if child:
            with contextlib.suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _close(lines: list[Connection]) -> None:
    for line in lines:
        line.close()


def _may_fork(trees: list[Tree]) -> bool:
    if (os.cpu_count() or 1) == 1 or not all(tree.make_shareable() for tree in trees):
        return False
    return threading.active_count() == 1


def _fork() -> int | None:
    with contextlib.suppress(OSError):
        return os.fork()
    return None
