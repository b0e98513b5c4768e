"""One module per command, each with `configure(parser)` and `execute(options)`.

Layer: commands
"""

import argparse

from patchkit.hook import catalogue_start


def add_compat(parser: argparse.ArgumentParser) -> None:
    """Add --compat. It is not in `options`, which imports the engine and would slow `run` down."""
    parser.add_argument(
        "--compat",
        action="append",
        type=_compat_release,
        default=[],
        metavar="PKG==VERSION",
        help="keep that release's names working",
    )


def _compat_release(release: str) -> str:
    catalogue_start.warn_if_earlier(release)
    return release


def add_manifest(parser: argparse.ArgumentParser, meaning: str) -> None:
    """Add --manifest, which may be given several times."""
    parser.add_argument(
        "-m", "--manifest", action="append", default=[], metavar="FILE", help=meaning
    )
