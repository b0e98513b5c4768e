"""The bundle: what a driver tells its workers, as compressed JSON in one variable.

The two may run different releases of patchkit, so the format changes only with its number.
"""

import binascii
import json
import os
import zlib

from patchkit import PatchError
from patchkit.hook.switched_on import BUNDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class BundledManifest(TypedDict, total=False):
        """It has an owner, and one of `builtin`, `files` and `path`."""

        owner: str
        builtin: str  # `builtin:NAME`
        files: dict[str, str]  # the manifest and then its lock file, by name, decoded as Latin-1
        carried: dict[str, str]  # with `files`: those that its patches name in `from`, likewise
        path: str  # where each node has the manifest, if it is too large to travel with those

    class DriversPackage(TypedDict):
        """What the driver runs of one package."""

        digest: str  # the plan's
        patches: list[str]  # the ids of those that apply
        paths: dict[str, bool]  # the globs of `path` clauses, and whether each matched

    class Bundle(TypedDict):
        format: int
        manifests: list[BundledManifest]
        packages: dict[str, DriversPackage | None]  # None if there is nothing to compare with
        variables: dict[str, str | None]  # for the worker to set, or to unset
        job: bool  # whether it is for a submitted job, which is compared with nothing


FORMAT = 1
MAX_BYTES = 100_000  # Ray hands a worker its environment as one argument, capped at 128 KiB

_decoded: "dict[str, Bundle]" = {}


def to_text(data: bytes) -> str:
    """Compress data into text that a variable can hold."""
    return binascii.b2a_base64(zlib.compress(data, 9), newline=False).decode()


def from_text(text: str) -> bytes:
    return zlib.decompress(binascii.a2b_base64(text))


def fits(manifests: "list[BundledManifest]") -> bool:
    """Whether these leave room for the rest of a bundle."""
    return len(to_text(json.dumps(manifests).encode())) <= MAX_BYTES * 3 // 4


def encode(bundle: "Bundle") -> str:
    text = to_text(json.dumps(bundle).encode())
    if len(text) > MAX_BYTES:
        raise PatchError(
            f"the manifests take more than {MAX_BYTES:,} bytes when packed for Ray.\n"
            "  next: remove those that the workers do not need, "
            "or enable them on each node and set PATCHKIT_RAY=0"
        )
    return text


def received() -> "Bundle":
    """Return the bundle in this process's variable. Raises PatchError if it cannot be read."""
    text = os.environ[BUNDLE]
    if text not in _decoded:
        try:
            bundle = json.loads(from_text(text))
            if bundle["format"] != FORMAT:
                raise ValueError("it comes from a newer patchkit")
        except (ValueError, zlib.error, KeyError, TypeError) as error:
            raise PatchError(
                f"{BUNDLE} cannot be read: {error}.\n  next: install the driver's patchkit "
                "on this node, and let patchkit alone set the variable"
            ) from None
        _decoded[text] = bundle
    return _decoded[text]
