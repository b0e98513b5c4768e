"""The calls that upstream itself makes, which say whether an override's gap is ever met."""

from __future__ import annotations

import ast
import bisect
import codecs
import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from patchkit.check.searching import text_search
from patchkit.check.searching.functions import functions_in
from patchkit.surface import binding
from patchkit.surface.module_names import module_name
from patchkit.surface.parameters import Parameter
from patchkit.surface.skimming import skim, without_long_strings
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import DefinitionNode, Function, dotted, string_value, walk_own
from patchkit.syntax.parsing import parse

BY_STRING = "<string>"  # the receiver of a call that names its method in a string
_NOWHERE = Target("")
_MOST_FILES = 60  # that are parsed for one question
# `pool.send("resize", args=...)` shows that `send` calls a method by its name.
_SENDER = re.compile(rb"""\.(\w+)\(\s*["']\w+["'],\s*args=""")
_IMPORT = re.compile(r"\nimport ([^\n#;]*)")
_ALIAS = re.compile(r"([\w.]+)(?: as (\w+))?")


class CallShape(NamedTuple):
    """One call in upstream's source."""

    name: str  # of the callee: `f` for `a.b.f(...)`, and "" if it has none
    receiver: str  # `a.b` for that call, and `super()` for `super().f(...)`
    positional: int
    keywords: frozenset[str]
    unpacks: bool
    place: Target  # the module, and the classes and functions that it stands in
    is_of_a_variable: bool = False  # the callee is a parameter or a local variable

    def misses(self, taken: list[Parameter]) -> bool:
        """Whether it does not bind to these parameters."""
        mismatch = binding.mismatch(taken, self.positional, self.keywords, more=self.unpacks)
        return mismatch is not None

    @property
    def is_on_a_class(self) -> bool:
        """Whether it is as in `Rotary.apply(x)`, going by the capitals."""
        return (
            self.receiver[:1].isupper()
            and self.receiver.isidentifier()
            and not self.receiver.isupper()
        )

    @property
    def may_hide_keywords(self) -> bool:
        """Whether it is as in `runner.run(**options)`, where a name says whose method it is."""
        return self.unpacks and bool(self.receiver)

    @property
    def only_forwards(self) -> bool:
        """Whether it is as in `def f(self, *args): self.inner.f(*args)`, which adds nothing."""
        is_delegation = self.receiver.startswith("self.") and self.place.name == self.name
        return is_delegation and self.unpacks and not self.keywords


class _Call(NamedTuple):
    node: ast.Call
    place: Target
    scope: ast.AST


def of_name(tree: Tree, name: str, beside: str = "") -> list[CallShape] | None:
    """Return the calls of anything of this name, or None if they are too many to read.

    With `beside`, only the files that have that word are read.
    """
    calls = _near(text_search.sources_with(tree, beside or name), f"{name}(")
    if calls is None:
        return None
    sent = tree.derived(_sent).get(name, [])
    return [_shape(call) for call in calls if _callee(call.node)[0] == name] + sent


def in_file(tree: Tree, path: str, name: str) -> list[CallShape]:
    """Return one file's calls of anything of this name."""
    calls = _near({path: text_search.sources(tree)[path]}, f"{name}(") or ()
    return [_shape(call) for call in calls if _callee(call.node)[0] == name]


def with_keyword(tree: Tree, keyword: str, hint: str) -> list[CallShape] | None:
    """Return the calls that pass a keyword, or None if they are too many to read.

    Of a common keyword, only the calls in files that have the `hint` are read.
    """
    calls = _near(text_search.sources_with(tree, keyword), f"{keyword}=")
    if calls is None:
        calls = _near(text_search.sources_with(tree, hint), f"{keyword}=")
    if calls is None:
        return None
    return [_shape(call) for call in calls if any(k.arg == keyword for k in call.node.keywords)]


def sent_names(tree: Tree) -> frozenset[str]:
    """Return the methods that are called by a string, as those of another process are."""
    return frozenset(tree.derived(_sent))


def _sent(tree: Tree) -> dict[str, list[CallShape]]:
    """Return `send("f", args=(a, b))` as the call `f(a, b)`, by the name."""
    holders = (source for source in text_search.sources(tree).values() if b"args=(" in source)
    senders = {name.decode() for source in holders for name in _SENDER.findall(source)}
    sent: dict[str, list[CallShape]] = {}
    for sender in sorted(senders):
        for call in _near(text_search.sources_with(tree, sender), f".{sender}(") or ():
            name = string_value(call.node.args[0]) if call.node.args else None
            if name and _callee(call.node)[0] == sender:
                sent.setdefault(name, []).append(_sent_shape(name, call))
    return sent


