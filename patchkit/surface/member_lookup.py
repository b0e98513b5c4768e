"""Looking up a member of a class: in its lineage, and in what decorators and metaclasses add."""

from __future__ import annotations

import ast
import re
from typing import TYPE_CHECKING

from patchkit.surface import standard
from patchkit.surface.answers import ABSENT, IN_DOUBT, OBJECT, UNKNOWN, Definition, Found, Presence
from patchkit.surface.module import Module
from patchkit.surface.name_lookup import NameLookup
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted_end, without_call

if TYPE_CHECKING:
    from patchkit.surface.model import Surface

_IN_EVERY_CLASS = ("__dict__", "__module__", "__name__", "__qualname__", "__mro__")
# Class decorators and metaclasses that add nothing but the special names below.
_PLAIN_SHAPERS = {"dataclass", "final", "runtime_checkable", "total_ordering", "unique"}
_PLAIN_SHAPERS |= {"deprecated", "dataclass_transform", "type_check_only", "ABCMeta"}
# What the decorators and metaclasses of the standard library add.
_SPECIAL_NAME = re.compile(r"_abc_impl|_is_(runtime_)?protocol|_[a-z]\w*[a-z]_|_use_args_|__\w+__")
# All that some common bases can give to a subclass, since their source is seldom at hand.
_MEMBERS_OF_LIBRARY_CLASSES = {
    ("msgspec", "Struct"): r"__\w+__",
    ("pydantic", "BaseModel"): (
        r"_\w+|model_\w+|parse_\w+|schema\w*|copy|dict|json|construct|validate|from_orm"
        r"|update_forward_refs"
    ),
    ("typing_extensions", "TypedDict"): "|".join([r"__\w+__", *dir(dict)]),
    ("typing_extensions", "Protocol"): r"_\w+",
}


def external_attribute(owner: Target, name: str) -> Found:
    """Look up an attribute of something whose source is not at hand."""
    definition = Definition(owner.child(name), "external")
    if owner.module in standard.INSPECTED:
        return Found(Presence.PRESENT, definition) if standard.has(definition.target) else ABSENT
    possible = _MEMBERS_OF_LIBRARY_CLASSES.get((owner.package, owner.name))
    if possible and not re.fullmatch(possible, name):
        return ABSENT
    return Found(Presence.UNKNOWN, definition)


