"""Which generated moves a reader must look at, since an old call may get another result.

`infer/changed_results.py` withholds a move whose result plainly changed. This finds those whose
result may have. Both definitions are reduced to what an old call runs, and then compared. Most
differences that remain are harmless, so none withholds a move by itself.
"""

import ast
import difflib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from patchkit.infer import headers
from patchkit.surface.parameters import of_arguments
from patchkit.syntax.nodes import Function, dotted

_REPORTING = re.compile(r"(.*\.)?_?(logger|log|logging|warnings)\.\w+")
_BRANCHES = (ast.If, ast.IfExp, ast.While)


class Suspicion(NamedTuple):
    kind: str
    where: str  # the function, the member or the variable
    before: str
    after: str

    def diff(self) -> list[str]:
        before, after = self.before.splitlines(), self.after.splitlines()
        return list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]


def suspicions(old_text: str, new_text: str) -> list[Suspicion]:
    """Return each way in which a definition's successor may act otherwise."""
    old, new = headers.statement(old_text), headers.statement(new_text)
    if old is None or new is None:
        is_same = old_text.split()[1:] == new_text.split()[1:]
        return [] if is_same else [Suspicion("unreadable", "", old_text, new_text)]
    return list(_of_definitions(old, new))


def _of_definitions(old: ast.stmt, new: ast.stmt) -> Iterator[Suspicion]:
    if isinstance(old, Function) and isinstance(new, Function):
        yield from _of_functions(old, new)
    elif isinstance(old, ast.ClassDef) and isinstance(new, ast.ClassDef):
        successors = _members(new)
        # A member that is gone raises, and a new one is not called by an old program.
        for name, member in _members(old).items():
            if name in successors:
                yield from _of_definitions(member, successors[name])
    elif isinstance(old, (ast.Assign, ast.AnnAssign)):
        value = new.value if isinstance(new, (ast.Assign, ast.AnnAssign)) else new
        if old.value and value and _shape(old.value) != _shape(value):
            yield Suspicion("value", _name(old), ast.unparse(old.value), ast.unparse(value))
    else:
        yield Suspicion("kind of definition", _name(old), ast.unparse(old), ast.unparse(new))


def _members(cls: ast.ClassDef) -> dict[str, ast.stmt]:
    # In reverse, so that a property's getter stands for it.
    return {name: node for node in reversed(cls.body) if (name := _name(node))}


def _name(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    if isinstance(node, ast.AnnAssign):
        return ast.unparse(node.target)
    return getattr(node, "name", "")


def _of_functions(old: Function, new: Function) -> Iterator[Suspicion]:
    before = {parameter.name: parameter for parameter in of_arguments(old.args)}
    after = {parameter.name: parameter for parameter in of_arguments(new.args)}
    for name, parameter in before.items():
        was, now = parameter.default, after[name].default if name in after else None
        if was and now and _shape(was) != _shape(now):
            yield Suspicion("default", f"{old.name}({name})", ast.unparse(was), ast.unparse(now))
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield Suspicion("order of parameters", old.name, ", ".join(before), ", ".join(after))

    # An old call leaves each new parameter at its default, unless `**kwargs` could take it.
    assigned = {
        node.id
        for node in ast.walk(new)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    fixed = {
        name: parameter.default
        for name, parameter in after.items()
        if name not in before.keys() | assigned and isinstance(parameter.default, ast.Constant)
        if not old.args.kwarg
    }
    old_body, new_body = _what_runs(old, {}), _what_runs(new, fixed)
    if _shape(old_body) != _shape(new_body):
        kind = _kind_of_difference(old_body, new_body)
        yield Suspicion(kind, old.name, ast.unparse(old_body), ast.unparse(new_body))


def _kind_of_difference(old: ast.Module, new: ast.Module) -> str:
    before, after = _conditions(old), _conditions(new)
    if before == after:
        return "computation"
    return "order of branches" if sorted(before) == sorted(after) else "branches"


def _conditions(body: ast.Module) -> list[str]:
    return [_shape(node.test) for node in ast.walk(body) if isinstance(node, _BRANCHES)]


def _shape(node: Any) -> str:
    """Return code with each name bare, since a move qualifies names and makes them public."""
    if isinstance(node, list):
        return f"[{' '.join(map(_shape, node))}]"
    if not isinstance(node, ast.AST):
        return str(node)
    if isinstance(node, ast.Constant):
        return repr(node.value)
    if isinstance(node, (ast.Name, ast.Attribute)) and (name := dotted(node)):
        return name.rpartition(".")[2].strip("_")
    parts = (_shape(value) for _, value in ast.iter_fields(node))
    return f"{type(node).__name__}({' '.join(parts)})"


def _what_runs(function: Function, fixed: dict[str, ast.Constant]) -> ast.Module:
    body = ast.Module(function.body, [])
    return ast.fix_missing_locations(_Reduction(fixed).visit(body))  # type: ignore[no-any-return]


class _Reduction(ast.NodeTransformer):
    """Leaves out what cannot change the result of a call that succeeds.

    That is types, messages, imports, checks that only raise, and the branches that `fixed` closes.
    """

    def __init__(self, fixed: dict[str, ast.Constant]) -> None:
        self.fixed = fixed

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.fixed.get(node.id, node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return self.generic_visit(ast.Assign([node.target], node.value)) if node.value else None

    def _left_out(self, node: ast.stmt) -> None:
        return None

    visit_Import = visit_ImportFrom = visit_Assert = visit_Pass = _left_out

    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return ast.Raise()

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        callee = dotted(node.value.func) if isinstance(node.value, ast.Call) else None
        if isinstance(node.value, ast.Constant) or _REPORTING.fullmatch(callee or ""):
            return None
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        # A new parameter that is only passed on has its counterpart's default, as a rule.
        node.keywords = [
            keyword for keyword in node.keywords if dotted(keyword.value) not in self.fixed
        ]
        is_cast = dotted(node.func) in ("cast", "typing.cast") and len(node.args) == 2
        return self.visit(node.args[1]) if is_cast else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt] | None:
        self.generic_visit(node)
        if (is_taken := _truth(node.test)) is not None:
            return node.body if is_taken else node.orelse
        only_raises = all(isinstance(statement, ast.Raise) for statement in node.body)
        return node.orelse if only_raises and (node.body or not node.orelse) else node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        if (is_taken := _truth(node.test)) is None:
            return node
        return node.body if is_taken else node.orelse


def _truth(test: ast.expr) -> bool | None:
    """Return the outcome of a test of constants, or None if it depends on more."""
    match test:
        case ast.Constant(value):
            return bool(value)
        case ast.UnaryOp(ast.Not(), operand) if (inner := _truth(operand)) is not None:
            return not inner
        case ast.Compare(ast.Constant(left), [ast.Is() | ast.IsNot() as op], [ast.Constant(right)]):
            return (left is right) == isinstance(op, ast.Is)
        case ast.BoolOp(op, operands):
            deciding = isinstance(op, ast.Or)
            return deciding if deciding in map(_truth, operands) else None
    return None
