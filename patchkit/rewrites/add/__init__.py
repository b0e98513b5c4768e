"""`add`: a name, a member or a module, where it is absent.

The code is appended to its module where it can be, since that needs no overlay. A member that must
be there while its class is made goes into the class's body. `supplying` writes the code for
a `with`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry
from patchkit.patches.patch import Patch
from patchkit.rewrites.add import class_making
from patchkit.rewrites.shared import guards, inline_code, supplying
from patchkit.rewrites.shared.changes import Append, Broken, InPlace, Obsolete, Order, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.model import Definition, Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.scope import Binding, read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.changes import InsertAfter

_MAY_EXIST = (Presence.UNKNOWN, Presence.CONDITIONAL)


class Add(PatchEntry, kw_only=True):
    """Supply a name, a member or a module where it is absent."""

    add: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""

    verb = "add"
    alternative_keys = ("with", "code")
    takes_modules = True
    follows_imports = True
    defines_target = True

    def check(self) -> Target:
        target = keys.target_in_package(self.verb, self.add)
        if self.with_ and not target.path:
            cause = f"`with` supplies a name, and `{target}` is a module"
            remedy = "use `file` for a new module, or `moved` for another name of one of yours"
            raise keys.BadKey("with", cause, remedy)
        keys.require_provider_or_code(self.with_, self.code)
        if self.with_:
            return target
        if target.path:
            keys.require_definition(target.name, self.code)
        else:
            keys.code("code", parsing.check_compiles, fragments.tidy(self.code))
        return target

    @property
    def provider(self) -> Target | None:
        return Target.parse(self.with_) if self.with_ else None

    @property
    def new_code(self) -> str:
        return self.code

    def supplied_modules(self, target: Target) -> list[str]:
        return [] if target.path else [target.module]


def rewrite(patch: Patch[Add], context: Context) -> Rewrite:
    target = _in_current_parent(patch.target, context)
    presence = _presence(target, context.surface)
    if presence is Presence.PRESENT and context.moves.exists(target):
        raise Obsolete(f"{context.label(target.package)} has {target}.")
    if not target.path:
        code = fragments.tidy(patch.entry.code)
        return Rewrite(
            [Append(target.module, block(patch, code))], {str(target): _meaning(patch, code)}
        )

    if provider := patch.entry.provider:
        code = supplying.code(patch, target, provider, context.surface)
    else:
        code = fragments.definition_of(target.name, patch.entry.code)
    if len(target.path) == 1:
        return _add_to_module(patch, context, target, code, presence)
    return _add_to_class(patch, context, context.definition(patch, target.parent), code, presence)


VERB = Verb(Add, rewrite)


def _in_current_parent(target: Target, context: Context) -> Target:
    """The target, in what its class, module or package is called in this release."""
    parent = context.moves.current(target.parent)
    if parent is None:
        if target.parent.path or target.parent.module not in context.supplied:
            raise context.gone(target.parent)
        parent = context.moves.home(target.parent)
    return parent.child(target.name) if target.path else Target(f"{parent.module}.{target.name}")


def _presence(target: Target, surface: Surface) -> Presence:
    """Whether upstream has the target. A special method that is just `object`'s does not count."""
    answer = surface.find(target)
    cls = surface.find(target.parent).definition if len(target.path) > 1 else None
    if cls and answer.definition:
        if class_making.has_only_from_object(cls, target.name, answer.definition, surface):
            return Presence.UNKNOWN  # a decorator, or a base that cannot be read, may supply it
    return answer.presence


def _meaning(patch: Patch, code: str) -> str:
    """Equal for the same provider, and for code that differs only in layout and comments."""
    return str(patch.entry.provider or ast.dump(parsing.parse(code)))


def _add_to_module(
    patch: Patch, context: Context, target: Target, code: str, presence: Presence
) -> Rewrite:
    rewrite = Rewrite(claims={str(target): _meaning(patch, code)})
    name = quoted(target.name)
    if module := context.surface.module(target.module):
        context.require_source(module, target)
        rewrite.claims |= inline_code.helper_claims(module, code, target.name)
        _refuse_leaks(context.surface, module, code)
        code = inline_code.without_annotations(code)
        if module.is_replaced or module.listed or presence is Presence.UNKNOWN:
            code += f"\n{RUNTIME}.publish(__name__, {name}, {target.name})"
    if presence in _MAY_EXIST:
        code = guards.under(f"if not {RUNTIME}.has(__name__, {name})", code)
    rewrite.changes.append(_appended(patch, context, target.module, code))
    return rewrite


