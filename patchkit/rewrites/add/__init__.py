"""`add`: a name, a member or a module, where it is absent."""

from __future__ import annotations

import ast

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, PatchEntry
from patchkit.patches.patch import Patch
from patchkit.rewrites.add import class_making
from patchkit.rewrites.shared import catalogued
from patchkit.rewrites.shared.changes import RANK_BEFORE, Append, Broken, Obsolete, Rewrite, Splice
from patchkit.rewrites.shared.context import Context, statement_with
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.model import Definition, Found, Presence
from patchkit.surface.module import Module
from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.lexer import indented
from patchkit.syntax.text import Text


class Add(PatchEntry, kw_only=True):
    """Supply a name, a member or a module where it is absent."""

    add: Name
    code: Code

    verb = "add"
    takes_modules = True
    follows_imports = True
    defines_target = True

    def check(self) -> Target:
        target = keys.target_in_package(self.verb, self.add)
        if target.path:
            keys.require_definition(target.name, self.code)
        else:
            keys.code("code", parsing.check_compiles, fragments.tidy(self.code))
        return target

    @property
    def new_code(self) -> str:
        return self.code

    def supplied_modules(self, target: Target) -> list[str]:
        return [] if target.path else [target.module]


def rewrite(patch: Patch[Add], context: Context) -> Rewrite:
    result = _rewrite(patch, context)
    return catalogued.restrained(patch, context, result) if patch.is_catalogued else result


def _rewrite(patch: Patch[Add], context: Context) -> Rewrite:
    target, surface = patch.target, context.surface
    parent = context.moves.current(target.parent)
    if parent is None and (target.parent.path or target.parent.module not in context.supplied):
        raise context.gone(target.parent)
    parent = parent or context.moves.home(target.parent)
    target = parent.child(target.name) if target.path else Target(f"{parent.module}.{target.name}")
    found = surface.find(target)
    holder = surface.find(parent).definition if parent.path else None
    if (
        holder
        and found.definition
        and class_making.has_only_from_object(holder, target.name, found.definition, surface)
    ):
        found = Found(
            Presence.UNKNOWN
        )  # a decorator or a base that cannot be read may yet supply it
    if found.presence is Presence.PRESENT and context.moves.exists(target):
        raise Obsolete(f"{context.label(target.package)} has {target}.")
    if not target.path:
        code = fragments.tidy(patch.entry.code)
        return Rewrite([Append(target.module, block(patch, code))], {str(target): _meaning(code)})

    code = fragments.definition_of(target.name, patch.entry.code)
    may_exist = found.presence in (Presence.UNKNOWN, Presence.CONDITIONAL)
    if parent.path:
        return _member(patch, context, context.definition(patch, parent), code, may_exist)
    result = Rewrite(claims={str(target): _meaning(code)})
    if module := surface.module(target.module):
        context.require_source(module, target)
        claim_helpers(result, module, code, target.name)
        _refuse_leaks(context, module, code)
        code = _without_annotations(code)
        if module.is_replaced or module.listed or found.presence is Presence.UNKNOWN:
            code += f"\n{RUNTIME}.publish(__name__, {quoted(target.name)}, {target.name})"
    if may_exist:
        code = f"if not {RUNTIME}.has(__name__, {quoted(target.name)}):\n{indented(code, '    ')}"
    result.changes.append(Append(target.module, block(patch, code)))
    return result


def _without_annotations(code: str) -> str:
    """From Python 3.14, annotating a name in code that is compiled apart would discard the module's annotations."""
    text = Text(code)
    for node in reversed(parsing.parse(code).body):
        if isinstance(node, ast.AnnAssign) and node.value:
            plain = f"{text.segment(node.target)} = {ast.unparse(node.value)}"
            code = code[: text.start(node)] + plain + code[text.end(node) :]
    return code


def _refuse_leaks(context: Context, module: Module, code: str) -> None:
    """A package that imports `*` from the module would take the code's names in place of its own."""
    if module.listed:
        return
    names = read_scope(parsing.parse(code).body, module.package).names
    for above in Target(module.name).enclosing()[1:]:
        package = context.surface.module(above.module)
        stars = (
            [star for star, _ in package.scope.stars if star.origin[0] == module.name]
            if package
            else []
        )
        for name, live in names.items() if package and stars else ():
            assert package
            theirs, mine = package.scope.names.get(name), live.bindings[-1]
            if (
                not theirs
                or name.startswith("_")
                or theirs.bindings[-1].node.lineno > stars[-1].node.lineno
            ):
                continue
            if mine.kind not in ("module", "import") or theirs.bindings[-1].origin != mine.origin:
                cause = f"{package.name} imports * from {module.name}, so `code` would also rebind {above.child(name)}."
                raise Broken(
                    cause,
                    f"rename `{name}` in the patch's code, or use `moved` to {above.child(name)}",
                )


