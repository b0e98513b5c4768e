"""Arguments that reach a function by way of `*args`, `**kwargs` or a dictionary."""

from __future__ import annotations

import ast
import re
from inspect import Parameter as Kinds

from patchkit.check import signatures
from patchkit.plugin import dictionaries
from patchkit.plugin.files import PluginFile
from patchkit.plugin.release import PatchedRelease
from patchkit.surface import binding, parameters
from patchkit.surface.binding import Mismatch
from patchkit.surface.model import Definition
from patchkit.surface.parameters import Parameter, named, of_kind, positional_names
from patchkit.syntax.nodes import Function, dotted, walk

_ONLY_READS = re.compile(r"^(dict|len|list|print|set|sorted|str)$|^log")
_MAX_FORWARDS = 3  # functions in a row that hand their **kwargs on


def mismatch(
    callee: Definition,
    keywords: list[str],
    is_complete: bool,
    release: PatchedRelease,
    depth: int = _MAX_FORWARDS,
) -> Mismatch | None:
    """Return why a call fails where upstream hands its **kwargs on, whole, to one callable.

    `keywords` are those that the **kwargs hold: all of them, if the list `is_complete`.
    """
    surface = release.surface
    if not keywords or not depth:
        return None
    function = _function_of(callee, release)
    if not function or not function.module or not isinstance(function.node, Function):
        return None
    call = _call_with_kwargs(function.node)
    if call is None or _lends_its_kwargs(function.node):
        return None
    spelled = surface.evaluate(function.module, call.func)
    inner = spelled or _product(function, call, release)
    taken = parameters.of_call(surface, inner) if inner else None
    if inner is None or taken is None:
        return None

    # A function that spells a keyword may take it out of its **kwargs first, or put it in.
    strings = _constants(function.node)
    keywords = respelled(keywords, taken, inner, release)
    adapted = signatures.accepted_old(release, inner)
    is_complete &= not _may_add_keywords(function.node)
    if is_complete and not adapted and not any(isinstance(arg, ast.Starred) for arg in call.args):
        given = {*keywords, *strings, *(keyword.arg for keyword in call.keywords)}
        given.update(positional_names(taken)[: len(call.args)])
        if missing := sorted(parameters.required_names(taken) - given):
            reason = f"it hands its keywords on to {inner.target}, which requires `{missing[0]}`"
            return Mismatch(reason, missing[0])

    handled = strings.union(*map(named, (taken, *adapted)))
    left = [name for name in keywords if name not in handled]
    if not left or not spelled:  # a subclass of a factory's product may take more
        return None
    if of_kind(taken, Kinds.VAR_KEYWORD):
        return mismatch(inner, left, False, release, depth - 1)
    reason = f"it hands `{left[0]}` on to {inner.target}, which has no such parameter"
    return Mismatch(reason, left[0])


def _function_of(callee: Definition, release: PatchedRelease) -> Definition | None:
    is_class = callee.kind == "class"
    return release.surface.member(callee, "__init__").definition if is_class else callee


def keywords_taken(
    callee: Definition, release: PatchedRelease, depth: int = _MAX_FORWARDS
) -> set[str]:
    """Return the names of a callable's parameters, and of those that its **kwargs go to."""
    names = set(named(parameters.of_call(release.surface, callee) or []))
    function = _function_of(callee, release) if depth else None
    if function and function.module and isinstance(function.node, Function):
        call = _call_with_kwargs(function.node)
        if inner := release.surface.evaluate(function.module, call.func) if call else None:
            names |= keywords_taken(inner, release, depth - 1)
    return names


def _product(factory: Definition, call: ast.Call, release: PatchedRelease) -> Definition | None:
    """Return the class that a function says it returns, if it returns what a variable makes."""
    last = getattr(factory.node, "body", [])[-2:]
    values = [getattr(statement, "value", None) for statement in last]
    if not isinstance(call.func, ast.Name) or not isinstance(last[-1], ast.Return):
        return None
    stored = getattr(last[0], "targets", [None])[0] if values[0] is call else None
    is_returned = values[-1] is call or (stored and dotted(stored) == dotted(values[-1]))
    product = release.returned_by(factory) if is_returned else None
    return product.definition if product else None


def into_super(call: ast.Call, constructor: Function) -> ast.Call | None:
    """Return the call of `super().__init__` that a constructor makes when it is called so."""
    inner = handed_on(call, constructor, parameters.of_method(constructor))
    return inner if inner and _is_of_super(inner) else None