class MemberLookup:
    """The part of a `Surface` that knows classes' members.

    A class's *shapers* are its decorators and its metaclass: the code that is handed the class,
    and so may add members to it.
    """

    def __init__(self, surface: Surface, names: NameLookup) -> None:
        self._surface = surface
        self._names = names
        self._known_shapers: dict[Definition, list[Definition | None]] = {}

    def find(self, cls: Definition, name: str, on_class: bool) -> Found:
        """Do what `Surface.member` says."""
        lineage = self._surface.lineage(cls)
        is_in_doubt = None in lineage
        for ancestor in filter(None, lineage):
            own = self.own_member(ancestor, name)
            if own.exists:
                return own
            is_in_doubt = (
                is_in_doubt
                or own.presence is Presence.UNKNOWN
                or self._may_gain(ancestor, name)
                or self._getattr_may_serve(ancestor, cls, name, on_class)
            )
        if (of_all := self.own_member(OBJECT, name)) != ABSENT:
            return of_all
        if not is_in_doubt:
            return ABSENT
        if any(self._metaclass_has(ancestor, name) for ancestor in filter(None, lineage)):
            return UNKNOWN  # the class has it, and its instances do not
        return IN_DOUBT

    def own_member(self, cls: Definition, name: str) -> Found:
        """Do what `Surface.own_member` says."""
        if cls == OBJECT and name in _IN_EVERY_CLASS:
            return Found(Presence.PRESENT, Definition(OBJECT.target.child(name), "external"))
        if cls.module is None:
            if standard.is_of_the_metaclass(cls.target, name):
                return IN_DOUBT  # only the class has it, and that is seldom what is meant
            return self._surface.attribute(cls, name)
        scope = self._surface.scope_of(cls)
        written = name if name in scope.names else _unmangled(name, cls.target.name)
        if written in scope.names:
            return self._names.in_scope(cls.module, scope, written, cls.target.child(name))
        node = scope.declaration(name) or self._surface.instance_attribute(cls.node, name)
        if node is None:
            return ABSENT
        definition = Definition(cls.target.child(name), "value", cls.module, node)
        return Found(Presence.PRESENT, definition)

    def _getattr_may_serve(
        self, ancestor: Definition, cls: Definition, name: str, on_class: bool
    ) -> bool:
        """Whether an ancestor has a `__getattr__`, and that counts for this name."""
        if "__getattr__" not in self._surface.scope_of(ancestor).names:
            return False
        if not on_class:
            return True
        lineage = filter(None, self._surface.lineage(cls))
        return any(kin.module and name in kin.module.writes.spelled for kin in lineage)

    def _may_gain(self, cls: Definition, name: str) -> bool:
        """Whether compiled code, a later statement or a shaper may give a class this member."""
        if cls.module is None:
            return bool(_SPECIAL_NAME.fullmatch(name)) and not name.startswith("__")
        if cls.module.is_compiled or cls.module.writes.may_set_member(cls.target.name, name):
            return True
        return any(self._may_add(shaper, cls, name) for shaper in self._shapers(cls))

    def _may_add(self, shaper: Definition | None, cls: Definition, name: str) -> bool:
        """Whether one shaper may give a class this member."""
        if shaper is None or _SPECIAL_NAME.fullmatch(name):
            return True
        if not shaper.module or not shaper.node:
            return False
        writes = shaper.module.writes
        if name in writes.spelled or writes.computes_names(shaper.node):
            return True
        if self._adds_base_with(shaper.module, cls, name):
            return True
        member = self._surface.member
        return shaper.kind == "class" and (
            member(shaper, name).exists or member(shaper, "__getattr__").exists
        )

    def _adds_base_with(self, module: Module, cls: Definition, name: str) -> bool:
        """Whether a shaper's module puts a class with this member into some `__bases__`."""
        for written in module.writes.added_bases:
            base = self._surface.find(Target(module.name, tuple(written.split(".")))).definition
            if base and base.kind == "class" and cls not in self._surface.lineage(base):
                if self._surface.member(base, name).exists:
                    return True
        return False

    def _metaclass_has(self, cls: Definition, name: str) -> bool:
        shapers = filter(None, self._shapers(cls))
        return any(name in self._surface.scope_of(shaper).names for shaper in shapers)

    def _shapers(self, cls: Definition) -> list[Definition | None]:
        """Return a class's shapers. None stands for one whose source cannot be read."""
        if not isinstance(cls.node, ast.ClassDef) or not cls.module:
            return []
        if cls not in self._known_shapers:
            metaclass = [option.value for option in cls.node.keywords if option.arg == "metaclass"]
            self._known_shapers[cls] = [
                self._shaper(cls, cls.module, without_call(expression))
                for expression in cls.node.decorator_list + metaclass
            ]
        return self._known_shapers[cls]

    def _shaper(self, cls: Definition, module: Module, callee: ast.expr) -> Definition | None:
        shaper = self._surface.evaluate(module, callee) or self._method_of_instance(module, callee)
        name = shaper.target.name if shaper else dotted_end(callee)
        if name in _PLAIN_SHAPERS:
            return Definition(Target("builtins", (name,)), "external")
        return shaper if shaper and shaper != cls and shaper.kind in ("function", "class") else None

    def _method_of_instance(self, module: Module, expression: ast.expr) -> Definition | None:
        """Return the method that `registry.add` is, after `registry = Registry()`."""
        if not isinstance(expression, ast.Attribute):
            return None
        instance = self._surface.evaluate(module, expression.value)
        if instance is None or instance.module is None:
            return None
        call = getattr(instance.node, "value", None)
        if not isinstance(call, ast.Call):
            return None
        cls = self._surface.evaluate(instance.module, call.func)
        if cls is None or cls.kind != "class":
            return None
        return self._surface.member(cls, expression.attr).definition


def _unmangled(name: str, class_name: str) -> str:
    """Return a member's name as its class's body spells it: `__x` for `_A__x` in class A."""
    private = name.removeprefix("_" + class_name.lstrip("_"))
    return private if private.startswith("__") else name
