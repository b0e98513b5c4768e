"""`replace`: another function, class or value in the target's place."""

from __future__ import annotations

import ast

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry
from patchkit.patches.patch import Patch
from patchkit.rewrites.add import claim_helpers, put_before, split_imports
from patchkit.rewrites.replace import carrying
from patchkit.rewrites.shared import bindings, call_shapes, compilers, hooks, rebinding
from patchkit.rewrites.shared.changes import (
    RANK_BEFORE,
    RANK_REPLACE,
    RANK_WRAP,
    Broken,
    Obsolete,
    Rewrite,
    Splice,
)
from patchkit.rewrites.shared.context import Context, Site
from patchkit.rewrites.shared.snippets import RUNTIME, block, identifier, label, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.nodes import Function, decorator_names, dotted


class Replace(PatchEntry, kw_only=True):
    """Put another function, class or value in the target's place."""

    replace: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""

    verb = "replace"
    overwrites_code = True

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.replace)
        keys.require_provider_or_code(self.with_, self.code)
        if self.code:
            keys.require_definition(target.name, self.code)
        return target

    @property
    def provider(self) -> Target | None:
        return Target.parse(self.with_) if self.with_ else None

    @property
    def new_code(self) -> str:
        return self.code

    @property
    def can_be_merged(self) -> bool:
        return bool(self.code)


def rewrite(patch: Patch[Replace], context: Context) -> Rewrite:
    from patchkit.rewrites import merged_replacement  # TRANSITIONAL

    site = context.site(patch)
    if patch.entry.code and merged_replacement.is_merged(patch.entry.code, site, context):
        raise Obsolete(f"{context.label(patch.target.package)} has this change itself.")
    text = context.text(site.module)
    result = Rewrite(
        claims={f"the replacement of {site.target}": patch.identity}, rests_on=list(site.nodes)
    )
    replacement = _Replacement(patch, context, site)
    registered = [node for node in replacement.functions if node in site.body]
    if len(registered) > 1:
        lines = ", ".join(str(node.lineno) for node in registered[:12])
        cause = f"{site.target} names several decorated functions ({site.module.path}, at line {lines})."
        raise Broken(cause, "use `edit` on the one that you mean")
    owned = [
        node for node in replacement.bindings if not isinstance(node, (ast.Import, ast.ImportFrom))
    ]
    result.spans = [(site.module.name, text.start(node), text.end(node)) for node in owned]
    if patch.entry.code:
        code = fragments.definition_of(site.target.name, patch.entry.code)
        if len(site.target.path) > 1:
            imports, code = split_imports(code)
            claim_helpers(result, site.module, imports, "")
            result.changes += put_before(patch, context, site.module, site.nodes[0], imports)
        else:
            claim_helpers(result, site.module, code, site.target.name)
        result.changes += replacement.by_code(code)
    else:
        compilers.refuse(site, patch.entry, context.surface)
        result.changes += replacement.by_reference()
    result.changes += replacement.against_later_assignments()
    result.changes += replacement.against_reflection()
    result.changes += rebinding.on_stand_in(patch, site)
    return result


