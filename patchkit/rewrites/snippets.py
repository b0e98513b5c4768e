# TRANSITIONAL
from patchkit.rewrites.shared.snippets import *  # noqa: F403
from patchkit.syntax.lexer import indented as indented


def route_calls(source: str, name: str, arguments: str) -> str:
    from patchkit.rewrites.signature import routing

    return routing.route_calls(source, name, arguments)
