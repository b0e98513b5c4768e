"""Seeing the folders of a namespace package as one, with the precedence that the import system gives them."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def merged(folders: list[str], listing: "Callable[[str], list[str]]") -> dict[str, list[str]]:
    """Each entry (folders with a final slash) and the paths behind it. Only a namespace has several.

    The first module or regular package of a name hides all else of that name, even in earlier folders.
    """
    if len(folders) == 1:
        return {entry: [os.path.join(folders[0], entry.rstrip("/"))] for entry in listing(folders[0])}
    entries: dict[str, list[str]] = {}
    winners: dict[str, str] = {}  # module name -> the folder that provides it
    for folder in folders:
        for entry in listing(folder):
            path = os.path.join(folder, entry.rstrip("/"))
            name = entry.rstrip("/").partition(".")[0]
            is_folder = entry.endswith("/")
            is_module = "__init__.py" in listing(path) if is_folder else entry.endswith((".py", ".pyc", ".so"))
            if (is_module or is_folder) and winners.get(name, folder) != folder:
                continue
            if is_module:
                winners[name] = folder
                entries[entry] = [path]
            elif is_folder:
                entries.setdefault(entry, []).append(path)
            else:
                entries.setdefault(entry, [path])
    return entries
