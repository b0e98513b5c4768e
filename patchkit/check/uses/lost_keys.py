"""A lost parameter whose name the plugin puts in a dictionary, which may reach a `**options`.

Options are often gathered far from the call, in a field or by a helper. The way between is not
followed, so the evidence is the name of the key, and how near to the call it is set.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from inspect import Parameter as Kinds
from typing import NamedTuple

from patchkit.check.searching import spotting
from patchkit.check.sites import CheckRun, UseSite
from patchkit.check.uses import forwarding
from patchkit.check.uses.calls import ComparedCall
from patchkit.plugin import dictionaries
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import names_asked_for
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.reachability import Runs
from patchkit.surface.parameters import Parameter, named, of_arguments, of_kind, of_method
from patchkit.syntax.nodes import Function, dotted, walk

_INSPECTIONS = ("__dataclass_fields__", "__struct_fields__", "fields", "signature")


class _KeyPlace(NamedTuple):
    """One place that makes a key of a name."""

    line: int
    within: str  # the name of the function, or of the module's variable, that it stands in
    given_to: str  # that of the plugin's function or class whose `**kwargs` it goes to


class LostKey(NamedTuple):
    name: str
    path: str  # of a file that sets it


def reaching(site: UseSite, call: ComparedCall) -> Iterator[LostKey]:
    """Yield each key that a call would be refused for, if the plugin sets it."""
    now, before = call.now, call.before
    unknown = [keyword.value for keyword in now.node.keywords if keyword.arg is None]
    if before is None or all(isinstance(options, ast.Constant) for options in unknown):
        return
    if call.is_behind_a_helper(site):
        return  # the helper's own call is judged
    taken = forwarding.keywords_taken(now.definition, now.release)
    took = forwarding.keywords_taken(before.definition, before.release)
    for name in sorted(took - taken - _judged_by_itself(site, unknown)):
        if now.refuses(name) and not before.refuses(name) and not _may_be_sifted(site, name):
            if (file := _file_that_sets(site, name, unknown)) and site.ran_before:
                yield LostKey(name, file.path)


def _judged_by_itself(site: UseSite, unknown: list[ast.expr]) -> set[str | None]:
    """A key that this function adds to the very dictionary is a use of its own."""
    scopes = site.file.scopes
    variables = filter(None, map(dotted, unknown))
    added = (pair for name in variables for pair in dictionaries.additions(name, scopes))
    scope = site.use.around.scope
    return {keyword.arg for mention, keyword in added if scopes.scope_of(mention) is scope}


def _may_be_sifted(site: UseSite, key: str) -> bool:
    """Whether the caller's file takes the key out, or the caller picks keys by the callee's."""
    function = site.use.around.scope.node
    if key in spotting.keys_taken_out(site.file.text):
        return True
    is_inspecting = any(last_name(node) in _INSPECTIONS for node in walk(function))
    picks = (node for node in walk(function) if isinstance(node, ast.DictComp))
    if is_inspecting and any(loop.ifs for pick in picks for loop in pick.generators):
        return True
    return dictionaries.may_be_taken_out(key, function)


def _file_that_sets(site: UseSite, key: str, unknown: list[ast.expr]) -> PluginFile | None:
    run = site.run
    if any(_may_reach(setting, site, key, unknown) for setting in _settings(run, site.file, key)):
        return site.file
    if "_" not in key or run.spells(key, spotting.keys_taken_out):
        return None
    for file in run.search(key):
        for setting in run.fact(_settings, file, key) if file is not site.file else ():
            is_by_a_helper = setting.within in site.file.words and setting.within != "__init__"
            if setting.given_to == _name_of_caller(site):
                return file
            if is_by_a_helper and not _only_hands_on(site, unknown):
                return file
    return None


def _may_reach(setting: _KeyPlace, site: UseSite, key: str, unknown: list[ast.expr]) -> bool:
    """Judge one in the caller's own file."""
    caller = site.use.around.scope.node
    is_near = getattr(caller, "lineno", 0) <= setting.line <= getattr(caller, "end_lineno", 0)
    if is_near or setting.given_to == _name_of_caller(site):
        return True
    return "_" in key and not _only_hands_on(site, unknown)


def _name_of_caller(site: UseSite) -> str:
    """Return the name of the function around a call, and for a constructor that of its class."""
    scope = site.use.around.scope
    name = getattr(scope.node, "name", "<module>")
    if name == "__init__" and scope.parent:
        return getattr(scope.parent.node, "name", name)
    return name


def _only_hands_on(site: UseSite, unknown: list[ast.expr]) -> bool:
    """Whether the options are the caller's own `**kwargs`, which only its callers fill."""
    caller = site.use.around.scope.node
    kwargs = caller.args.kwarg if isinstance(caller, Function) else None
    return kwargs is not None and set(map(dotted, unknown)) == {kwargs.arg}


def _settings(run: CheckRun, file: PluginFile, key: str) -> list[_KeyPlace]:
    if key not in file.words:
        return []
    scopes = file.scopes
    given_to: dict[ast.expr, str] = dict.fromkeys(dictionaries.entries(key, scopes), "")
    for call in scopes.calls:
        for keyword in call.keywords:
            if keyword.arg == key and _gathers(run, file, call, key):
                given_to[keyword.value] = last_name(call.func)
    return [
        _KeyPlace(place.lineno, _holder_of(place, scopes), callee)
        for place, callee in given_to.items()
        if run.runs(file, scopes.guards_of(place)) is Runs.YES
        if not names_asked_for(scopes.guards_of(place))
    ]


def _holder_of(place: ast.expr, scopes: FileScopes) -> str:
    scope = scopes.scope_of(place)
    match scopes.statement(place) if scope is scopes.top else None:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return getattr(scope.node, "name", "")


def _gathers(run: CheckRun, file: PluginFile, call: ast.Call, key: str) -> bool:
    """Whether a keyword becomes a key: of a dictionary, or of the plugin's own `**kwargs`.

    Not if the call is followed to upstream, and so is judged by itself.
    """
    if last_name(call.func) in ("dict", "update"):
        return True
    function = run.new.function(file, call.func)
    if isinstance(function, Function):
        taken = of_arguments(function.args)
        return _collects(taken, key) and not forwarding.handed_on(call, function, taken)
    callee = run.new.of(file, call.func)
    if callee is None or not isinstance(callee.what, PluginClass):
        return False
    constructor = run.new.attribute(callee, "__init__")
    if constructor and constructor.function:
        function = constructor.function.node
        return _collects(of_method(function), key) and not forwarding.into_super(call, function)
    return "TypedDict" in map(last_name, callee.what.bases)


def _collects(taken: list[Parameter], key: str) -> bool:
    return key not in named(taken) and bool(of_kind(taken, Kinds.VAR_KEYWORD))
