"""What keeps a catalogue's entry from stopping the import of a module that it does not fit."""

from patchkit.runtime import usage


class optional:
    """A `with` block around an entry. If the entry fails, the old name simply stays lost."""

    def __init__(self, patch: str) -> None:
        self.patch = patch

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Exception):
            return False
        if usage.FILE:
            usage.record(f"{self.patch} was skipped: {error!r}")
        return True
