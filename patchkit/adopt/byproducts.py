"""What differs between a fork and its release though nobody changed it: versions and leftovers."""

from __future__ import annotations

import ast
import fnmatch
import importlib.util
import re

from patchkit.syntax import parsing
from patchkit.syntax.comparing import same
from patchkit.syntax.text import Text

_TOOLS_FOLDERS = ("__pycache__", "*.egg-info", ".*_cache", ".ipynb_checkpoints", ".git")
_STRAYS = (".git*", ".DS_Store", "*.orig", "*.rej", "*~", ".*.sw[op]")
_COMPILED = re.compile(r"\.(?:so(?:\.\d+)*|py[cdo]|dylib|dll|a|o)$")
_VERSION_FILE = re.compile(r"(?:_*(?:git_)?(?:version|commit(?:_id)?)_*|__about__)\.py")
_VERSION_NAME = re.compile(r"(?i)_*(?:git_)?(?:version(?:_tuple|_info)?|commit(?:_id)?|sha)_*")
_SAYS_GENERATED = re.compile(rb"(?im)\A(?:#.*\n|\s*\n)*#.*\b(?:auto-?)?generated\b")


def is_leftover(path: str, is_in_both: bool) -> bool:
    """Whether a file is one that Python, git or an editor leaves lying about.

    One that the release has too is meant to be there, unless it is in a tool's own folder.
    """
    *folders, name = path.split("/")
    if any(fnmatch.filter(folders, glob) for glob in _TOOLS_FOLDERS):
        return True
    return not is_in_both and any(fnmatch.fnmatchcase(name, glob) for glob in _STRAYS)


def is_compiled(path: str) -> bool:
    return bool(_COMPILED.search(path))


def is_version_file(path: str, content: bytes) -> bool:
    """Whether a file holds nothing but the version, or says that a build wrote it for that."""
    if not _VERSION_FILE.fullmatch(path.partition("/")[2]):
        return False
    if _SAYS_GENERATED.match(content):
        return True
    try:
        statements = parsing.parse(content).body
    except SyntaxError:
        return False
    return bool(statements) and all(map(_version_names, statements))


def with_upstreams_version(path: str, content: bytes, upstream: bytes) -> bytes:
    """Return a fork's module with the version that upstream's states in place of its own."""
    name = path.partition("/")[2]
    if name not in ("__init__.py", "") and not _VERSION_FILE.fullmatch(name):
        return content
    try:
        own, theirs = (Text(importlib.util.decode_source(data)) for data in (content, upstream))
        own_body, their_body = parsing.parse(own.text).body, parsing.parse(theirs.text).body
    except (SyntaxError, UnicodeError, LookupError):
        return content
    stated = {names: node for node in their_body if (names := _version_names(node))}
    source = own.text
    for node in reversed(own_body):
        if (other := stated.get(_version_names(node))) and not same(node, other):
            statement = theirs.text[theirs.start(other) : theirs.end(other)]
            source = source[: own.start(node)] + statement + source[own.end(node) :]
    return content if source == own.text else source.encode(parsing.encoding_of(content))


def _version_names(statement: ast.stmt) -> tuple[str, ...]:
    """Return the names to which a statement assigns a literal version or commit, if it does."""
    match statement:
        case ast.Assign(targets, ast.Constant() | ast.Tuple()):
            pass
        case ast.AnnAssign(target, _, ast.Constant() | ast.Tuple()):
            targets = [target]
        case _:
            return ()
    names = tuple(target.id if isinstance(target, ast.Name) else "" for target in targets)
    return names if all(map(_VERSION_NAME.fullmatch, names)) else ()
