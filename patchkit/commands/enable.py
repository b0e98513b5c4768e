from __future__ import annotations

import argparse
import sys

from patchkit import environment, settings
from patchkit.errors import InputError, printable
from patchkit.manifests import discovery


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="manifests to add: files, folders or builtin:NAME")
    parser.add_argument(
        "--sitecustomize", action="store_true", help="also start from sitecustomize.py, for where .pth files do not run"
    )
    parser.add_argument(
        "--compat", action="append", default=[], metavar="PKG==VERSION", help="keep that release's names working"
    )


def execute(options: argparse.Namespace) -> int:
    references = list(dict.fromkeys([*settings.recorded_manifests(), *map(settings.absolute, options.files)]))
    compat = list(dict.fromkeys([*settings.recorded_compat(), *("".join(each.split()) for each in options.compat)]))
    for reference in references:
        if not reference.isprintable():
            raise InputError("the path has a control character in it", "rename the file", reference)
    discovery.discover(discovery.given(options.files))  # so that an error names the file as it was typed
    manifests = discovery.discover([*discovery.given(references, compat), *settings.entry_points()])
    environment.enable(
        references, compat, manifests.packages, options.sitecustomize or not environment.starts_by_itself()
    )
    count = len(manifests.patches)
    print(printable(f"Enabled in {sys.prefix}: {count} patch{'es' * (count != 1)}"))
    for file in (*manifests.files, *(f"the catalogue since {each}" for each in compat)):
        print(printable(f"  {file}"))
    return 0
