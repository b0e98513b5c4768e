"""What runs inside the user's process. It needs the standard library alone.

Layer: hook
"""

import sys

_warned: "set[str]" = set()


def warn(message: str) -> None:
    """Say something once on standard error. Many programs silence `warnings` wholesale."""
    if message not in _warned and sys.stderr:
        _warned.add(message)
        print(f"patchkit: warning: {message}", file=sys.stderr)
