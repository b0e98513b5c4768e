"""One module per command, each with `configure(parser)` and `execute(options)`.

Layer: commands
"""

import argparse


def add_compat(parser: argparse.ArgumentParser) -> None:
    """Not in `options`, which imports the engine: `run` must start without that."""
    parser.add_argument(
        "--compat", action="append", default=[], metavar="PKG==VERSION", help="keep that release's names working"
    )
