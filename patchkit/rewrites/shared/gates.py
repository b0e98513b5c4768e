"""Writing the hooks on functions into a module, around whatever other patches made of them.

A function that is defined once, with no decorator but a binder, needs only this:

    # patchkit: log
    def _patchkit_call_mine__log(*args, _original=None, _with=_patchkit.lazy(...), **kwargs):
        return _with.log(_original, *args, **kwargs)

    @_patchkit.forwarded_by(_patchkit_call_mine__log)
    def start(): ...

Any other gets a `_patchkit.Wrap`, which is shown the function below and above each decorator, and
after each statement that binds the name again. It decides at run time where the hooks belong.

A `replace` with `only_if` is written as a hook too, innermost, which is not given the original.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import (
    bindings,
    call_shapes,
    compilers,
    conditional,
    forwarders,
    guards,
)
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import LaterPass, Stage
from patchkit.rewrites.shared.context import statement_with
from patchkit.rewrites.shared.forwarders import UserFunction
from patchkit.rewrites.shared.functions import opaque_decorators
from patchkit.rewrites.shared.snippets import RUNTIME, block, identifier, quoted
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import parsing
from patchkit.syntax.changes import AddDecorator, InsertAfter, InsertBefore, SourceChange
from patchkit.syntax.nodes import Function, decorator_names, dotted, statements, walk_own
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text

_FRAME_GETTERS = {"sys._getframe", "inspect.currentframe", "inspect.stack"}
_OTHER_VERBS_DECORATORS = (f"{RUNTIME}.forwarded_by", f"{RUNTIME}.adaptable")


@dataclass(frozen=True)
class Hook:
    """One patch's hook on a function, with what the unpatched release says of that function."""

    patch: Patch
    package: str  # against which the module's relative imports are resolved
    path: tuple[str, ...]  # of the function in its module
    function: UserFunction
    mirrored: str  # the parameters that its forwarder may have, as `call_shapes` gives them
    stars: frozenset[str]  # the modules whose star import may bind the name again
    is_set_by_reflection: bool  # `global` or `globals()` may bind it too


def request(target: BoundTarget, function: UserFunction) -> LaterPass[Hook]:
    """Ask for the calls of a target that has a `def` to go to the user's function."""
    entry = target.patch.entry
    hook = Hook(
        patch=target.patch,
        package=target.module.package,
        path=target.site.target.path,
        function=function,
        mirrored=call_shapes.mirrored_parameters(entry, target.functions[-1], target.surface),
        stars=target.stars,
        is_set_by_reflection=target.is_set_by_reflection,
    )
    return LaterPass(target.module.name, Stage.DEFINITIONS, put_in, hook)


def warnings(target: Target, functions: list[Function]) -> list[str]:
    """What `lint` says of functions that would notice a gate."""
    calls = [node for function in functions for node in walk_own(function)]
    if _FRAME_GETTERS.isdisjoint(dotted(node.func) for node in calls if isinstance(node, ast.Call)):
        return []
    return [f"{target} looks at its caller's frame, and will find the hook's there."]


def placement_name(patch: Patch) -> str:
    """The variable that holds a target's `Wrap`. Its first hook has one, and each replacement."""
    return identifier(patch, "wrap")


def put_in(source: str, hooks: list[Hook]) -> str:
    """A module's source with its hooks. Raises SyntaxError if another patch took a target away."""
    module = _ModuleAfterChanges(source, hooks[0].package)
    by_target: dict[tuple[str, ...], list[Hook]] = {}
    for hook in sorted(hooks, key=lambda hook: hook.patch.entry.passes_original):
        by_target.setdefault(hook.path, []).append(hook)
    changes: list[SourceChange] = []
    for stacked in by_target.values():
        function = _WrappedFunction(module, stacked)
        changes += [function.declaration(), *function.decorators(), *function.rebindings()]
    return apply_changes(module.text, module.tree, changes).source


@dataclass(frozen=True)
class _Body:
    """The body of the module or of a class."""

    statements: list[ast.stmt]
    scope: BodyScope
    outermost_class: ast.stmt | None = None  # the one in the module's scope that holds this body


class _BindingInBody(NamedTuple):
    body: _Body
    node: ast.stmt


