"""Fitting pieces of code into their place. libcst, which is slow to import, does what needs a parser."""

from __future__ import annotations

import json
import re

from patchkit.hook.file_facts import digest_of
from patchkit.patches.patch import Patch
from patchkit.syntax.parsing import problem

RUNTIME = "_patchkit"
IMPORT_RUNTIME = f"from patchkit import runtime as {RUNTIME}"


def label(patch: Patch) -> str:
    return f"# patchkit: {patch.name}"


def quoted(value: object) -> str:
    text = str(value)
    return json.dumps(text) if text.isascii() else ascii(text)


def identifier(patch: Patch, role: str) -> str:
    """A name in upstream's module that no other patch has, even one whose id differs only in punctuation."""
    spelled = re.sub(r"\W", "_", patch.id.replace("/", "__"), flags=re.ASCII)
    words = "[A-Za-z0-9]+(-[A-Za-z0-9]+)*"
    if not re.fullmatch(f"{words}/{words}", patch.id):
        spelled += "__" + digest_of(patch.id)[:8]
    return f"{RUNTIME}_{role}_{spelled}"


def indented(code: str, indent: str) -> str:
    """Statements, moved right. The contents of strings that span lines stay as they are."""
    if not indent:
        return code
    if re.search(r"'''|\"\"\"|\\\n", code):
        import libcst

        try:
            module = libcst.parse_module(code + "\n")
        except libcst.ParserSyntaxError as error:  # it refuses a few things that Python takes
            raise problem(error.message) from None
        block = libcst.IndentedBlock(module.body, indent=indent, footer=module.footer)
        header = "".join(indent + module.code_for_node(line) for line in module.header)
        return (header + module.code_for_node(block).removeprefix("\n")).rstrip("\n")
    return "\n".join(indent + line if line.strip() else "" for line in code.split("\n"))


def block(patch: Patch, code: str, indent: str = "", gap: str = "\n") -> str:
    """Whole lines that name their patch."""
    return gap + indented(f"{label(patch)}\n{code}", indent) + "\n"


def route_calls(source: str, name: str, arguments: str) -> str:
    """Turn each call `x.name(...)` or `name(...)` into `_patchkit.reach(x.name, ...)(...)`."""
    import ast

    import libcst

    from patchkit.syntax.parsing import parse
    from patchkit.syntax.text import Text

    class Router(libcst.CSTTransformer):
        def leave_Call(self, original_node: libcst.Call, updated_node: libcst.Call) -> libcst.Call:
            callee = updated_node.func
            last = callee.attr if isinstance(callee, libcst.Attribute) else callee
            if not isinstance(last, libcst.Name) or last.value != name:
                return updated_node
            reach = libcst.ensure_type(libcst.parse_expression(f"{RUNTIME}.reach(_, {arguments})"), libcst.Call)
            return updated_node.with_changes(func=reach.with_changes(args=[libcst.Arg(callee), *reach.args[1:]]))

    text = Text(source)
    calls = []
    pending: list[ast.AST] = [parse(source)]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call) and name == getattr(node.func, "attr", getattr(node.func, "id", None)):
            calls.append((text.start(node), text.end(node)))
        elif not isinstance(node, ast.JoinedStr):
            pending += ast.iter_child_nodes(node)
    for start, end in sorted(calls, reverse=True):
        module = libcst.parse_module(f"({source[start:end]})")
        source = source[:start] + module.visit(Router()).code[1:-1] + source[end:]
    return source
