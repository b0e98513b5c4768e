"""Putting generated statements under a condition."""

from __future__ import annotations

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.snippets import RUNTIME, quoted
from patchkit.surface.model import Definition, Presence, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.lexer import indented


def under(header: str, code: str) -> str:
    """A compound statement, from its header without the colon and its body."""
    return f"{header}:\n{indented(code, '    ')}"


def if_bound(name: str, code: str) -> str:
    """Code that runs only if a name is bound in the scope where the code stands."""
    return under(f"if {quoted(name)} in locals()", code)


def if_defined(surface: Surface, definition: Definition, code: str) -> str:
    """Top-level code about a definition, guarded if that may lie on a branch not taken."""
    outermost = Target(definition.target.module, definition.target.path[:1])
    if surface.find(outermost).presence is Presence.PRESENT:
        return code
    return under(f"if {quoted(outermost.name)} in globals()", code)


def harmless_if_catalogued(patch: Patch, code: str) -> str:
    """The code of a catalogue's entry, in a form that cannot stop its module from importing.

    Such an entry must not harm a program that has no use for it. A user's code is left as it is.
    """
    if not patch.is_catalogued:
        return code
    return under(f"with {RUNTIME}.optional({quoted(patch.id)})", code)
