"""What each verb demands of its keys' contents: names that are names, and code that parses."""

from __future__ import annotations

import ast
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from patchkit.errors import InputError, did_you_mean
from patchkit.manifests import fragments, schema
from patchkit.manifests.document import Document, Path
from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import parsing

T = TypeVar("T")


def listed(value: str | list[str]) -> list[str]:
    return value if isinstance(value, list) else [value] if value else []


@dataclass(frozen=True)
class _Place:
    source: Document
    path: Path

    def error(self, key: str | Path, cause: str, remedy: str, inner_line: int = 0) -> InputError:
        return self.source.error(self.path + ((key,) if isinstance(key, str) else key), cause, remedy, inner_line)

    def target(self, key: str, text: str) -> Target:
        # Python reads full-width letters in source as plain ones, so no program could spell such a name.
        if (plain := unicodedata.normalize("NFKC", text.strip())) != text.strip():
            raise self.error(key, f"`{text.strip()}` has characters that only look like plain ones", f"write `{plain}`")
        try:
            return Target.parse(text)
        except ValueError as error:
            raise self.error(key, str(error), "write package.module or package.module:Qualified.name") from None

    def code(self, key: str | Path, parser: Callable[[str], T], text: str) -> T:
        try:
            return parser(text)
        except SyntaxError as error:
            name = key if isinstance(key, str) else ".".join(map(str, key))
            line = min((error.lineno or 1) - (parser is fragments.expression), text.rstrip().count("\n") + 1)
            remedy = "correct it; code of several lines, or with `: ` or ` #`, belongs in a `|` block"
            raise self.error(key, f"`{name}` does not parse: {error.msg}", remedy, max(line, 1)) from None


def check_entry(source: Document, path: Path, verb: str, entry: Any) -> Target:
    place = _Place(source, path)
    target = place.target(verb, getattr(entry, verb))
    if target.package == "patchkit":
        raise place.error(verb, "patchkit cannot patch itself", "choose another target")
    if not target.path and verb in ("signature", "replace", "wrap"):
        remedy = f"separate the module from the name with a colon: {':'.join(target.module.rsplit('.', 1))}"
        raise place.error(verb, f"`{verb}` needs a name inside a module, and `{target}` is a module", remedy)
    if not target.path and "." not in target.module and verb in ("moved", "add"):
        raise place.error(verb, f"`{target}` is a top-level package", "name a module or a name inside a package")
    _CHECKS[verb](place, target, entry)
    return target


def _moved(place: _Place, target: Target, entry: schema.Moved) -> None:
    to = place.target("to", entry.to)
    if not target.path and to.path:
        raise place.error("to", f"`{target}` is a module, but `{to}` is a name", "write both with a colon, or neither")


def _signature(place: _Place, target: Target, entry: schema.Signature) -> None:
    old = place.code("old", fragments.old_parameters, entry.old)
    names = [node.arg for node in ast.walk(old.arguments) if isinstance(node, ast.arg)]
    for key, mappings in (("to_new", entry.to_new), ("to_old", entry.to_old)):
        for name, code in mappings.items():
            if not name.isidentifier():
                cause = f"`{name}` is not a parameter's name; inside {{...}} YAML splits code at its commas"
                raise place.error((key, name), cause, "put each mapping on a line of its own")
            if key == "to_old" and old.current_at is None and name not in names:
                cause = f"`{name}` is not among the parameters of `old`{did_you_mean(name, names)}"
                raise place.error((key, name), cause, "`to_old` makes old parameters, and `to_new` current ones")
            place.code((key, name), fragments.expression, code)
    if entry.old_call_if:
        place.code("old_call_if", fragments.expression, entry.old_call_if)
    for name in listed(entry.drop):
        if not name.isidentifier():
            raise place.error("drop", f"`{name}` is not a parameter's name", "write a list, such as [first, second]")
    for caller in listed(entry.callers):
        if place.target("callers", caller).path:
            raise place.error("callers", f"`{caller}` is not a module", "leave out the colon and what follows it")


def _defines(place: _Place, name: str, code: str) -> None:
    text = place.code("code", lambda text: fragments.definition_of(name, text), code)
    body = parsing.parse(text).body
    if name not in read_scope(body, "").names:
        raise place.error("code", f"`code` does not define `{name}`", f"define, assign or import `{name}` in it")
    for node in body:
        if isinstance(node, ast.ImportFrom) and (node.module == "__future__" or node.names[0].name == "*"):
            cause = "`code` becomes part of upstream's module, where this import would change other code"
            raise place.error("code", cause, "remove it, or import names one by one", node.lineno)


def _add(place: _Place, target: Target, entry: schema.Add) -> None:
    if target.path:
        _defines(place, target.name, entry.code)
    else:
        place.code("code", parsing.check_compiles, fragments.tidy(entry.code))


def _edit(place: _Place, target: Target, entry: schema.Edit) -> None:
    find = place.code("find", fragments.pattern, entry.find)
    replacement = place.code("with", fragments.pattern, entry.with_)
    if not find.nodes:
        raise place.error("find", "`find` holds no code", "give statements, an expression or a `def` header")
    if (find.kind == "header") != (replacement.kind == "header"):
        raise place.error("with", "only one of `find` and `with` is a header", "give both a body, or neither")
    for name in sorted(replacement.holes - find.holes):
        raise place.error("with", f"`${name}` does not stand in `find`", "use only the placeholders that `find` binds")


def _hook(place: _Place, target: Target, entry: schema.Replace | schema.Wrap) -> None:
    if bool(entry.with_) == bool(entry.code):
        raise place.error("with", "exactly one of `with` and `code` is needed", "give package.module:name, or the code")
    if entry.with_:
        if not place.target("with", entry.with_).path:
            remedy = f"separate the module from the name with a colon: {':'.join(entry.with_.rsplit('.', 1))}"
            raise place.error("with", f"`{entry.with_}` is a module", remedy)
    elif isinstance(entry, schema.Replace):
        _defines(place, target.name, entry.code)
    else:
        body = place.code("code", parsing.parse, fragments.tidy(entry.code)).body
        if not body or not isinstance(body[-1], (ast.FunctionDef, ast.AsyncFunctionDef)):
            raise place.error("code", "`code` must end in the hook", "end it with def hook(original, *args, **kwargs)")
        _defines(place, body[-1].name, entry.code)


_CHECKS: dict[str, Callable[[_Place, Target, Any], None]] = {
    "moved": _moved,
    "signature": _signature,
    "add": _add,
    "edit": _edit,
    "replace": _hook,
    "wrap": _hook,
}
