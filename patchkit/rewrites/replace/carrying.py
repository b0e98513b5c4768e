"""Which of upstream's decorators a function's replacement gets, and in what form."""

from __future__ import annotations

import ast

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import compilers, hooks
from patchkit.rewrites.shared.context import Site
from patchkit.rewrites.shared.snippets import RUNTIME, quoted
from patchkit.surface.scope import read_scope
from patchkit.syntax import fragments
from patchkit.syntax.nodes import Function, decorator_names
from patchkit.syntax.text import Text


def decorators(patch: Patch, site: Site, original: Function) -> list[tuple[str, str]]:
    """Each one's name, and the expression that takes its place, outermost first."""
    carried = []
    for decorator, name in zip(original.decorator_list, decorator_names(original), strict=True):
        if hooks.binder_kind(name):
            carried.append((hooks.binder_kind(name), ast.unparse(decorator)))
        elif decorator is compilers.tracer(original, site.module.scope):
            # It looks for itself in the function's source. What `with` names has its own.
            carried += [(name, ast.unparse(decorator))] if patch.entry.new_code else []
        elif name.rpartition(".")[2] != "abstractmethod":  # a replacement is an implementation
            call = fragments.expression(f"({ast.unparse(decorator)})(_function)")
            carried.append((name, unless_wrapper(patch, site, original, call, "_function")))
    return carried


def unless_wrapper(
    patch: Patch, site: Site, statement: ast.stmt, call: ast.expr, parameter: str
) -> str:
    """A decorator that evaluates `call` on its argument, and keeps the result unless that only wraps it."""
    # A lambda does not see the names of the class's body that it stands in, so it is handed those that it needs.
    earlier = (
        [node for node in site.body if node.lineno < statement.lineno]
        if len(site.target.path) > 1
        else []
    )
    members = read_scope(earlier, "").names
    needed = [name for name in fragments.free_names(call) if name in members and name != parameter]
    parameters = ", ".join([parameter, *(f"{name}={name}" for name in needed)])
    return f"{RUNTIME}.unless_wrapper(lambda {parameters}: {ast.unparse(call)}, {quoted(patch.id)})"


def into_code(code: str, own: Function, carried: list[tuple[str, str]]) -> str:
    """Merge them with the replacement's own. Where it has one of the same name, that stands for upstream's."""
    own_names = [hooks.binder_kind(name) or name for name in decorator_names(own)]
    upstreams = {name for name, _ in carried}
    if any(name in hooks.BINDERS and name not in upstreams for name in own_names):
        return (
            code  # it is another kind of member, for which upstream's decorators were not written
        )
    text = Text(code)
    lines = [text.before(text.start(decorator)) for decorator in own.decorator_list]
    lines.append(text.before(text.start(own, decorators=False)))

    above: dict[int, list[str]] = {}
    place = lines[0]
    for name, expression in carried:
        if name and name in own_names:
            place = lines[own_names.index(name) + 1]
        else:
            above.setdefault(place, []).append(f"@{expression}\n")
    for place in sorted(above, reverse=True):
        code = code[:place] + "".join(above[place]) + code[place:]
    return code
