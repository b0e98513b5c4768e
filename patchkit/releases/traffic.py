"""The count of bytes received, kept apart from the network code, which is slow to import."""

_received: list[int] = []  # appending is safe from any thread


def count(size: int) -> None:
    _received.append(size)


def bytes_fetched() -> int:
    """The bodies of all the responses that this process has had from indexes, pages included."""
    return sum(_received)
