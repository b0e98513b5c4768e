"""What a verb's `check` is made of: names must be names, and code must parse."""

from __future__ import annotations

import ast
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing

Key = str | tuple[str, ...]  # "old", or ("to_new", "size") for a key inside a mapping
_Parsed = TypeVar("_Parsed")


class BadKey(Exception):
    """A key's value cannot be used. The loader adds the file and the key's line."""

    def __init__(self, key: Key, cause: str, remedy: str, inner_line: int = 0) -> None:
        super().__init__(cause)
        self.path = _path_of(key)
        self.cause = cause
        self.remedy = remedy
        self.inner_line = inner_line  # counted within the value, if that is a block of code


class MalformedValue(BadKey):
    """A name that is none, or code that does not parse: wrong whatever the other keys hold."""


def _path_of(key: Key) -> tuple[str, ...]:
    return (key,) if isinstance(key, str) else key


def name(key: str, text: str) -> Target:
    """The module, or the name in a module, that a key holds."""
    written = text.strip()
    # Python reads full-width letters in source as plain ones, so no program could spell this name.
    plain = unicodedata.normalize("NFKC", written)
    if plain != written:
        cause = f"`{written}` has characters that only look like plain ones"
        raise MalformedValue(key, cause, f"write `{plain}`")
    try:
        return Target.parse(text)
    except ValueError as error:
        remedy = "write package.module or package.module:Qualified.name"
        raise MalformedValue(key, str(error), remedy) from None


def target(verb: str, text: str) -> Target:
    """A patch's target, which may be anything but a part of patchkit."""
    named = name(verb, text)
    if named.package == "patchkit":
        raise BadKey(verb, "patchkit cannot patch itself", "choose another target")
    return named


def target_in_module(verb: str, text: str) -> Target:
    """A patch's target, which must not be a module."""
    named = target(verb, text)
    if not named.path:
        cause = f"`{verb}` needs a name inside a module, and `{named}` is a module"
        raise BadKey(verb, cause, _use_a_colon(named.module))
    return named


def target_in_package(verb: str, text: str) -> Target:
    """A patch's target, which must not be a top-level package."""
    named = target(verb, text)
    if not named.path and "." not in named.module:
        remedy = "name a module or a name inside a package"
        raise BadKey(verb, f"`{named}` is a top-level package", remedy)
    return named


def _use_a_colon(dotted_name: str) -> str:
    corrected = ":".join(dotted_name.rsplit(".", 1))
    return f"separate the module from the name with a colon: {corrected}"


def code(key: Key, parser: Callable[[str], _Parsed], text: str) -> _Parsed:
    """What a parser makes of a key's code. Its SyntaxError becomes a `BadKey`."""
    try:
        return parser(text)
    except SyntaxError as error:
        line = error.lineno or 1
        if parser is fragments.expression:
            line -= 1  # it parses the text after a bracket on a line of its own
        last_line = text.rstrip().count("\n") + 1
        cause = f"`{'.'.join(_path_of(key))}` does not parse: {error.msg}"
        remedy = "correct it; code of several lines, or with `: ` or ` #`, belongs in a `|` block"
        raise MalformedValue(key, cause, remedy, max(min(line, last_line), 1)) from None


def require_definition(defined: str, text: str) -> None:
    """The key `code` must bind a name, and must leave the rest of upstream's module alone."""
    definition = code("code", lambda text: fragments.definition_of(defined, text), text)
    body = parsing.parse(definition).body
    if defined not in read_scope(body, "").names:
        remedy = f"define, assign or import `{defined}` in it"
        raise BadKey("code", f"`code` does not define `{defined}`", remedy)
    for node in body:
        if _affects_other_code(node):
            cause = (
                "`code` becomes part of upstream's module, "
                "where this import would change other code"
            )
            raise BadKey("code", cause, "remove it, or import names one by one", node.lineno)


def _affects_other_code(node: ast.stmt) -> bool:
    if not isinstance(node, ast.ImportFrom):
        return False
    return node.module == "__future__" or node.names[0].name == "*"


def require_provider_or_code(provider: str, text: str) -> None:
    """Exactly one of the keys `with` and `code` must be given, and `with` must not be a module."""
    if bool(provider) == bool(text):
        remedy = "give package.module:name, or the code"
        raise BadKey("with", "exactly one of `with` and `code` is needed", remedy)
    require_name_in_module("with", provider)


def require_name_in_module(key: str, text: str) -> None:
    """A key that names some of the user's code must not name a module. It may be empty."""
    if text and not name(key, text).path:
        remedy = _use_a_colon(text) if "." in text else "write package.module:name"
        raise BadKey(key, f"`{text}` is a module", remedy)


def require_predicate(text: str) -> None:
    """The key `only_if` must name a function, if it is given, and not hold a condition itself."""
    try:
        require_name_in_module("only_if", text)
    except MalformedValue as error:
        remedy = "write package.module:function, without brackets; a clause belongs in `when`"
        raise MalformedValue("only_if", error.cause, remedy) from None