class _Replacement:
    def __init__(self, patch: Patch[Replace], context: Context, site: Site) -> None:
        self.patch, self.context, self.site = patch, context, site
        self.name, self.module, self.text = (
            site.target.name,
            site.module.name,
            context.text(site.module),
        )
        self.bindings = bindings.of_site(site, context)
        self.functions = hooks.functions(self.bindings)

    def by_reference(self) -> list[Splice]:
        patch, reference = self.patch, quoted(self.patch.entry.with_)
        if not self.functions:
            # Upstream's class is still made, since its replacement usually inherits from it.
            return rebinding.through_runtime(
                patch, self.context, self.site, reference, RANK_REPLACE
            )
        mirrored = call_shapes.mirrored_parameters(patch, self.functions[-1], self.context.surface)
        template = hooks.template(patch, *hooks.lazy_hook(patch), mirrored)
        changes = put_before(patch, self.context, self.site.module, self.functions[0], template)
        changes += [self._in_place_of(node, self._declaration(node)) for node in self.functions]
        again = f"{self.name} = {RUNTIME}.rebind({self.name}, {reference}, {quoted(patch.id)})"
        return changes + self._over_other_bindings(again)

    def _declaration(self, node: Function) -> str:
        """Upstream's header stays, and lends its signature and its docstring to the function that calls `with`."""
        declaration = type(node)(**{**dict(ast.iter_fields(node)), "decorator_list": []})
        is_documented = ast.get_docstring(node, clean=False) is not None
        declaration.body = node.body[:1] if is_documented else []
        # What the replacement gives need not be a generator, but how to await it is something that callers test for.
        if (
            isinstance(node, ast.AsyncFunctionDef)
            and hooks.yields(node)
            and not hooks.other_decorators(node)
        ):
            declaration.body.append(ast.Expr(ast.Yield()))
        elif isinstance(node, ast.AsyncFunctionDef) and hooks.yields(node):
            declaration = ast.FunctionDef(**dict(ast.iter_fields(declaration)))
        declaration.body = declaration.body or [ast.Expr(ast.Constant(...))]
        decorators = [
            expression for _, expression in carrying.decorators(self.patch, self.site, node)
        ]
        decorators.append(f"{RUNTIME}.forwarded_by({identifier(self.patch, 'call')})")
        return "".join(f"@{decorator}\n" for decorator in decorators) + ast.unparse(
            ast.copy_location(declaration, node)
        )

    def by_code(self, code: str) -> list[Splice]:
        body = parsing.parse(code).body
        if _uses_original(body, self.name):
            return self._after_original(code, body)
        if self.functions:
            changes = [
                self._in_place_of(node, self._decorated(code, body, node))
                for node in self.functions
            ]
            return changes + self._over_other_bindings(code)
        if all(
            isinstance(node, ast.ClassDef) for node in self.bindings
        ) and not self._owed_decorators(body):
            return [self._in_place_of(node, code) for node in self.bindings]
        value, upstreams = (
            _assigned(body, self.name),
            [_assigned([node], self.name) for node in self.bindings],
        )
        if value and isinstance(body[0], ast.Assign) and all(upstreams):
            return self._values(value, list(filter(None, upstreams)))
        return self._after_original(code, body)

    def _decorated(self, code: str, body: list[ast.stmt], original: Function) -> str:
        carried = carrying.decorators(self.patch, self.site, original)
        own = next(
            (node for node in body if isinstance(node, Function) and node.name == self.name), None
        )
        if own:
            return carrying.into_code(code, own, carried)
        calls = [expression for name, expression in reversed(carried) if name not in hooks.BINDERS]
        return "\n".join([code, *(f"{self.name} = {call}({self.name})" for call in calls)])

    def _over_other_bindings(self, code: str) -> list[Splice]:
        """A function's name may also be bound by an import, a star import or an assignment."""
        changes = []
        overridden: dict[ast.stmt, ast.stmt] = {}
        for node in self.bindings:
            if isinstance(node, ast.Assign) and bindings.decorates(node, self.name):
                decorator = carrying.unless_wrapper(
                    self.patch, self.site, node, node.value, self.name
                )
                start, end = self.text.start(node.value), self.text.end(node.value)
                changes.append(Splice(self.module, start, end, f"{decorator}({self.name})"))
            elif not isinstance(node, Function):
                overridden[self.site.statement_with(node)] = node
        for node in overridden.values():
            changes.append(
                rebinding.after(self.patch, self.context, self.site, node, code, RANK_REPLACE)
            )
        return changes

    def _values(self, value: ast.expr, upstreams: list[ast.expr]) -> list[Splice]:
        """Only the value changes: a field keeps its annotation, and upstream's expression is never evaluated."""
        text, source = self.text, ast.unparse(value)
        source = f"({source})" if "\n" in source else source
        changes = [Splice(self.module, text.start(old), text.end(old), source) for old in upstreams]
        line = text.before(text.start(self.site.statement_with(self.bindings[0])))
        return [
            *changes,
            Splice(self.module, line, line, f"{text.indent_at(line)}{label(self.patch)}\n", rank=2),
        ]

    def _after_original(self, code: str, body: list[ast.stmt]) -> list[Splice]:
        """Upstream's definition runs, and then the code. What its decorators did for a class passes to the new one."""
        if self.functions == self.bindings and any(map(hooks.other_decorators, self.functions)):
            cause = f"`code` builds on {self.site.target}, so that function's decorators would not see the replacement."
            raise Broken(cause, "use `wrap`, whose hook is given the original")
        changes = rebinding.keep_super_calls(self.context, self.site)
        for cls in self._owed_decorators(body):
            changes.append(rebinding.note_marks(self.context, self.site, cls))
            if not _uses_original(body, self.name):
                changes += [self._without(decorator) for decorator in _repeated(cls, body)]
        if self._owed_decorators(body):
            succession = identifier(self.patch, "succession")
            before = f"{succession} = {RUNTIME}.Succession({self.name}, {quoted(self.patch.id)})"
            code = f"{before}\n{code}\n{succession}.hand_over({self.name})\ndel {succession}"
        return [
            rebinding.after(
                self.patch, self.context, self.site, self.bindings[-1], code, RANK_REPLACE
            ),
            *changes,
        ]

    def _owed_decorators(self, body: list[ast.stmt]) -> list[ast.ClassDef]:
        """Upstream's classes that have a decorator which may register or mark them, and which the code lacks."""
        owed = []
        for cls in rebinding.decorated_classes(self.site):
            repeated = _repeated(cls, body)
            names = zip(cls.decorator_list, decorator_names(cls), strict=True)
            if any(
                decorator not in repeated and not rebinding.is_self_contained(name)
                for decorator, name in names
            ):
                owed.append(cls)
        return owed

    def _without(self, decorator: ast.expr) -> Splice:
        """Upstream's class must not be registered by a decorator that the code applies itself."""
        return Splice(
            self.module, self.text.start(decorator), self.text.end(decorator), "(lambda cls: cls)"
        )

    def _in_place_of(self, node: ast.stmt, code: str) -> Splice:
        start = self.text.start(node)
        code = block(self.patch, code, self.text.indent_at(start)).strip()
        return Splice(self.module, start, self.text.end_with_semicolon(node), code)

    def against_later_assignments(self) -> list[Splice]:
        """`Class.method = other`, further down, must not undo the patch."""
        holder, kept = ".".join(self.site.target.path[:-1]), identifier(self.patch, "kept")
        changes = []
        for statement in bindings.from_outside(self.site.target.path, self.site.module.syntax.body):
            start, end = self.text.before(self.text.start(statement)), self.text.after(statement)
            keep = block(self.patch, f"{kept} = vars({holder})[{quoted(self.name)}]", gap="")
            changes.append(Splice(self.module, start, start, keep, RANK_BEFORE))
            changes.append(
                Splice(self.module, end, end, f"{holder}.{self.name} = {kept}\n", RANK_REPLACE)
            )
        return changes

    def against_reflection(self) -> list[Splice]:
        """Nor must `global name` or `globals()` bind a replaced function's name to another."""
        if (
            not self.functions
            or not bindings.is_set_by_reflection(self.site)
            or not self.site.certain
        ):
            return []
        body, kept = self.site.module.syntax.body, identifier(self.patch, "kept")
        last = self.site.statement_with(self.bindings[-1])
        end = self.text.after(last)
        changes = [Splice(self.module, end, end, f"{kept} = {self.name}\n", RANK_WRAP)]
        inside = bindings.through_global(self.name, body)
        inside = [node for node in inside if self.site.statement_with(node) not in self.functions]
        for statement in [*inside, body[-1]]:
            start, end = self.text.start(statement), self.text.after(statement)
            if statement is not last and self.text.stands_first(start):
                indent = self.text.indent_at(start)
                code = f"if {quoted(kept)} in globals():\n    {self.name} = {kept}"
                changes.append(
                    Splice(self.module, end, end, block(self.patch, code, indent, ""), -len(indent))
                )
        return changes