def _meaning(code: str) -> str:
    return ast.dump(parsing.parse(code))


def claim_helpers(result: Rewrite, module: Module, code: str, name: str) -> None:
    """Code may bind other names on its way, but must not take any from upstream or from another patch."""
    for other, bindings in read_scope(parsing.parse(code).body, module.package).history.items():
        if other == name:
            continue
        mine = bindings[-1]
        is_import = mine.kind in ("module", "import")
        theirs = module.scope.names.get(other)
        if theirs and not (
            is_import and any(each.origin == mine.origin for each in theirs.bindings)
        ):
            raise Broken(
                f"`code` would also rebind {module.name}:{other}.",
                f"rename `{other}` in the patch's code",
            )
        result.claims[f"{module.name}:{other}"] = mine.origin if is_import else ast.dump(mine.node)


def split_imports(code: str) -> tuple[str, str]:
    """Leading imports, and the rest. In a class's body, its methods could not see them."""
    body = parsing.parse(code).body
    first = next(
        (each for each in body if not isinstance(each, (ast.Import, ast.ImportFrom))), body[0]
    )
    if first is body[0]:
        return "", code
    text = Text(code)
    cut = text.after(body[body.index(first) - 1])
    return (code[:cut].rstrip(), code[cut:].strip("\n")) if cut <= text.start(first) else ("", code)


def _member(patch: Patch, context: Context, cls: Definition, code: str, may_exist: bool) -> Rewrite:
    if not isinstance(cls.node, ast.ClassDef) or not cls.module:
        raise Broken(
            f"{cls.target} is not a class.", "add the member to the class that it is an instance of"
        )
    name, module = patch.target.name, cls.module
    if name == "__post_init__" and class_making.ignores_post_init(cls, context.surface):
        cause = f"the constructor of {cls.target} is not generated for it by `dataclass`, and would never call this."
        raise Broken(cause, "use `wrap` on the constructor")
    result = Rewrite(claims={str(cls.target.child(name)): _meaning(code)})
    imports, code = split_imports(code)
    claim_helpers(result, module, imports, "")
    body = parsing.parse(code).body
    is_field = name in read_scope(body, "").annotations
    if (
        is_field
        or len(cls.target.path) > 1
        or class_making.reads_member(cls, name, body, context.surface)
    ):
        if may_exist and not is_field:
            bases = [ast.unparse(base) for base in cls.node.bases if not isinstance(base, ast.Call)]
            code = f"if {RUNTIME}.lacks({', '.join([quoted(name), 'locals()', *bases])}):\n{indented(code, '    ')}"
        result.changes += _into_body(patch, context.text(module), module, cls.node, code)
        result.changes += put_before(patch, context, module, cls.node, imports)
    else:
        # Appended, it changes no line of upstream's and so needs no overlay.
        statement = f"@{RUNTIME}.extend({cls.node.name}, {quoted(name)})\nclass {cls.node.name}:\n"
        statement = context.guarded(cls, statement + indented(code, "    "))
        result.changes.append(
            Append(module.name, block(patch, "\n".join(filter(None, (imports, statement)))))
        )
    return result


def _into_body(
    patch: Patch, text: Text, module: Module, cls: ast.ClassDef, code: str
) -> list[Splice]:
    start = text.start(cls.body[0])
    indent = text.block_indent(start)
    splices = []
    if not text.stands_first(start):
        indent += "    "
        splices.append(Splice(module.name, text.header_end(cls), start, "\n" + indent, shared=True))
    end = text.after(cls)
    return [*splices, Splice(module.name, end, end, block(patch, code, indent), rank=-len(indent))]


def put_before(
    patch: Patch, context: Context, module: Module, node: ast.stmt, code: str
) -> list[Splice]:
    """Put top-level code in front of the top-level statement that holds a node."""
    if not code:
        return []
    text = context.text(module)
    start = text.before(text.start(statement_with(module.syntax.body, node)))
    return [
        Splice(module.name, start, start, block(patch, code, gap="") + "\n\n", rank=RANK_BEFORE)
    ]


VERB = Verb(Add, rewrite)
