"""How a class gets members other than by binding them: on `self`, by later assignment, from a helper or a library."""

from __future__ import annotations

import ast
import functools
import re

from patchkit.surface.module import Module
from patchkit.surface.skimming import never_says
from patchkit.syntax.nodes import Function, dotted, statements, walk_own

# Class decorators that add nothing but special names.
PLAIN_DECORATORS = {"dataclass", "final", "runtime_checkable", "total_ordering", "unique", "deprecated"}
PLAIN_DECORATORS |= {"dataclass_transform", "type_check_only"}
# What the bases that write constructors can give to a subclass, since their source is seldom at hand.
FROM_LIBRARIES = {
    ("msgspec", "Struct"): r"__\w+__",
    ("pydantic", "BaseModel"): r"_\w+|model_\w+|parse_\w+|schema\w*|copy|dict|json|construct|validate|from_orm"
    r"|update_forward_refs",
    ("typing_extensions", "TypedDict"): "|".join([r"__\w+__", *dir(dict)]),
    ("typing_extensions", "Protocol"): r"_\w+",
}
# What the metaclasses of the standard library add.
FROM_METACLASSES = re.compile(r"_abc_impl|_is_(runtime_)?protocol|_[a-z]\w*[a-z]_|_use_args_|__\w+__")


def instance_attribute(cls: ast.AST | None, name: str) -> ast.stmt | None:
    """The statement by which a method assigns it on its receiver, or `__slots__` makes room for it."""
    found: ast.stmt | None = None
    for method in statements(getattr(cls, "body", [])):
        if isinstance(method, ast.Assign):
            found = method if name in _declared(method) else found
        elif isinstance(method, Function) and not found and not never_says(method, f".{name}"):
            found = _on_receiver(method).get(name)
    return found


@functools.lru_cache(maxsize=1 << 12)
def _on_receiver(method: Function) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for receiver in (method.args.posonlyargs + method.args.args)[:1]:
        for statement in statements(method.body, deep=True):
            for node in _assigned(statement):
                if dotted(node.value) == receiver.arg:
                    found.setdefault(node.attr, statement)
    return found


forget = _on_receiver.cache_clear


def _declared(statement: ast.Assign) -> list[object]:
    names: list[ast.expr] = []
    if dotted(statement.targets[0]) == "__slots__":
        names = getattr(statement.value, "elts", [statement.value])
    elif dotted(statement.targets[0]) == "_fields_":  # of a ctypes structure
        names = [each.elts[0] for each in ast.walk(statement.value) if isinstance(each, ast.Tuple) and each.elts]
    return [each.value for each in names if isinstance(each, ast.Constant)]


def _assigned(statement: ast.stmt) -> list[ast.Attribute]:
    if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
        return []
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return [each for target in targets for each in getattr(target, "elts", [target]) if isinstance(each, ast.Attribute)]


class Writes:
    """The attributes that a module's code may set on objects, read from its text."""

    def __init__(self, module: Module) -> None:
        self.module = module

    @functools.cached_property
    def _text(self) -> str:
        return self.module.source.decode("utf-8", "replace")

    @functools.cached_property
    def spelled(self) -> set[str]:
        """Every name that it assigns as an attribute, or quotes."""
        return {*re.findall(r"\.(\w+)\s*(?::[^=\n]+)?=(?!=)", self._text), *re.findall(r"[\"'](\w+)[\"']", self._text)}

    @functools.cached_property
    def defined(self) -> set[str]:
        return set(re.findall(r"def (\w+)", self._text))

    @functools.cached_property
    def added_bases(self) -> list[str]:
        """The names in what it assigns to `__bases__`."""
        return re.findall(r"[\w.]+", " ".join(re.findall(r"\.__bases__ \+?= (.*)", self._text)))

    @functools.cached_property
    def self_filling(self) -> set[str]:
        """The classes whose body writes to its own namespace."""
        if b"locals()" not in self.module.source and b"vars()" not in self.module.source:
            return set()
        return {
            cls.name
            for cls in statements(self.module.syntax.body, deep=True)
            if isinstance(cls, ast.ClassDef)
            for node in walk_own(cls)
            if isinstance(node, ast.Call) and not node.args and dotted(node.func) in ("locals", "vars")
        }

    @functools.cached_property
    def on_classes(self) -> set[tuple[str, str]]:
        """Each `Class.name = ...`, with "" for the name in `setattr(Class, ...)`."""
        if b"setattr(" not in self.module.source and not re.search(r"[A-Z]\w*\.\w+ =", self._text):
            return set()
        computed = {(each, "") for each in re.findall(r"setattr\(\s*(\w+),", self._text)}
        return computed | set(re.findall(r"\b(\w+)\.(\w+) =(?!=)", self._text))


def computes_names(function: ast.AST) -> bool:
    """Whether it sets attributes, on something other than an instance, under names that it does not spell."""
    return any(
        isinstance(node, ast.Call)
        and dotted(node.func) == "setattr"
        and len(node.args) == 3
        and dotted(node.args[0]) != "self"
        and not isinstance(node.args[1], ast.Constant)
        for node in ast.walk(function)
    )


def imports_names(function: ast.AST) -> bool:
    """Whether a function that is handed a module may fill it with names from elsewhere."""
    for node in ast.walk(function):
        if isinstance(node, ast.Call):
            callee = (dotted(node.func) or "").rpartition(".")[2]
            if callee in ("dir", "vars", "getmembers", "import_module", "update", "exec"):
                return True
            if callee == "setattr" and len(node.args) == 3 and not isinstance(node.args[1], (ast.Name, ast.Constant)):
                return True
        elif isinstance(node, ast.For) and computes_names(node) and "__dict__" not in ast.unparse(node.iter):
            return True
    return False
