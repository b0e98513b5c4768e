"""How much an index or an archive may make patchkit hold. docs/sources.md states these."""

from patchkit.errors import InputError

MIB = 1 << 20
ARCHIVE = 4096 * MIB  # a whole download, and all that an sdist unpacks to
SOURCES = 1024 * MIB  # the files that are read from one archive, together
FILE = 64 * MIB  # one file, a project page, or an archive's table of contents
ENTRIES = 200_000
HEADER = 32 << 10  # all that a tar file says of one entry


def check(what: str, size: int, limit: int, unit: str = "bytes") -> None:
    """Refuse `what` if its size is over the limit."""
    if size > limit:
        cause = f"{what} is too large: over {limit:,} {unit}"
        raise InputError(cause, "if you trust it, unpack it and give the folder")


def corrupt(name: str, why: object) -> InputError:
    remedy = "get a sound copy of it, or use another release"
    return InputError(f"{name} is corrupt: {why}", remedy)
