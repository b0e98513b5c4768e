"""What a caller does with the result of the call under way, for a function whose result changed.

The old result may go only to code that plainly cannot work with the current one. So the caller's
source is read, and the result is followed through variables and `return`. Each use has a name:

    .shape        x.shape                  [int]     x[0]           arithmetic   x / 2
    len()         len(x)                   [slice]   x[1:], x[:, 0] iteration    for y in x
    ids=          f(ids=x), {"ids": x}     [key]     any other      == [one]     x == [1]
    **            f(**x), {**x}            in        key in x       == [many]    x == [1, 2]
    b.f()         b.f(x), a.b.f(x)

Where the source is absent or shows no use, the caller gets the current result.
"""

from __future__ import annotations

import ast
import functools
import linecache
import sys
from collections.abc import Collection, Iterator
from types import FrameType

_RETURNED = "return"
# Code that does one of these takes the result for a mapping, or is ready for either kind.
_CURRENT_USES = frozenset(
    ["**", "[key]", "in", "dict()", "getattr()", "hasattr()", "isinstance()", "type()"]
)
_SCOPES = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def wants_old_result(
    function: str,
    old: object,
    current: object,
    signs: Collection[str],
    through: tuple[str, ...] = (),
) -> bool:
    """Whether the caller of the function so named has a use for `old`, and none for `current`.

    Such a use is one of `signs`, or an attribute that only `old` has. A use in `through` gives
    something that stands for the result, which is followed in its place.
    """
    uses = _uses_by_caller(function, through)
    attributes = [use[1:] for use in uses if use.startswith(".")]
    if uses & _CURRENT_USES or not all(hasattr(old, name) for name in attributes):
        return False
    return not uses.isdisjoint(signs) or not all(hasattr(current, name) for name in attributes)


def _uses_by_caller(function: str, through: tuple[str, ...]) -> set[str]:
    frame: FrameType | None = sys._getframe(2)
    while frame and function not in frame.f_code.co_names:
        frame = frame.f_back
    uses: set[str] = set()
    while frame:
        here = _uses_at(_source_of(frame), frame.f_lineno, function, through)
        uses |= here
        if _RETURNED not in here:
            break
        function, frame = frame.f_code.co_name, frame.f_back
    return uses


def _source_of(frame: FrameType) -> str:
    file = frame.f_code.co_filename
    if file == "<string>" and sys.argv[:1] == ["-c"]:
        return sys.orig_argv[-len(sys.argv)]
    return _text_of(file)


@functools.lru_cache(maxsize=32)
def _text_of(file: str) -> str:
    return "".join(linecache.getlines(file))


@functools.lru_cache(maxsize=256)
def _uses_at(source: str, line: int, function: str, through: tuple[str, ...]) -> frozenset[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # the file has changed since it was imported
        return frozenset()
    follower = _Follower(tree, through)
    return frozenset(
        use
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and _last_name(node.func) == function
        if node.lineno <= line <= (node.end_lineno or 0)
        for use in follower.uses_of(node)
    )


class _Follower:
    def __init__(self, tree: ast.AST, through: tuple[str, ...]) -> None:
        self.through = through
        self.parents = {
            child: parent for parent in ast.walk(tree) for child in ast.iter_child_nodes(parent)
        }

    def uses_of(self, value: ast.AST) -> Iterator[str]:
        user = self.parents[value]
        if variable := _assigned_variable(user):
            for read in self._reads_after(variable):
                yield from self.uses_of(read)
        elif (use := _use(user, value)) in self.through:
            is_method = isinstance(user, ast.Attribute)
            yield from self.uses_of(self.parents[user] if is_method else user)
        elif use:
            yield use

    def _reads_after(self, variable: ast.Name) -> Iterator[ast.Name]:
        """The reads of a variable from its assignment to the next, in the order of the source."""
        scope = self._scope_of(variable)
        mentions = [
            node
            for node in ast.walk(scope)
            if isinstance(node, ast.Name) and node.id == variable.id
            if self._scope_of(node) is scope
        ]
        mentions.sort(key=self._moment_of)
        for mention in mentions[mentions.index(variable) + 1 :]:
            is_updated = isinstance(self.parents[mention], ast.AugAssign)
            if isinstance(mention.ctx, ast.Load) or is_updated:
                yield mention
            if not isinstance(mention.ctx, ast.Load):
                return

    def _scope_of(self, node: ast.AST) -> ast.AST:
        while not isinstance(node, _SCOPES):
            node = self.parents[node]
        return node

    def _moment_of(self, mention: ast.Name) -> tuple[int, int]:
        """A variable is assigned after its value has been made, although it stands before it."""
        parent = self.parents[mention]
        if isinstance(mention.ctx, ast.Store) and isinstance(parent, (ast.Assign, ast.AnnAssign)):
            return parent.end_lineno or 0, parent.end_col_offset or 0
        return mention.lineno, mention.col_offset


def _assigned_variable(node: ast.AST) -> ast.Name | None:
    match node:
        case ast.Assign(targets=[ast.Name() as name]) | ast.AnnAssign(target=ast.Name() as name):
            return name
    return None


def _use(user: ast.AST, value: ast.AST) -> str:
    """The name of what a node does with its child, or "" if that says nothing of the child."""
    match user:
        case ast.Attribute(attr=name):
            return f".{name}"
        case ast.Subscript(slice=index) if user.value is value:
            return _kind_of_index(index)
        case ast.Call(func=ast.Attribute(value=holder, attr=name)) if value in user.args:
            return f"{_last_name(holder)}.{name}()"
        case ast.Call(func=callee) if value in user.args:
            return f"{_last_name(callee)}()"
        case ast.keyword(arg=name):
            return f"{name}=" if name else "**"
        case ast.Dict() if value in user.values:
            key = user.keys[user.values.index(value)]
            if isinstance(key, ast.Constant):
                return f"{key.value!s}="
            return "" if key else "**"
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            return "**" if isinstance(operator, ast.BitOr) else "arithmetic"
        case ast.Compare(ops=[ast.In() | ast.NotIn()]) if user.left is not value:
            return "in"
        case ast.Compare(ops=[ast.Eq()], comparators=[ast.List(elts=items)]):
            return "== [many]" if len(items) > 1 else "== [one]"
        case ast.For() | ast.comprehension() if user.iter is value:
            return "iteration"
        case ast.Return():
            return _RETURNED
    return ""


def _kind_of_index(index: ast.expr) -> str:
    match index:
        case ast.Slice() | ast.Tuple():
            return "[slice]"
        case ast.Constant(value=int()) | ast.UnaryOp(op=ast.USub()):
            return "[int]"
    return "[key]"


def _last_name(node: ast.expr) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")