def _refuse_leaks(surface: Surface, module: Module, code: str) -> None:
    """A package that imports `*` from the module must not get the code's names over its own."""
    if module.listed:
        return
    names = read_scope(parsing.parse(code).body, module.package).names
    for above in Target(module.name).enclosing()[1:]:
        package = surface.module(above.module)
        if not package:
            continue
        for name, theirs in _overwritten_by_star(package, module, names):
            if not inline_code.is_same_import(names[name].bindings[-1], theirs):
                victim = above.child(name)
                raise Broken(
                    f"{package.name} imports * from {module.name}, "
                    f"so `code` would also rebind {victim}.",
                    f"rename `{name}` in the patch's code, or use `moved` to {victim}",
                )


def _overwritten_by_star(
    package: Module, module: Module, names: Iterable[str]
) -> Iterator[tuple[str, Binding]]:
    """Those of the names that a package binds before it imports `*` from the module."""
    scope = package.scope
    stars = [star.binding for star in scope.stars if star.binding.origin.module == module.name]
    for name in names if stars else ():
        if name in scope.names and not name.startswith("_"):
            binding = scope.names[name].bindings[-1]
            if binding.node.lineno <= stars[-1].node.lineno:
                yield name, binding


def _add_to_class(
    patch: Patch, context: Context, cls: Definition, code: str, presence: Presence
) -> Rewrite:
    name, surface = patch.target.name, context.surface
    if not isinstance(cls.node, ast.ClassDef) or not cls.module:
        remedy = "add the member to the class that it is an instance of"
        raise Broken(f"{cls.target} is not a class.", remedy)
    if name == "__post_init__" and class_making.ignores_post_init(cls, surface):
        cause = (
            f"the constructor of {cls.target} is not generated for it by `dataclass`, "
            "and would never call this."
        )
        raise Broken(cause, "use `wrap` on the constructor")

    rewrite = Rewrite(claims={str(cls.target.child(name)): _meaning(patch, code)})
    imports, member = inline_code.split_imports(code)
    rewrite.claims |= inline_code.helper_claims(cls.module, imports)
    body = parsing.parse(member).body
    is_field = name in read_scope(body, "").annotations
    is_nested = len(cls.target.path) > 1
    if is_field or is_nested or class_making.reads_member(cls, name, body, surface):
        if presence in _MAY_EXIST and not is_field:
            member = _unless_class_has(cls.node, name, member)
        at_the_end = InsertAfter(cls.node.body[-1], block(patch, member))
        rewrite.changes.append(InPlace(cls.module.name, at_the_end, Order.MEMBER))
        rewrite.changes += inline_code.put_before(patch, cls.module, cls.node, imports)
    else:
        extension = guards.if_defined(surface, cls, _extension(cls.node.name, name, member))
        code = f"{imports}\n{extension}" if imports else extension
        rewrite.changes.append(_appended(patch, context, cls.module.name, code))
    return rewrite


def _unless_class_has(cls: ast.ClassDef, name: str, member: str) -> str:
    """For a class's body: the member, unless the body so far or one of the bases has its name."""
    bases = [ast.unparse(base) for base in cls.bases if not isinstance(base, ast.Call)]
    arguments = ", ".join([quoted(name), "locals()", *bases])
    return guards.under(f"if {RUNTIME}.lacks({arguments})", member)


def _extension(class_name: str, name: str, member: str) -> str:
    """A second `class` statement, whose member the runtime moves to upstream's class."""
    decorator = f"@{RUNTIME}.extend({class_name}, {quoted(name)})"
    return guards.under(f"{decorator}\nclass {class_name}", member)


def _appended(patch: Patch, context: Context, module: str, code: str) -> Append:
    if patch.is_catalogued:
        code += _concealment(patch.target, context, module)
    return Append(module, block(patch, guards.harmless_if_catalogued(patch, code)))


def _concealment(target: Target, context: Context, module: str) -> str:
    """A line that hides what the catalogue adds from upstream's own code, which may probe for it.

    There is none for a stub that upstream still calls, nor for a private helper of another entry.
    """
    parent = context.moves.current(target.parent)
    owner = context.surface.find(parent).definition if parent else None
    if owner is None or target.name.startswith("_") or owner.target.module != module:
        return ""
    if context.surface.find(owner.target.child(target.name)).presence is not Presence.ABSENT:
        return ""
    holder = ".".join(owner.target.path) or "__name__"
    return f"\n{RUNTIME}.conceal({holder}, {quoted(target.name)})"
