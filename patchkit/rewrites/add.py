"""`add`: a name, a member or a module, where it is absent."""

from __future__ import annotations

import ast

from patchkit import parsing
from patchkit.manifests import fragments
from patchkit.manifests.loading import Patch
from patchkit.rewrites.changes import RANK_BEFORE, Append, Broken, Obsolete, Rewrite, Splice
from patchkit.rewrites.context import Context, statement_with
from patchkit.rewrites.snippets import RUNTIME, block, indented, quoted
from patchkit.rewrites.text import Text
from patchkit.surface.model import Definition, Presence
from patchkit.surface.module import Module
from patchkit.surface.scope import read_scope
from patchkit.targets import Target


def rewrite(patch: Patch, context: Context) -> Rewrite:
    target, surface = patch.target, context.surface
    parent = context.moves.current(target.parent)
    if parent is None and (target.parent.path or target.parent.module not in context.supplied):
        raise context.gone(target.parent)
    parent = parent or context.moves.home(target.parent)
    target = parent.child(target.name) if target.path else Target(f"{parent.module}.{target.name}")
    found = surface.find(target)
    if found.presence is Presence.PRESENT and context.moves.exists(target):
        raise Obsolete(f"{context.label(target.package)} has {target}.")
    if not target.path:
        code = fragments.tidy(patch.entry.code)
        return Rewrite([Append(target.module, block(patch, code))], {str(target): _meaning(code)})

    code = fragments.definition_of(target.name, patch.entry.code)
    if parent.path:
        return _member(patch, context, context.definition(patch, parent), code)
    result = Rewrite(claims={str(target): _meaning(code)})
    if module := surface.module(target.module):
        context.require_source(module, target)
        claim_helpers(result, module, code, target.name)
    if found.presence in (Presence.UNKNOWN, Presence.CONDITIONAL):
        code = f"if not {RUNTIME}.has(__name__, {quoted(target.name)}):\n{indented(code, '    ')}"
    result.changes.append(Append(target.module, block(patch, code)))
    return result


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
        if theirs and not (is_import and any(each.origin == mine.origin for each in theirs.bindings)):
            raise Broken(f"`code` would also rebind {module.name}:{other}.", f"rename `{other}` in the patch's code")
        result.claims[f"{module.name}:{other}"] = mine.origin if is_import else ast.dump(mine.node)


def split_imports(code: str) -> tuple[str, str]:
    """Leading imports, and the rest. In a class's body, its methods could not see them."""
    body = parsing.parse(code).body
    first = next((each for each in body if not isinstance(each, (ast.Import, ast.ImportFrom))), body[0])
    if first is body[0]:
        return "", code
    text = Text(code)
    cut = text.after(body[body.index(first) - 1])
    return (code[:cut].rstrip(), code[cut:].strip("\n")) if cut <= text.start(first) else ("", code)


def _member(patch: Patch, context: Context, cls: Definition, code: str) -> Rewrite:
    if not isinstance(cls.node, ast.ClassDef) or not cls.module:
        raise Broken(f"{cls.target} is not a class.", "add the member to the class that it is an instance of")
    name, module = patch.target.name, cls.module
    result = Rewrite(claims={str(cls.target.child(name)): _meaning(code)})
    imports, code = split_imports(code)
    claim_helpers(result, module, imports, "")
    is_field = name in read_scope(parsing.parse(code).body, "").annotations
    is_enum = any(each and each.target.module == "enum" for each in context.surface.lineage(cls))
    if is_field or is_enum or len(cls.target.path) > 1:
        # A dataclass, an enum and their like read the body as the class is made.
        text = context.text(module)
        start = text.start(cls.node.body[0])
        indent = text.block_indent(start)
        if not text.stands_first(start):
            indent += "    "
            result.changes.append(Splice(module.name, text.header_end(cls.node), start, "\n" + indent, shared=True))
        end = text.after(cls.node)
        result.changes.append(Splice(module.name, end, end, block(patch, code, indent), rank=-len(indent)))
        result.changes += put_before(patch, context, module, cls.node, imports)
    else:
        statement = f"@{RUNTIME}.extend({cls.node.name}, {quoted(name)})\nclass {cls.node.name}:\n"
        statement = context.guarded(cls, statement + indented(code, "    "))
        result.changes.append(Append(module.name, block(patch, "\n".join(filter(None, (imports, statement))))))
    return result


def put_before(patch: Patch, context: Context, module: Module, node: ast.stmt, code: str) -> list[Splice]:
    """Put top-level code in front of the top-level statement that holds a node."""
    if not code:
        return []
    text = context.text(module)
    start = text.before(text.start(statement_with(module.syntax.body, node)))
    return [Splice(module.name, start, start, block(patch, code, gap="") + "\n\n", rank=RANK_BEFORE)]
