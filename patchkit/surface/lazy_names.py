"""The names of a lazy package, such as transformers, which puts a stand-in in `sys.modules`.

    if TYPE_CHECKING:
        from .trainer import Trainer
        from .models import *
    else:
        sys.modules[__name__] = LazyModule(__name__, ...)

The stand-in serves what the package declares to type checkers. A star there may lead to thousands
of files, so those that could give a name are found from their text, and only they are parsed.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable

from patchkit.surface.module import Module
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.text import encoded_words, words_in_order

_MOST_STARS_PARSED = 20
_ALL = re.compile(rb"\n__all__ *\+?= *[\[(]([^\])]*)")
_SUFFIX_TEST = re.compile(rb"""\.endswith\(["'](\w+)["']\)""")


def declared(module: Module | None) -> set[str]:
    """Return what a lazy package may serve, without parsing another file. Others serve nothing."""
    if module is None or not module.is_lazy:
        return set()
    starred = listed_below(module) if module.scope.stars_for_typing else ()
    return {*module.scope.for_typing, *starred}


def stars_to_try(module: Module, name: str) -> list[str]:
    """Return those of a module's star imports for type checkers that may give a name."""
    origins = module.scope.stars_for_typing
    if len(origins) <= _MOST_STARS_PARSED:
        return origins
    listers = map(Target, listed_below(module).get(name, ()))
    on_the_way = {holder.module for lister in listers for holder in lister.enclosing()}
    return [origin for origin in origins if origin in on_the_way]


def may_serve(module: Module, stand_in: Module, name: str) -> bool:
    """Whether a package may serve a name that it does not declare.

    Its tables may have the name, a file that it forgot to declare may list it, or the module
    of the `stand_in` may test for its ending, as in `name.endswith("Fast")`.
    """
    if name.encode() in _words_in(module.source):
        return True
    if name.encode().endswith(tuple(_SUFFIX_TEST.findall(stand_in.source))):
        return True
    return bool(module.scope.stars_for_typing) and name in listed_below(module)


@functools.lru_cache(maxsize=8)
def _words_in(source: bytes) -> set[bytes]:
    return set(encoded_words(source))


def listed_in(source: bytes) -> list[str]:
    """Return the words of a module's `__all__`, if that is written out at its top level."""
    return words_in_order(b" ".join(_ALL.findall(source)).decode(errors="replace"))


def listed_below(module: Module) -> dict[str, list[str]]:
    """Return each name in an `__all__` of a package's files, with the modules that list it."""
    return module.tree.derived(_indexer)(module.package.replace(".", "/"))


def _indexer(tree: Tree) -> Callable[[str], dict[str, list[str]]]:
    @functools.cache
    def listed_at(path: str) -> list[str]:
        return listed_in(tree.read(path))

    @functools.cache
    def index(folder: str) -> dict[str, list[str]]:
        paths = [path for path in tree.files(folder) if path.endswith(".py")]
        tree.prefetch(paths)
        listers: dict[str, list[str]] = {}
        for path in paths:
            for name in listed_at(path):
                listers.setdefault(name, []).append(module_name(path.removesuffix(".py")))
        return listers

    return index
