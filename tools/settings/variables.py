"""The VLLM_* variables of one release."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.catalogue.settings import Kind, State
from patchkit.surface.tree import Tree
from tools.settings.declared import Declared, literal_text, state_told_by, strings_in
from tools.settings.definitions import Definitions

REGISTRY_FILE = "vllm/envs.py"
_NAME = re.compile(rb"VLLM_[A-Z0-9_]*[A-Z0-9]\b")
_READ_BEFORE = re.compile(rb"""(?:getenv\(|environ\.get\(|environ\[|_ENV\w* = )\s*["']\Z""")


class Uses(NamedTuple):
    """The names that occur outside the registry."""

    mentioned: set[str]
    read_directly: set[str]  # from os.environ, or through a constant such as `X_ENV = "VLLM_X"`


def uses(tree: Tree) -> Uses:
    found = Uses(set(), set())
    for path, source in tree.sources():
        if path != REGISTRY_FILE and (names := _NAME.findall(source)):
            found.mentioned.update(name.decode() for name in names)
            found.read_directly.update(_read_directly(source))
    return found


def _read_directly(source: bytes) -> set[str]:
    return {
        name[0].decode()
        for name in _NAME.finditer(source)
        if _READ_BEFORE.search(source[max(0, name.start() - 60) : name.start()])
    }


def variables(definitions: Definitions, used: Uses, once_used: set[str]) -> Iterator[Declared]:
    """Yield the registered variables, and those that are read without the registry.

    One that is still registered is ignored if an earlier release used it and this one does not.
    One that no release uses is for the build, for compiled code or for a plugin.
    """
    module = definitions.module(REGISTRY_FILE)
    lines = definitions.tree.read(REGISTRY_FILE).decode().splitlines()
    registry = definitions.values["environment_variables"]
    assert isinstance(registry, ast.Dict)
    defaults = _defaults(module)
    getters = {
        key.value: (key.lineno, getter)
        for key, getter in zip(registry.keys, registry.values, strict=True)
        if isinstance(key, ast.Constant) and isinstance(key.value, str)
    }
    for name, (line, _) in getters.items():
        if name.startswith("VLLM_"):
            text = _comment_above(lines, line)
            state = state_told_by(text)
            if name in once_used - used.mentioned and not _serves_another(name, getters):
                state = State.IGNORED
            yield Declared(Kind.VARIABLE, name, state, default=defaults.get(name), text=text)
    in_helpers = _read_directly(definitions.tree.read(REGISTRY_FILE))
    for name in sorted((used.read_directly | in_helpers) - getters.keys()):
        yield Declared(Kind.VARIABLE, name)


def _serves_another(name: str, getters: dict[str, tuple[int, ast.expr]]) -> bool:
    return any(name in strings_in(getter) for key, (_, getter) in getters.items() if key != name)


def _defaults(module: ast.Module) -> dict[str, str | None]:
    """Return the defaults that the registry's file states for type checkers."""
    defaults = {}
    for block in module.body:
        for statement in block.body if isinstance(block, ast.If) else ():
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                defaults[statement.target.id] = literal_text(statement.value)
    return defaults


def _comment_above(lines: list[str], line: int) -> str:
    start = line - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return " ".join(text.strip().lstrip("# ") for text in lines[start : line - 1])
