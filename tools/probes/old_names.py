"""Imports modules, then compares old names with their successors, for tools/verify/catalogue.py.

python old_names.py QUESTIONS ANSWERS

It runs in the CPU stack under --compat, and uses nothing of the runtime that it is to judge.
"""

import functools
import importlib
import inspect
import json
import os
import sys
import types
import warnings
from pathlib import Path
from typing import Any

from record_names import SCRIPTS, refuse_network  # type: ignore[import-not-found]


def get(target: str) -> Any:
    """As `from module import name` and attribute access get it."""
    module, _, qualified = target.partition(":")
    names = qualified.split(".") if qualified else []
    found = importlib.import_module(module)
    __import__(module, fromlist=names[:1])
    for name in names:
        found = getattr(found, name)
    return found


def forwards(old: str, new: str) -> bool:
    """A field exists on instances alone, so a stand-in for one shows where the old name reads."""
    owner, _, name = old.rpartition(".")
    is_as_deep = new.partition(":")[2].count(".") == old.partition(":")[2].count(".")
    is_direct = new.endswith(f".{name}") and is_as_deep
    if is_direct and get(owner) is get(new.rpartition(".")[0]):
        return True  # only its class moved
    module, _, qualified = new.partition(":")
    cls, names = get(owner), qualified.split(".")
    start = next(
        n for n in range(1, len(names)) if get(f"{module}:{'.'.join(names[:n])}") in cls.__mro__
    )
    instance = value = object()
    for step in reversed(names[start:]):
        instance = types.SimpleNamespace(**{step: instance})
    return inspect.getattr_static(cls, name).__get__(instance, cls) is value


def compare(old: str, new: str, is_conditional: bool) -> tuple[str, str]:
    module, _, qualified = new.partition(":")
    if SCRIPTS.search(module) and module not in sys.modules and ".benchmarks" not in module:
        return "script", ""
    try:
        importlib.import_module(module)
    except BaseException as error:  # some modules exit, or skip themselves as tests do
        return "needs more than a CPU", repr(error)
    is_field = False
    try:
        wanted = get(new)
    except AttributeError as error:
        if "." not in qualified:
            return "needs more than a CPU" if is_conditional else "successor absent", repr(error)
        is_field = True
    except Exception as error:
        return "needs more than a CPU", repr(error)
    home = old.partition(":")[0]
    try:
        importlib.import_module(home)
    except Exception as error:
        # The old module may need a GPU itself. One that only --compat breaks is reported among the
        # modules.
        missing_module = isinstance(error, ModuleNotFoundError) and error.name
        is_missing = missing_module and f"{home}.".startswith(f"{missing_module}.")
        return "old name fails" if is_missing else "needs more than a CPU", repr(error)
    try:
        if is_field:
            return ("same field" if forwards(old, new) else "different"), ""
        found = get(old)
    except Exception as error:
        return "old name fails", repr(error)
    # Each read of a class method binds it anew.
    same = found is wanted or (inspect.ismethod(found) and found == wanted)
    # A member of what is now a function.
    same |= isinstance(found, functools.partial) and found.args == (new,)
    return ("same object", "") if same else ("different", f"{type(found)} and {type(wanted)}")


def main(questions: str, answers: str) -> None:
    warnings.simplefilter("ignore")
    sys.addaudithook(refuse_network)
    sys.argv[1:] = []
    asked = json.loads(Path(questions).read_text("utf-8"))
    rows = []
    for module in asked["modules"]:
        try:
            importlib.import_module(module)
            rows.append(("module imports", module, ""))
        except BaseException as error:
            rows.append(("module fails", module, repr(error)))
    for old, new in asked["moves"]:
        verdict, detail = compare(old, new, new in asked["conditional"])
        rows.append((verdict, f"{old} -> {new}", detail))
    Path(answers).write_text(json.dumps(rows), "utf-8")
    os._exit(0)  # some of these modules leave threads and exit handlers behind


if __name__ == "__main__":
    main(*sys.argv[1:])