def handed_on(call: ast.Call, function: Function, taken: list[Parameter]) -> ast.Call | None:
    """Return the call to which a function gives its **kwargs, when it is called so.

    After `def make(a, **kwargs): Engine(b=a, **kwargs)`, `make(1, c=2)` gives `Engine(b=a, c=2)`.
    """
    inner = _call_with_kwargs(function)
    if inner is None or _may_add_keywords(function):
        return None
    is_unpacked = any(isinstance(argument, ast.Starred) for argument in call.args)
    keywords = [keyword.arg for keyword in call.keywords if keyword.arg]
    if is_unpacked or binding.mismatch(taken, len(call.args), keywords, more=True):
        return None
    arguments: list[ast.expr] = []
    for argument in inner.args:
        rest = function.args.vararg
        is_rest = isinstance(argument, ast.Starred) and rest and dotted(argument.value) == rest.arg
        arguments += call.args[len(positional_names(taken)) :] if is_rest else [argument]
    # One that works on its **kwargs may take out, or put in, whatever it spells.
    is_edited = len(_mentions_of_kwargs(function)) > 1
    withheld = {*named(taken), *(_constants(function) if is_edited else ())}
    passed = [word for word in inner.keywords if is_edited or not _is_kwargs(word, function)]
    passed += [word for word in call.keywords if word.arg is None or word.arg not in withheld]
    return ast.Call(inner.func, arguments, passed)


def _constants(function: Function) -> set[object]:
    return {node.value for node in walk(function) if isinstance(node, ast.Constant)}


def _is_of_super(call: ast.Call) -> bool:
    match call.func:
        case ast.Attribute(ast.Call(ast.Name("super"), []), "__init__"):
            return True
    return False


def _call_with_kwargs(function: Function) -> ast.Call | None:
    """Return a function's only call that is given its **kwargs."""
    calls = [
        call
        for call in (walk(function) if function.args.kwarg else ())
        if isinstance(call, ast.Call)
        if any(_is_kwargs(keyword, function) for keyword in call.keywords)
    ]
    return calls[0] if len(calls) == 1 else None


def _is_kwargs(keyword: ast.keyword, function: Function) -> bool:
    kwargs = function.args.kwarg
    return keyword.arg is None and kwargs is not None and dotted(keyword.value) == kwargs.arg


def _mentions_of_kwargs(function: Function) -> list[ast.Name]:
    names = (node for node in walk(function) if isinstance(node, ast.Name))
    return [name for name in names if function.args.kwarg and name.id == function.args.kwarg.arg]


def _lends_its_kwargs(function: Function) -> bool:
    """Whether it gives the dictionary itself to a helper, which may take any key out."""
    mentions = set(_mentions_of_kwargs(function))
    calls = (node for node in walk(function) if isinstance(node, ast.Call))
    borrowers = (call for call in calls if not mentions.isdisjoint(call.args))
    return any(not _ONLY_READS.search(dotted(call.func) or "") for call in borrowers)


def _may_add_keywords(function: Function) -> bool:
    """Whether a function does more than to hand its **kwargs on, and set or get literal keys."""
    unexplained: set[ast.expr] = set(_mentions_of_kwargs(function))
    unpacked = 0
    for node in walk(function):
        match node:
            case ast.Subscript(holder, ast.Constant()) | ast.Attribute(holder, "get" | "pop"):
                unexplained.discard(holder)
            case ast.keyword(None):
                unpacked += 1
    return len(unexplained) > 1 or unpacked > 1


def with_dictionaries_unpacked(call: ast.Call, file: PluginFile) -> ast.Call:
    """Return `f(a=1)` for `f(**options)` after `options = {"a": 1}`.

    If the function has other uses of the dictionary that may only add to it, the `**` stays too.
    """
    if all(keyword.arg for keyword in call.keywords):
        return call
    keywords = []
    for keyword in call.keywords:
        keywords += [keyword] if keyword.arg else dictionaries.unpacked(keyword.value, file.scopes)
    return ast.copy_location(ast.Call(call.func, call.args, keywords), call)


def respelled(
    keywords: list[str], taken: list[Parameter], callee: Definition, release: PatchedRelease
) -> list[str]:
    """Give keywords their current names: a constructor takes a moved field under either."""
    if callee.kind != "class" or not release.patches:
        return keywords
    classes = [cls.target for cls in release.surface.lineage(callee) if cls]

    def current_name(field: str) -> str:
        for cls in classes:
            current = release.context.moves.current(cls.child(field))
            if current and current.parent in classes:
                return current.name
        return field

    return [name if name in named(taken) else current_name(name) for name in keywords]