def _sent_shape(name: str, call: _Call) -> CallShape:
    given = {keyword.arg: keyword.value for keyword in call.node.keywords}
    arguments = getattr(given["args"], "elts", None) if "args" in given else []
    keywords: list[str | None] = []
    match given.get("kwargs"):
        case ast.Dict(keys=keys):
            keywords = list(map(string_value, keys))
        case ast.Call(func=ast.Name("dict"), args=[], keywords=pairs):
            keywords = [pair.arg for pair in pairs]
        case ast.expr():
            keywords = [None]
    unpacks = arguments is None or None in keywords or _has_star(arguments)
    named = frozenset(filter(None, keywords))
    return CallShape(name, BY_STRING, len(arguments or ()), named, unpacks, call.place)


def _near(sources: Mapping[str, bytes], text: str) -> list[_Call] | None:
    definition, use = f"def {text}".encode(), text.encode()
    users = {
        path: source
        for path, source in sources.items()
        if use in source and source.count(use) > source.count(definition)
    }
    if len(users) > _MOST_FILES:
        return None
    try:
        return [call for path, source in users.items() for call in _of_file(path, source, text)]
    except (SyntaxError, RecursionError):
        return None


def _of_file(path: str, source: bytes, text: str) -> Iterator[_Call]:
    """Leave out the calls into other libraries, such as `torch.zeros(...)`."""
    file = _cut(path, source)
    for code, syntax, place in file.pieces_with(text):
        lines = [number for number, line in enumerate(code.split("\n"), 1) if text in line]
        for call in _calls(syntax, lines, place):
            if _callee(call.node)[1].partition(".")[0] not in file.libraries:
                yield call


class _CutFile:
    def __init__(self, path: str, source: bytes) -> None:
        self._module = Target(module_name(path))
        plain = without_long_strings(source.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"))
        self._text = "\n" + plain.decode(errors="replace")
        self._functions = list(functions_in(self._module.module, self._text))
        self.libraries = {
            alias or name.partition(".")[0]
            for listed in _IMPORT.findall(self._text)
            for name, alias in _ALIAS.findall(listed)
            if name.partition(".")[0] != self._module.package
        }

    def pieces_with(self, text: str) -> list[tuple[str, ast.Module, Target]]:
        """Return the code, the syntax and the place of the functions that have a text.

        If it stands outside them too, the one piece is the whole module.
        """
        whole = self._text
        suspects = (f for f in self._functions if whole.find(text, f.start, f.limit) >= 0)
        holders = [(function.code, function.target.parent) for function in suspects]
        if sum(code.count(text) for code, _ in holders) == whole.count(text):
            with contextlib.suppress(SyntaxError):
                return [(code, _parsed(code), place) for code, place in holders]
        return [(whole, skim(whole.encode(), "<code>"), self._module)]


_cut = functools.lru_cache(maxsize=256)(_CutFile)
_parsed = functools.lru_cache(maxsize=64)(parse)


def _calls(scope: ast.AST, lines: list[int], place: Target) -> Iterator[_Call]:
    """Yield a scope's calls that have one of these lines. Other bodies are never parsed."""
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop()
        if isinstance(node, ast.stmt | ast.expr) and not _has_any(node, lines):
            continue
        if isinstance(node, DefinitionNode):
            yield from _calls(node, lines, place.child(node.name))
            continue
        if isinstance(node, ast.Call):
            yield _Call(node, place, scope)
        pending += ast.iter_child_nodes(node)


def _has_any(node: ast.stmt | ast.expr, lines: list[int]) -> bool:
    decorators = getattr(node, "decorator_list", None)
    index = bisect.bisect_left(lines, (decorators[0] if decorators else node).lineno)
    return index < len(lines) and lines[index] <= (node.end_lineno or 0)


def _callee(call: ast.Call) -> tuple[str, str]:
    """Return the callee's name and its receiver."""
    match call.func:
        case ast.Attribute(value=ast.Call(func=ast.Name("super")), attr=name):
            return name, "super()"
        case ast.Attribute(value=value, attr=name):
            return name, dotted(value) or ""
    return getattr(call.func, "id", ""), ""


def shape_of(node: ast.Call, place: Target = _NOWHERE) -> CallShape:
    keywords = frozenset(keyword.arg for keyword in node.keywords if keyword.arg)
    unpacks = _has_star(node.args) or len(keywords) < len(node.keywords)
    return CallShape(*_callee(node), len(node.args), keywords, unpacks, place)


def _shape(call: _Call) -> CallShape:
    shape = shape_of(call.node, call.place)
    is_local = isinstance(call.node.func, ast.Name) and shape.name in _variables(call.scope)
    return shape._replace(is_of_a_variable=is_local)


def _has_star(arguments: list[ast.expr]) -> bool:
    return any(isinstance(argument, ast.Starred) for argument in arguments)


@functools.lru_cache(maxsize=64)
def _variables(scope: ast.AST) -> set[str]:
    variables = set()
    for node in walk_own(scope) if isinstance(scope, Function) else ():
        if isinstance(node, ast.arg):
            variables.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            variables.add(node.id)
    return variables
