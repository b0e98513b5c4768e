"""`newly-deprecated`: upstream has come to call something deprecated, and may well ignore it."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterator

from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import UseSite
from patchkit.plugin.uses import UseKind
from patchkit.surface.model import Definition
from patchkit.surface.skimming import never_says
from patchkit.syntax.nodes import DefinitionNode, string_value

_USES = (UseKind.READ, UseKind.CALL, UseKind.ASSIGNMENT)
_WORD = "eprecated"  # with either case of its first letter
_LONGEST_NOTICE = 240  # characters
# A later paragraph of a docstring is most often about one parameter or one value.
_NOTICE = re.compile(
    r"(?i)\W*(?:(?P<subject>\w+)`?(?: \w+)? (?:is|has been)(?: now)? )?deprecated\b"
)
_DOCSTRING = re.compile(rb'\s*"""(.*?)"""', re.DOTALL)


def _at_use(site: UseSite) -> Iterator[Problem]:
    now, run = site.now.definition, site.run
    if site.use.kind not in _USES or site.now.is_instance or not (now and run.old):
        return
    if site.use.kind is UseKind.CALL and isinstance(
        getattr(site.use.node, "func", 0), ast.Attribute
    ):
        return  # reading the attribute is a use of its own
    notice = _notice_of(now) if run.new.release.is_upstream(now) else None
    before = site.before.definition if notice and site.before else None
    if notice and before and not _notice_of(before) and site.ran_before:
        target = site.now.target
        message = f"in {run.label(target)}, {target} is deprecated: {notice}"
        yield Problem(target, message, "see whether it still has an effect", "warning")


def _notice_of(definition: Definition) -> str | None:
    """Return upstream's words, from a decorator or from the start of a docstring."""
    node, module = definition.node, definition.module
    if node is None or module is None or not _may_have_notices(module.source):
        return None
    for decorator in getattr(node, "decorator_list", ()):
        match decorator:
            case ast.Call(ast.Name("deprecated") | ast.Attribute(attr="deprecated"), [text, *_]):
                return _shortened(string_value(text) or ast.unparse(text))
    docstring = _shortened(_docstring_of(node, module.source))
    notice = _NOTICE.match(docstring)
    subject = (notice["subject"] or "it").lower() if notice else None
    return docstring if subject in ("it", "this", definition.target.name.lower()) else None


@functools.lru_cache(maxsize=1024)
def _may_have_notices(source: bytes) -> bool:
    return _WORD.encode() in source or b"DEPRECATED" in source


def _docstring_of(node: ast.stmt, source: bytes) -> str:
    """That of a field is the string below it."""
    if isinstance(node, DefinitionNode):
        is_silent = never_says(node, _WORD) and never_says(node, "DEPRECATED")
        return "" if is_silent else ast.get_docstring(node) or ""
    below = _DOCSTRING.match(source, _line_starts(source)[node.end_lineno or 0])
    return below[1].decode(errors="replace") if below else ""


@functools.lru_cache(maxsize=64)
def _line_starts(source: bytes) -> list[int]:
    """Return the offset of each line from 0, and then that of the end."""
    breaks = re.finditer(rb"\r\n?|\n", source)
    return [0, *(match.end() for match in breaks), len(source)]


def _shortened(text: str) -> str:
    words = " ".join(text.strip().partition("\n\n")[0].split())
    return words if len(words) <= _LONGEST_NOTICE else f"{words[:_LONGEST_NOTICE]}..."


RULE = Rule("newly-deprecated", at_use=_at_use)
