"""Writing the hooks of `wrap` into a module, as lines between upstream's. The runtime does the rest.

```python
# patchkit: log
def _patchkit_call_mine__log(*args, _original=None, _with=_patchkit.lazy("plugin", "mine/log"), **kwargs):
    return _with.log(_original, *args, **kwargs)


@_patchkit.forwarded_by(_patchkit_call_mine__log)
def start(): ...
```
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import bindings, compilers, hooks
from patchkit.rewrites.shared.changes import Hook
from patchkit.rewrites.shared.context import statement_with
from patchkit.rewrites.shared.snippets import RUNTIME, block, identifier, quoted
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function, decorator_names, dotted, statements, walk_own
from patchkit.syntax.text import Text

Insertion = tuple[int, str]  # an offset, and the whole lines that go there


@dataclass(frozen=True)
class _Block:
    """The body of the module or of a class."""

    body: list[ast.stmt]
    scope: BodyScope
    outermost: ast.stmt | None = None  # the class in the module's scope that it lies in


class _Module:
    def __init__(self, source: str, package: str) -> None:
        self.text, self._package = Text(source), package
        self.body = parsing.parse(source).body
        self.scope = read_scope(self.body, package)
        self._blocks: dict[tuple[str, ...], list[_Block]] = {(): [_Block(self.body, self.scope)]}

    def blocks(self, path: tuple[str, ...]) -> list[_Block]:
        """A class may be defined on several branches."""
        if path not in self._blocks:
            self._blocks[path] = [
                _Block(cls.body, read_scope(cls.body, self._package), holder.outermost or cls)
                for holder in self.blocks(path[:-1])
                for cls in _classes(holder, path[-1])
            ]
        return self._blocks[path]


def _classes(holder: _Block, name: str) -> list[ast.ClassDef]:
    nodes = [binding.node for binding in holder.scope.history.get(name, ())]
    return [node for node in nodes if isinstance(node, ast.ClassDef)]


def put_in(source: str, package: str, wanted: list[tuple[Patch, Hook]]) -> str:
    """Raises SyntaxError if another patch took a target away."""
    if not source.endswith(("\n", "\r")):
        source += Text(source).newline
    module = _Module(source, package)
    by_target: dict[tuple[str, ...], list[tuple[Patch, Hook]]] = {}
    for patch, hook in wanted:
        by_target.setdefault(hook.path, []).append((patch, hook))
    targets = [_Target(module, path, stacked) for path, stacked in by_target.items()]

    # At one offset, what ends a statement comes first, then what is needed ahead of the next, then its decorators.
    insertions = [insertion for target in targets for insertion in target.rebindings()]
    insertions += [target.declaration() for target in targets]
    insertions += [insertion for target in targets for insertion in target.decorators()]
    pieces, position = [], 0
    for offset, lines in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [source[position:offset], lines.replace("\n", module.text.newline)]
        position = offset
    return "".join([*pieces, source[position:]])


class _Target:
    """One wrapped function, with all its hooks."""

    def __init__(
        self, module: _Module, path: tuple[str, ...], stacked: list[tuple[Patch, Hook]]
    ) -> None:
        self._module, self._text, self._path, self._stacked = module, module.text, path, stacked
        self._bindings = self._find_bindings()
        self._functions = [
            (holder, node) for holder, node in self._bindings if isinstance(node, Function)
        ]
        if not self._bindings:
            raise parsing.problem(f"{'.'.join(path)}, which is to be wrapped, is no longer defined")
        self._assignments = bindings.from_outside(path, module.body)
        self._templates = ", ".join(identifier(patch, "call") for patch, _ in stacked)
        self._wrap = identifier(stacked[0][0], "wrap")
        self._is_plain = len(self._bindings) == len(self._functions) == 1 and not self._assignments
        self._is_reflected = stacked[0][1].is_set_by_reflection
        self._is_plain = (
            self._is_plain
            and not self._is_reflected
            and not _open_decorators(self._functions[0][1])
        )

    def _find_bindings(self) -> list[tuple[_Block, ast.stmt]]:
        name, stars = self._path[-1], self._stacked[0][1].stars
        holders = [
            holder
            for holder in self._module.blocks(self._path[:-1])
            if name in holder.scope.history
        ]
        # Of `class A` and a later `class A(A)`, both with the method, the later one is the target.
        certain = [
            index for index, holder in enumerate(holders) if holder.outermost in self._module.body
        ]
        return [
            (holder, node)
            for holder in holders[certain[-1] if certain else 0 :]
            for node in bindings.of_name(name, holder.body, holder.scope, stars)
            if not _is_adapter(node)
        ]

    def declaration(self) -> Insertion:
        """The templates, as late as they can stand, since a hook's code may use what upstream has defined by then."""
        holder, first = self._bindings[0]
        anchor = holder.outermost or first
        is_used_elsewhere = len(self._bindings) > 1 or bool(self._assignments) or self._is_reflected
        if is_used_elsewhere or not self._text.stands_first(self._text.start(anchor)):
            anchor = statement_with(self._module.body, anchor)
        start = self._text.start(anchor)
        indent = self._text.block_indent(start)
        once = self._redispatch()
        lines = [
            block(
                patch,
                hooks.template(patch, hook.holder, hook.callee, hook.mirrored, once),
                indent,
                gap="",
            )
            + "\n\n"
            for patch, hook in self._stacked
        ]
        if not self._is_plain:
            lines.append(f"{indent}{self._wrap} = {RUNTIME}.Wrap({self._templates})\n\n\n")
        return self._text.before(start), "".join(lines)

    def decorators(self) -> Iterator[Insertion]:
        for _, node in self._functions:
            if compilers.tracer(node, self._module.scope):
                continue
            indent = self._text.block_indent(self._text.start(node))
            innermost = (
                f"{RUNTIME}.forwarded_by({self._templates})"
                if self._is_plain
                else f"{self._wrap}.start"
            )
            below = _other_verbs_decorator(node)
            start = self._text.start(below) if below else self._text.start(node, decorators=False)
            yield self._text.before(start), f"{indent}@{innermost}\n"
            for decorator in _open_decorators(node):
                yield (
                    self._text.before(self._text.start(decorator)),
                    f"{indent}@{self._wrap}.outward\n",
                )

    def rebindings(self) -> Iterator[Insertion]:
        """What hooks the name again, after each statement that may have bound it to something else."""
        name, patch = self._path[-1], self._stacked[-1][0]
        codes: dict[ast.stmt, str] = {}
        for holder, node in self._bindings:
            if isinstance(node, Function):
                if tracer := compilers.tracer(node, self._module.scope):
                    codes[node] = (
                        f"{name} = {self._wrap}.outside({name}, {compilers.for_forwarder(tracer)})"
                    )
                continue
            statement = statement_with(holder.body, node)
            if statement is node and bindings.decorates(node, name):
                codes[statement] = f"{name} = {self._wrap}.outward({name}, True)"
                continue
            in_class = ", in_class=True" if holder.outermost else ""
            code = f"{name} = {self._wrap}.rebound({name}{in_class})"
            codes[statement] = (
                code
                if name in holder.scope.names and statement is node
                else hooks.if_bound(name, code)
            )
        for statement in self._assignments:
            codes[statement] = (
                f"{self._wrap}.rebound_member({'.'.join(self._path[:-1])}, {quoted(name)})"
            )
        if self._is_reflected:
            again = f"{name} = {self._wrap}.rebound({name})"
            inside = bindings.through_global(name, self._module.body)
            codes |= {
                statement: again
                for statement in inside
                if self._text.stands_first(self._text.start(statement))
            }
            codes.setdefault(self._module.body[-1], hooks.if_bound(name, again))
        for statement, code in codes.items():
            indent = self._text.block_indent(self._text.start(statement))
            yield self._text.after(statement), block(patch, code, indent, gap="")

    def _redispatch(self) -> str:
        """How a second call from a dispatcher is told from recursion, if the function hands itself to one."""
        kinds = {_redispatch(node, ".".join(self._path)) for _, node in self._functions}
        return next((kind for kind in ("always", "by arguments") if kind in kinds), "")


