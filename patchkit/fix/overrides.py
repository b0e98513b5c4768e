"""`signature`: an old override gets the current parameters, and makes its old ones from them."""

from __future__ import annotations

import ast
from inspect import Parameter as Kinds

from patchkit.fix import calls, listings, mappings
from patchkit.fix.calls import Change
from patchkit.fix.sources import Edit, Source, Unsafe
from patchkit.manifests import fragments
from patchkit.plugin.values import Values
from patchkit.surface.parameters import POSITIONAL, VARIADIC, Parameter, named, of_arguments
from patchkit.surface.scope import Function, decorator_names, without_docstring
from patchkit.syntax import parsing

_BLIND_TO_PARAMETERS = {
    "staticmethod",
    "classmethod",
    "abstractmethod",
    "override",
    "final",
    "no_grad",
    "inference_mode",
}


def own_parameters(function: Function) -> list[Parameter]:
    found = of_arguments(function.args)
    return (
        found[1:]
        if "staticmethod" not in decorator_names(function) and found and found[0].kind in POSITIONAL
        else found
    )


def is_old(change: Change, function: Function) -> bool:
    own = own_parameters(function)
    if change.name == "__init__" and (change.fit.is_relative or list(named(own)) != list(named(change.old))):
        return False  # a constructor with parameters of its own
    return bool(change.gone & named(own).keys()) or lacks_current(change, own)


def lacks_current(change: Change, own: list[Parameter]) -> bool:
    """Whether a parameter that only the current signature has would have nowhere to go."""
    known, kinds = {*named(own), *named(change.old)}, {parameter.kind for parameter in own}
    return any(
        (Kinds.VAR_POSITIONAL if parameter.kind in POSITIONAL else Kinds.VAR_KEYWORD) not in kinds
        for name, parameter in named(change.fit.current or []).items()
        if name not in known
    )


def convert(source: Source, values: Values, change: Change, function: Function) -> list[Edit]:
    fit, own, old = change.fit, own_parameters(function), named(change.old)
    if fit.current is None:
        raise Unsafe("the current parameters are not known: give --against")
    names, current = named(own), named(fit.current)
    if {each.rpartition(".")[2] for each in decorator_names(function)} - _BLIND_TO_PARAMETERS:
        raise Unsafe("a decorator may depend on its parameters")
    if any(each.kind in VARIADIC for each in own) and not fit.to_old.keys() | change.gone <= names.keys():
        raise Unsafe("its *args or **kwargs may take old arguments")
    if {each.kind for each in fit.current if each.kind in VARIADIC} - {each.kind for each in own}:
        raise Unsafe("upstream takes *args or **kwargs, and it does not")
    extra = [each for name, each in names.items() if name not in old and name not in current]
    if extra:
        raise Unsafe(f"it has a parameter of its own, `{extra[0].name}`")
    used = {each.id for statement in function.body for each in ast.walk(statement) if isinstance(each, ast.Name)}
    assigned: dict[str, str] = {}
    read: set[str] = set()
    edits = []
    for name, parameter in names.items():
        if name in fit.to_old:
            free = fragments.free_names(fit.to_old[name])
            is_sure = any(current[each].is_required for each in free if each in current)
            if not is_sure and _dump(parameter.default) != _dump(old[name].default if name in old else None):
                raise Unsafe(f"its own default for `{name}` would be lost")
            read.update(free)
            assigned[name] = mappings.substituted(change.patch.entry.to_old[name], {})
            outside = [each for each in free if each not in current]
            edits += calls.provide(source, values, change, outside, function.body[0])
        elif name not in current and name in used:
            if parameter.default is None or not isinstance(parameter.default, ast.Constant):
                raise Unsafe(f"`to_old` does not give `{name}`")
            assigned[name] = source.text.segment(parameter.default)
    for name in (each for each in current if each not in names):
        if name in used:
            raise Unsafe(f"its body already uses the name `{name}`")
        if name not in read and name not in change.drop:
            raise Unsafe(f"it would silently ignore `{name}`, which neither `to_old` reads nor `drop` lists")
    edits.append(_header(source, function, fit.current, own))
    # Each mapping reads the parameters as they came.
    if len(assigned) > 1 and read & assigned.keys():
        assigned = {", ".join(assigned): ", ".join(assigned.values())}
    lines = [f"{name} = {code}" for name, code in assigned.items() if name != code]
    body = without_docstring(function.body)
    anchor = (body or function.body)[0]
    separator = source.separator(anchor)
    at = source.text.start(anchor) if body else source.text.end(anchor)
    if body and separator != "; ":
        # Above the comments that speak of the first statement.
        line = min([anchor.lineno, *(each.lineno for each in getattr(anchor, "decorator_list", ()))])
        while source.text.lines[line - 2].startswith(source.text.indent_at(at) + "#"):
            line -= 1
        at = source.text.offset(line) + len(source.text.indent_at(at))
    return [*edits, Edit(at, at, "".join(each + separator if body else separator + each for each in lines))]


def _dump(node: ast.expr | None) -> str:
    return ast.dump(node) if node else ""


def _header(source: Source, function: Function, current: list[Parameter], own: list[Parameter]) -> Edit:
    listing = listings.of_parameters(source, function)
    places = [index for index, item in enumerate(listing.items) if item not in ("*", "/")]
    receiver = len(places) - len(own)
    written = {each.name: (index, listing.items[index]) for each, index in zip(own, places[receiver:], strict=True)}
    names = named(own)
    spare = [index for name, (index, _) in written.items() if name in names and name not in named(current)]
    wanted = sorted([*named(current).values(), *(x for x in own if x.kind in VARIADIC)], key=lambda each: each.kind)
    items: list[listings.Item] = [(0, listing.items[0])] if receiver else []
    before = None
    for each in wanted:
        if before == Kinds.POSITIONAL_ONLY != each.kind:
            items.append((None, "/"))
        if each.kind == Kinds.KEYWORD_ONLY and before not in (Kinds.KEYWORD_ONLY, Kinds.VAR_POSITIONAL):
            items.append((None, "*"))
        before = each.kind
        index, text = written.get(each.name) or (spare.pop(0) if spare else None, each.name)
        if each.default and (each.name not in names or names[each.name].default is None):
            if not mappings.is_literal(each.default):
                raise Unsafe(f"the default of `{each.name}` is not a literal")
            text += (" = " if ":" in text else "=") + ast.unparse(each.default)
        items.append((index, text))
    items += [(None, "/")] if before == Kinds.POSITIONAL_ONLY else []
    try:
        parsing.parse(f"def f({', '.join(text for _, text in items)}): pass")
    except SyntaxError:
        raise Unsafe("its defaults do not fit the current order of the parameters") from None
    return listing.edit(items)