class _ModuleAfterChanges:
    """A module as the other patches left it, of which the static model knows nothing."""

    def __init__(self, source: str, package: str) -> None:
        self.text = Text(source)
        self.tree = parsing.parse(source)
        self.scope = read_scope(self.tree.body, package)
        self._package = package
        self._bodies: dict[tuple[str, ...], list[_Body]] = {(): [_Body(self.tree.body, self.scope)]}

    def bindings_of(self, path: tuple[str, ...], stars: frozenset[str]) -> list[_BindingInBody]:
        """The statements that bind a function's name, in the module or in its class."""
        name = path[-1]
        bodies: list[_Body] = []
        for body in self._bodies_of(path[:-1]):
            if name in body.scope.history:
                if body.outermost_class in self.tree.body:
                    bodies.clear()  # of `class A` and a later `class A(A)`, the later one counts
                bodies.append(body)
        return [
            _BindingInBody(body, node)
            for body in bodies
            for node in bindings.of_name(name, body.statements, body.scope, stars)
            if not _is_adapter(node)
        ]

    def _bodies_of(self, path: tuple[str, ...]) -> list[_Body]:
        """A class has several if it is defined on several branches."""
        if path not in self._bodies:
            bodies = []
            for holder in self._bodies_of(path[:-1]):
                for binding in holder.scope.history.get(path[-1], ()):
                    if isinstance(cls := binding.node, ast.ClassDef):
                        scope = read_scope(cls.body, self._package)
                        bodies.append(_Body(cls.body, scope, holder.outermost_class or cls))
            self._bodies[path] = bodies
        return self._bodies[path]

    def stands_first(self, statement: ast.stmt) -> bool:
        return self.text.stands_first(self.text.start(statement))


class _WrappedFunction:
    """One function with all its hooks, and the three kinds of change that they need."""

    def __init__(self, module: _ModuleAfterChanges, hooks: list[Hook]) -> None:
        first_hook = hooks[0]
        self._module = module
        self._hooks = hooks
        self._path = first_hook.path
        self._name = self._path[-1]
        self._is_reflected = first_hook.is_set_by_reflection
        self._bindings = module.bindings_of(self._path, first_hook.stars)
        if not self._bindings:
            target = ".".join(self._path)
            raise parsing.problem(f"{target}, which is to be wrapped, is no longer defined")
        self._functions = [node for _, node in self._bindings if isinstance(node, Function)]
        self._assignments = bindings.assignments_from_outside(self._path, module.tree.body)
        self._templates = ", ".join(forwarders.template_name(hook.patch) for hook in hooks)
        self._wrap = placement_name(first_hook.patch)
        self._replacements = [hook for hook in hooks if not hook.patch.entry.passes_original]

    @property
    def _is_bound_once(self) -> bool:
        return len(self._bindings) == 1 and not self._assignments and not self._is_reflected

    @property
    def _is_plain(self) -> bool:
        """Whether it needs no `Wrap`."""
        if not self._is_bound_once or not self._functions:
            return False
        return not _upstreams_decorators(self._functions[0])

    def declaration(self) -> InsertBefore:
        """The templates, as late as they can stand, since a hook may use what comes before."""
        body, first = self._bindings[0]
        anchor = body.outermost_class or first
        if not self._is_bound_once or not self._module.stands_first(anchor):
            anchor = statement_with(self._module.tree.body, anchor)

        redispatch = _redispatch(self._functions, ".".join(self._path))
        code = ""
        for hook in self._hooks:
            once = redispatch if hook.patch.entry.passes_original else ""
            template = forwarders.template(hook.patch, hook.function, hook.mirrored, once)
            code += block(hook.patch, template, gap="") + "\n\n"
        if not self._is_plain:
            code += f"{self._placement()}\n\n\n"
        return InsertBefore(anchor, code)

    def _placement(self) -> str:
        """The statement that makes the `Wrap`."""
        names = [self._wrap, *(placement_name(hook.patch) for hook in self._replacements[1:])]
        arguments = self._templates
        if self._replacements and not self._is_bound_once:
            arguments += f", instead=[{', '.join(map(_choice, self._replacements))}]"
        return f"{' = '.join(names)} = {RUNTIME}.Wrap({arguments})"

    def decorators(self) -> Iterator[AddDecorator]:
        """One right above each `def`, and one above each of upstream's that is no binder."""
        innermost = f"{self._wrap}.start"
        if self._is_plain:
            innermost = f"{RUNTIME}.forwarded_by({self._templates})"
        for function in self._functions:
            if not compilers.tracer(function, self._module.scope):
                yield AddDecorator(function, innermost, above=_other_verbs_decorator(function))
                for decorator in _upstreams_decorators(function):
                    yield AddDecorator(function, f"{self._wrap}.outward", above=decorator)

    def rebindings(self) -> Iterator[InsertAfter]:
        """What hooks the name again, after each statement that may have bound it anew."""
        codes = dict(filter(None, map(self._after_binding, self._bindings)))
        holder = ".".join(self._path[:-1])
        for statement in self._assignments:
            codes[statement] = f"{self._wrap}.rebound_member({holder}, {quoted(self._name)})"
        if self._is_reflected:
            top_level = self._module.tree.body
            again = self._rebinding("rebound")
            for statement in bindings.through_global(self._name, top_level):
                if self._module.stands_first(statement):
                    codes[statement] = again
            codes.setdefault(top_level[-1], guards.if_bound(self._name, again))
        for statement, code in codes.items():
            yield InsertAfter(statement, block(self._hooks[-1].patch, code, gap=""))

    def _after_binding(self, binding: _BindingInBody) -> tuple[ast.stmt, str] | None:
        """The statement after which a binding needs code, and that code. Most `def`s need none."""
        body, node = binding
        if isinstance(node, Function):
            tracer = compilers.tracer(node, self._module.scope)
            if tracer is None:
                return None
            return node, self._rebinding("outside", compilers.for_forwarder(tracer))

        statement = statement_with(body.statements, node)
        if statement is node and bindings.decorates(node, self._name):
            return statement, self._rebinding("outward", "True")
        if body.outermost_class:
            code = self._rebinding("rebound", "in_class=True")
        else:
            code = self._rebinding("rebound")
        if statement is not node or self._name not in body.scope.names:
            code = guards.if_bound(self._name, code)
        return statement, code

    def _rebinding(self, method: str, *more_arguments: str) -> str:
        """The statement that binds the name to what a method of the `Wrap` makes of it."""
        arguments = ", ".join([self._name, *more_arguments])
        return f"{self._name} = {self._wrap}.{method}({arguments})"


