"""What a file's own calls pass for a parameter that has no annotation."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.plugin.definitions import PluginFunction
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.syntax.nodes import positional_parameters


def arguments_for(function: PluginFunction, parameter: str) -> Iterator[tuple[ast.Call, ast.expr]]:
    """Yield each call of the function's name in its file, and what that gives a parameter.

    A method is taken to be called on an object, and a constructor by its class.
    """
    file, node = function
    name = function.owner.node.name if function.owner and node.name == "__init__" else node.name
    calls = file.derived(_calls_by_name).get(name, ())
    receiver = function.receiver if calls else None
    slots = [taken.arg for taken in positional_parameters(node.args) if taken is not receiver]
    for call in calls:
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        if ast.Starred not in map(type, call.args):
            given.update(zip(slots, call.args, strict=False))
        if parameter in given:
            yield call, given[parameter]


def _calls_by_name(file: PluginFile) -> dict[str, list[ast.Call]]:
    calls = defaultdict(list)
    for call in file.scopes.calls:
        calls[last_name(call.func)].append(call)
    return calls
