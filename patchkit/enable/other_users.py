"""Telling whether the other users of an environment get the patches that were enabled in it."""

from __future__ import annotations

import os
import site
import stat
import sysconfig

from patchkit.hook import PATCHKIT_FOLDER


def warnings_about(manifests: list[str]) -> list[str]:
    """Return a warning for what they cannot read; none if the environment is closed to them."""
    purelib = sysconfig.get_path("purelib")
    if _what_keeps_them_out(purelib):
        return []
    if site.USER_SITE and os.path.abspath(PATCHKIT_FOLDER).startswith(site.USER_SITE + os.sep):
        return [
            f"patchkit is installed for you alone, in {site.USER_SITE}, "
            "so other users and `python -s` run unpatched.\n  next: install it without --user"
        ]
    start_files = [
        os.path.join(purelib, "patchkit.pth"),
        os.path.join(PATCHKIT_FOLDER, "__init__.py"),
    ]
    return [
        *_warnings_of_unreadable(start_files, "they run unpatched"),
        *_warnings_of_unreadable(manifests, "their imports of its packages may fail"),
    ]


def _warnings_of_unreadable(files: list[str], effect: str) -> list[str]:
    closed = filter(None, map(_what_keeps_them_out, files))
    return [
        f"other users cannot read {path}, so {effect}.\n  next: chmod o+rX it, or move it"
        for path in dict.fromkeys(closed)
    ]


def _what_keeps_them_out(path: str) -> str | None:
    """Return a path itself if other users cannot read it, or a folder above that is closed."""
    if not os.path.exists(path):
        return None
    path = os.path.realpath(path)
    if not os.stat(path).st_mode & stat.S_IROTH:
        return path
    while (path := os.path.dirname(path)) != "/":
        if not os.stat(path).st_mode & stat.S_IXOTH:
            return path
    return None