def _choice(replacement: Hook) -> str:
    """A function that gives what to bind, where the name turns out to be a class's or a value's."""
    holder, callee = replacement.function
    chosen = conditional.at_binding(replacement.patch, callee, "_original")
    return f"lambda _original, _with={holder}: {chosen}"


def _is_adapter(node: ast.stmt) -> bool:
    """Whether it is the line by which `signature` binds its adapter, outside the hooks."""
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(ast.Call(maker)))):
            return dotted(maker) == f"{RUNTIME}.Change"
    return False


def _other_verbs_decorator(function: Function) -> ast.expr | None:
    """The innermost decorator, if `replace` or `signature` put it there. The hooks go around it."""
    names = decorator_names(function)
    return function.decorator_list[-1] if names and names[-1] in _OTHER_VERBS_DECORATORS else None


def _upstreams_decorators(function: Function) -> list[ast.expr]:
    """The decorators that are neither binders nor patchkit's own."""
    own = _other_verbs_decorator(function)
    return [decorator for decorator in opaque_decorators(function) if decorator is not own]


def _redispatch(functions: list[Function], own_name: str) -> str:
    """How the runtime tells a dispatcher's second call from recursion, or "" if there is none.

    A function may hand itself to a dispatcher, as in `return dispatch(f, (x,), x, y)`, which calls
    it again. The hooks must not run a second time then.
    """
    kind = ""
    for function in functions:
        for call in walk_own(function):
            if isinstance(call, ast.Call) and call.args and dotted(call.args[0]) == own_name:
                if _hands_over_the_call(function, call):
                    return "always"
                kind = "by arguments"
    return kind


def _hands_over_the_call(function: Function, call: ast.Call) -> bool:
    """Whether the function returns the dispatcher's result, having passed its own arguments on."""
    arguments = function.args
    first_parameter = [*arguments.posonlyargs, *arguments.args, arguments.vararg][0]
    if first_parameter is None:
        return False
    # The first two arguments are the function, and the operands to look at.
    passed = [*call.args[2:], *(keyword.value for keyword in call.keywords)]
    names = {dotted(node.value if isinstance(node, ast.Starred) else node) for node in passed}
    returned = [node.value for node in statements(function.body) if isinstance(node, ast.Return)]
    return call in returned and first_parameter.arg in names
