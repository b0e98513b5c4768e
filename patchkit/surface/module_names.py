"""The absolute name of a module, from its file's path or from a relative import."""

from __future__ import annotations

import ast


def module_name(path: str) -> str:
    """Return "a.b" for "a/b.py" or "a/b/__init__.py". The path starts at the top-level package."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_module_file(path: str) -> bool:
    """Whether an `import` statement can name a file: "a/b.py", but not "a/b-c.py" or "a/b.pyi"."""
    names = path.removesuffix(".py").split("/")
    return path.endswith(".py") and all(name.isidentifier() for name in names)


def package_of(module: str, is_package: bool) -> str:
    """Return a module's `__package__`, which is where its relative imports start."""
    return module if is_package else module.rpartition(".")[0]


def import_origin(statement: ast.ImportFrom, package: str) -> str:
    """Return the module that a `from` import reads: "a.c" for `from ..c import x` in package a.b.

    An import that climbs above its top-level package fails in Python. Its name is returned as
    written, with the dots, so that it is taken for no module.
    """
    written = statement.module or ""
    if not statement.level:
        return written
    enclosing = package.rsplit(".", statement.level - 1)
    if not package or len(enclosing) < statement.level:
        return "." * statement.level + written
    return f"{enclosing[0]}.{written}" if written else enclosing[0]
