"""Seeing the folders of a namespace package as one, as the import system does."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def merged(folders: list[str], listing: "Callable[[str], list[str]]") -> dict[str, list[str]]:
    """Return each entry of the folders (a folder's with a final slash), and the paths behind it.

    Only a namespace has several paths. The first module or regular package of a name hides the
    modules and folders of that name in later portions.
    """
    if len(folders) == 1:
        [folder] = folders
        return {entry: [os.path.join(folder, entry.rstrip("/"))] for entry in listing(folder)}
    entries: dict[str, list[str]] = {}
    providers: dict[str, str] = {}  # a module's name -> the folder that it is imported from
    for folder in folders:
        for entry in listing(folder):
            path = os.path.join(folder, entry.rstrip("/"))
            name = entry.rstrip("/").partition(".")[0]
            is_folder = entry.endswith("/")
            if is_folder:
                is_module = "__init__.py" in listing(path)
            else:
                is_module = entry.endswith((".py", ".pyc", ".so"))
            if (is_module or is_folder) and providers.get(name, folder) != folder:
                continue
            if is_module:
                providers[name] = folder
                entries[entry] = [path]
            elif is_folder:
                entries.setdefault(entry, []).append(path)
            else:
                entries.setdefault(entry, [path])
    return entries
