"""Targets as plain strings, such as `vllm.config:ModelConfig.task`.

The catalogue has tens of thousands, and looks each up in every later release. Making a `Target`
of each would be most of the work.
"""

from __future__ import annotations

import functools


@functools.lru_cache(maxsize=16)  # a name is asked for once per release, in a row
def holders(name: str) -> tuple[str, ...]:
    """Return a name and everything that holds it, innermost first: `a.b:C`, `a.b`, `a`."""
    chain = []
    while name:
        chain.append(name)
        name = name[: max(name.rfind("."), name.rfind(":"), 0)]
    return tuple(chain)


def rebased(name: str, old: str, new: str) -> str:
    """Return what a name is called once `old`, which is it or holds it, has become `new`."""
    rest = name[len(old) :]
    return new + (rest.replace(":", ".") if ":" in new else rest)


def dotted(name: str) -> str:
    return name.replace(":", ".")


def last_part(name: str) -> str:
    return dotted(name).rpartition(".")[2]


def top_package(name: str) -> str:
    return dotted(name).partition(".")[0]
