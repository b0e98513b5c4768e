"""The values that a test of a release is worked out with, and all that may be done with them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from patchkit.plugin.expressions import COMPARISONS
from patchkit.plugin.probes import Unknown


class VersionText(str):
    """A release's `__version__`. A program that orders it means the order of versions."""


class OrderedVersionText(VersionText):
    """One that is no plain string, but an object which does compare as a version."""


def some_code() -> None:
    """It stands for any function or class of upstream's: it is true, callable, and not None."""


_VERSIONS = (VersionText, Version)
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_COMPARISONS = COMPARISONS | {
    ast.In: lambda item, container: item in container,
    ast.NotIn: lambda item, container: item not in container,
}
# Nothing of the plugin's is run. These functions and methods are all that is ever called.
VERSION_PARSERS = ("Version", "parse", "parse_version", "LooseVersion", "TorchVersion")
VERSION_GETTERS = ("version", "Version", "get_version", "get_package_version")  # by a name
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(VERSION_PARSERS, lambda text: Version(str(text))),
    **{kind.__name__: kind for kind in (bool, float, frozenset, int, list, set, str, tuple)},
    **{function.__name__: function for function in (all, any, callable, len)},
    "SpecifierSet": SpecifierSet,
    "map": lambda function, items: [function(item) for item in items],
}
METHODS = {
    *("contains", "get", "keys", "values"),
    *("endswith", "lower", "partition", "replace", "split", "startswith", "strip"),
}
ATTRIBUTES = {
    *("args", "co_argcount", "co_varnames", "name", "parameters"),  # of what `probes` gives
    *("base_version", "is_devrelease", "local", "major", "micro", "minor", "public", "release"),
}


def unknown_from(*values: object) -> Unknown:
    """Return the result of doing something unknown with these values."""
    for value in values:
        if value is Unknown.OF_THE_VERSION or isinstance(value, _VERSIONS):
            return Unknown.OF_THE_VERSION
    return Unknown.UNRELATED


def agreed(values: list[Any]) -> Any:
    """Return one value for several branches.

    The release's own version outweighs an unknown one, such as an override from the environment.
    """
    telling = [value for value in values if value is not None and value is not Unknown.UNRELATED]
    versions = [value for value in values if isinstance(value, _VERSIONS)]
    if versions and all(value == versions[0] for value in telling):
        return versions[0]
    if values and all(type(value) is type(values[0]) and value == values[0] for value in values):
        return values[0]
    if any(value is Unknown.OF_THE_VERSION for value in values):
        return Unknown.OF_THE_VERSION
    return Unknown.UNRELATED


def compare(operation: ast.cmpop, left: Any, right: Any) -> bool:
    if left is right is some_code:
        raise TypeError("they may be any two")
    has_a_version = isinstance(left, VersionText) or isinstance(right, VersionText)
    if isinstance(operation, ORDERINGS) and has_a_version:
        left, right = _as_version(left), _as_version(right)
    return bool(_COMPARISONS[type(operation)](left, right))


def is_misordered(operation: ast.cmpop, left: object, right: object) -> bool:
    """Whether two plain strings compare otherwise than the versions that they spell."""
    are_plain = {type(left), type(right)} <= {str, VersionText}
    if not are_plain or not isinstance(operation, ORDERINGS):
        return False
    try:
        versions = [Version(str(left)), Version(str(right))]
    except InvalidVersion:
        return False
    # A program may well mean "1.0rc1" to count as "1.0".
    releases = [Version(version.base_version) for version in versions]
    holds = _COMPARISONS[type(operation)]
    return holds(str(left), str(right)) not in (holds(*versions), holds(*releases))


def _as_version(value: str | Version | Sequence[object]) -> Version:
    if isinstance(value, str | Version):
        return Version(str(value))
    return Version(".".join(map(str, value)))
