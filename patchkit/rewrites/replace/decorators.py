"""Which of upstream's decorators a function's replacement gets, and in what form.

A binder such as `classmethod` is repeated. Any other decorator is run on the replacement, in case
it registers or marks it, and the runtime discards the result if that only wraps the function.
"""

from __future__ import annotations

import ast
from typing import NamedTuple

from patchkit.rewrites.shared import compilers
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.functions import BINDERS, binder_kind, named_decorators
from patchkit.rewrites.shared.snippets import RUNTIME, quoted
from patchkit.surface.scope import read_scope
from patchkit.syntax import fragments, parsing
from patchkit.syntax.changes import AddDecorator
from patchkit.syntax.nodes import Function, decorator_names
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text


class CarriedDecorator(NamedTuple):
    name: str  # upstream's dotted name for it, or its kind if it is a binder
    code: str  # the expression that stands for it above the replacement


def carried(target: BoundTarget, original: Function) -> list[CarriedDecorator]:
    """What a replacement gets for the decorators of upstream's function, outermost first."""
    tracer = compilers.tracer(original, target.module.scope)
    decorators = []
    for name, decorator in named_decorators(original):
        code = ast.unparse(decorator)
        if binder_kind(name):
            decorators.append(CarriedDecorator(binder_kind(name), code))
        elif decorator is tracer:
            # It looks for itself in the function's source. What `with` names has its own.
            if target.patch.entry.provider is None:
                decorators.append(CarriedDecorator(name, code))
        elif name.rpartition(".")[2] != "abstractmethod":  # a replacement is an implementation
            call = fragments.expression(f"({code})(_function)")
            guarded = unless_wrapper(target, original, call, "_function")
            decorators.append(CarriedDecorator(name, guarded))
    return decorators


def unless_wrapper(target: BoundTarget, statement: ast.stmt, call: ast.expr, parameter: str) -> str:
    """A decorator that gives the result of `call`, or the function if that result only wraps it.

    In `call`, which is a part of `statement`, the function has the name `parameter`.
    """
    parameters = [parameter]
    if target.site.is_member:
        # A lambda does not see the names of the class's body that it stands in, so it gets them.
        earlier = [node for node in target.site.body if node.lineno < statement.lineno]
        members = read_scope(earlier, "").names.keys() - {parameter}
        parameters += [f"{name}={name}" for name in fragments.free_names(call) if name in members]
    function = f"lambda {', '.join(parameters)}: {ast.unparse(call)}"
    return f"{RUNTIME}.unless_wrapper({function}, {quoted(target.patch.id)})"


def added_to(code: str, target: BoundTarget, original: Function) -> str:
    """A replacement's code, with the decorators of upstream's function."""
    decorators = carried(target, original)
    tree = parsing.parse(code)
    for node in tree.body:
        if isinstance(node, Function) and node.name == target.name:
            return apply_changes(Text(code), tree, _merged(node, decorators)).source
    # The code binds the name in another way, such as by an import.
    lines = [code]
    for decorator in reversed(decorators):
        if decorator.name not in BINDERS:
            lines.append(f"{target.name} = {decorator.code}({target.name})")
    return "\n".join(lines)


def _merged(own: Function, decorators: list[CarriedDecorator]) -> list[AddDecorator]:
    """Put upstream's decorators among the replacement's own, and keep their order.

    Where the replacement has one of the same name, that stands for upstream's.
    """
    own_names = [binder_kind(name) or name for name in decorator_names(own)]
    upstreams = {decorator.name for decorator in decorators}
    if any(name in BINDERS and name not in upstreams for name in own_names):
        return []  # it is another kind of member, for which upstream's were not written

    places: list[ast.expr | None] = [*own.decorator_list, None]  # None is the innermost
    place = places[0]
    additions = []
    for name, code in decorators:
        if name and name in own_names:
            place = places[own_names.index(name) + 1]
        else:
            additions.append(AddDecorator(own, code, above=place))
    return additions
