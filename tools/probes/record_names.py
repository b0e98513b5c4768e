"""Imports every module of a package and writes what is in it, for tools/bench/model.py.

python record_names.py PACKAGE NEIGHBOUR_FOLDER OUTPUT

It runs in the CPU stack, so it uses the standard library alone, and nothing of the model that it is
to judge.
"""

import importlib
import importlib.machinery
import importlib.util
import inspect
import json
import os
import re
import sys
import types
import warnings
from pathlib import Path
from typing import Any

# Programs that do their work when imported.
SCRIPTS = re.compile(
    r"(^|\.)(__main__|setup|examples?|benchmarks|\w+_example|scripts?|_autoheuristic)(\.|$)"
)
WORD = re.compile(r"[A-Za-z_]\w*")
own_names: dict[str, list[str]] = {}


def refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise OSError("no network while recording")


def note_names_after_each_body(package: str) -> None:
    """So that what other modules assign later can be told apart."""
    execute = importlib.machinery.SourceFileLoader.exec_module

    def exec_module(self: Any, module: types.ModuleType) -> None:
        name = self.name
        execute(self, module)
        if name.partition(".")[0] == package:
            own_names[name] = list(vars(module))

    importlib.machinery.SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign]


def describe_class(cls: type) -> dict[str, Any]:
    initialiser = cls.__init__  # type: ignore[misc]
    asks_class = initialiser is object.__init__ or "__signature__" in dir(cls)
    constructor: Any = cls if asks_class else initialiser
    try:
        parameters = list(inspect.signature(constructor).parameters.values())
        if (
            constructor is not cls
            and parameters
            and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL
        ):
            del parameters[0]
        signature = [
            [given.name, int(given.kind), given.default is not given.empty] for given in parameters
        ]
    except Exception:
        signature = None
    generated = any(
        hasattr(cls, mark) for mark in ("__dataclass_fields__", "__struct_fields__", "_fields")
    )
    members = sorted({*dir(cls), *(name for base in cls.__mro__ for name in vars(base))})
    return {
        "members": members,
        "signature": signature,
        "generated": generated or hasattr(cls, "__pydantic_fields__"),
    }


def describe(name: str, module: Any, files: list[Path]) -> dict[str, Any]:
    final = [key for key in vars(module) if isinstance(key, str)]
    served, undecided = [], []
    if "__getattr__" in final or type(module) is not types.ModuleType:
        words = {
            word
            for file in files
            if file.exists()
            for word in WORD.findall(file.read_text("utf-8"))
        }
        for word in sorted(words - set(final)):
            try:
                getattr(module, word)
                served.append(word)
            except (AttributeError, ImportError):
                pass
            except Exception:
                undecided.append(word)
    classes = {
        key: describe_class(value)
        for key, value in list(vars(module).items())
        if issubclass(type(value), type) and (value.__module__, value.__qualname__) == (name, key)
    }
    own = [key for key in own_names.get(name, final) if key in final or key in served]
    return {
        "own": own,
        "later": sorted(set(final) - set(own)),
        "served": served,
        "undecided": undecided,
        "classes": classes,
    }


def main(package: str, neighbour: str, output: str) -> None:
    warnings.simplefilter("ignore")
    sys.addaudithook(refuse_network)
    sys.argv[1:] = []
    note_names_after_each_body(package)
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin
    root = Path(spec.origin).parent.parent
    imported, failed, skipped = {}, {}, []
    for file in sorted((root / package).rglob("*.py")):
        path = file.relative_to(root)
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        if SCRIPTS.search(name) or not all(part.isidentifier() for part in name.split(".")):
            skipped.append(name)
            continue
        try:
            imported[name] = importlib.import_module(name), path
        except (Exception, SystemExit) as error:
            failed[name] = type(error).__name__
        except BaseException as error:  # a test module that skips itself
            if isinstance(error, KeyboardInterrupt):
                raise
            failed[name] = type(error).__name__
    modules = {
        name: {"path": str(path), **describe(name, module, [root / path, Path(neighbour, path)])}
        for name, (module, path) in imported.items()
    }
    record = {"root": str(root), "modules": modules, "failed": failed, "skipped": skipped}
    Path(output).write_text(json.dumps(record), "utf-8")
    os._exit(0)  # some of these modules leave threads and exit handlers behind


if __name__ == "__main__":
    main(*sys.argv[1:])