def _uses_original(body: list[ast.stmt], name: str) -> bool:
    """As in `class Name(Name)` or `NAME = NAME + 1`: the code reads the name before it has bound it."""
    for statement in body:
        heads = statement.bases if isinstance(statement, ast.ClassDef) else [statement]
        for head in [] if isinstance(statement, Function) else heads:
            if isinstance(head, ast.AugAssign) and dotted(head.target) == name:
                return True
            names = [
                node for node in ast.walk(head) if isinstance(node, ast.Name) and node.id == name
            ]
            if any(isinstance(node.ctx, ast.Load) for node in names):
                return True
        if isinstance(statement, (Function, ast.ClassDef)) and statement.name == name:
            break
    return False


def _assigned(body: list[ast.stmt], name: str) -> ast.expr | None:
    """The value, if the statements are just `name = value`."""
    match body:
        case [ast.Assign(targets=[ast.Name(id=target)], value=value)] if target == name:
            return value
        case [ast.AnnAssign(target=ast.Name(id=target), value=value)] if target == name:
            return value
    return None


def _repeated(cls: ast.ClassDef, body: list[ast.stmt]) -> list[ast.expr]:
    """Those of a class's decorators for which its replacement has one of the same name."""
    own = [node for node in body if isinstance(node, ast.ClassDef) and node.name == cls.name]
    names = {name for node in own for name in decorator_names(node) if name}
    return [
        decorator
        for decorator, name in zip(cls.decorator_list, decorator_names(cls), strict=True)
        if name in names
    ]


VERB = Verb(Replace, rewrite)
