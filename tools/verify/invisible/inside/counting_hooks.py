"""`hook_N` passes a call on and counts it.

With CALLS_FILE set, the calls of each function's body are counted too.

The bodies are counted by a tracer, which knows nothing of patchkit. Both counts are written at
exit.
"""

import atexit
import collections
import json
import os
import sys
import threading
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

_hook_calls: collections.Counter[int] = collections.Counter()
_body_calls: dict[int, list[Any]] = {}  # by the id of a code object: that object, and its count


def __getattr__(name: str) -> Callable[..., Any]:
    if not name.startswith("hook_"):
        raise AttributeError(name)
    index = int(name.removeprefix("hook_"))

    def hook(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        count(index)
        try:
            return original(*args, **kwargs)
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:
                count(index, -1)  # the arguments did not bind, so no body ran
            raise

    return hook


def count(index: int, calls: int = 1) -> None:
    if sys.gettrace() is _count_body:  # a test may put its own tracer in place for a while
        _hook_calls[index] += calls


def _count_body(frame: FrameType, event: str, argument: object) -> None:
    """A tracer that returns None hears of calls alone, and is much quicker than a profiler."""
    code = frame.f_code
    _body_calls.setdefault(id(code), [code, 0])[1] += 1


def _is_upstreams(code: CodeType) -> bool:
    return "_original" not in code.co_varnames[: code.co_kwonlyargcount + code.co_argcount]


def _write() -> None:
    sys.settrace(None)
    counted = [(code, calls) for code, calls in list(_body_calls.values()) if _is_upstreams(code)]
    bodies = [
        (code.co_filename, code.co_firstlineno, code.co_name, calls) for code, calls in counted
    ]
    with open(os.environ["CALLS_FILE"], "w", encoding="utf-8") as file:
        json.dump({"hooks": _hook_calls, "bodies": bodies}, file)


def count_bodies() -> None:
    if "CALLS_FILE" in os.environ:
        threading.settrace(_count_body)
        sys.settrace(_count_body)
        atexit.unregister(_write)
        atexit.register(_write)