def _is_adapter(node: ast.stmt) -> bool:
    """A `signature` patch rebinds the name to its adapter, which must stay outside the hooks."""
    return isinstance(node, ast.Assign) and bool(
        re.match(rf"{RUNTIME}\.Change\(", ast.unparse(node.value))
    )


def _other_verbs_decorator(node: Function) -> ast.expr | None:
    """An innermost decorator of `replace` or `signature`. It belongs to the function, so the hooks go around it."""
    own = ([f"{RUNTIME}.forwarded_by"], [f"{RUNTIME}.adaptable"])
    return node.decorator_list[-1] if decorator_names(node)[-1:] in own else None


def _open_decorators(node: Function) -> list[ast.expr]:
    return [
        decorator
        for decorator in hooks.other_decorators(node)
        if decorator is not _other_verbs_decorator(node)
    ]


def _redispatch(node: Function, own_name: str) -> str:
    """A dispatcher is handed the function, and the operands to look at, and then the arguments once more."""
    calls = [call for call in walk_own(node) if isinstance(call, ast.Call) and call.args]
    calls = [call for call in calls if dotted(call.args[0]) == own_name]
    returned = [
        statement.value for statement in statements(node.body) if isinstance(statement, ast.Return)
    ]
    first_parameter = [*node.args.posonlyargs, *node.args.args, node.args.vararg][0]
    for call in calls:
        later = [*call.args[2:], *(keyword.value for keyword in call.keywords)]
        passed_on = {
            dotted(argument.value if isinstance(argument, ast.Starred) else argument)
            for argument in later
        }
        if call in returned and first_parameter and first_parameter.arg in passed_on:
            return "always"
    return "by arguments" if calls else ""
