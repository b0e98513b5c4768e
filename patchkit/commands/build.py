from __future__ import annotations

import argparse
import os
import sys

from patchkit import PatchError, _watcher
from patchkit.commands import add_compat
from patchkit.errors import InputError, counted, printable
from patchkit.hook import activation, cache, switched_on


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-m", "--manifest", action="append", default=[], metavar="FILE", help="as it will be given to patchkit run"
    )
    add_compat(parser)


def execute(options: argparse.Namespace) -> int:
    # An image is often built by one user and run by another, so the default is the environment and not a home.
    folder = cache.user_folder() if os.environ.get("PATCHKIT_CACHE_DIR") else cache.IN_ENVIRONMENT
    os.umask(0o022)
    sys.dont_write_bytecode = False
    switched_on.export(options.manifest, set())
    switched_on.export_compat(options.compat)
    if not switched_on.sources():
        raise InputError("no manifest is enabled, so there is nothing to build", "run patchkit enable FILE first")
    index = activation.plan_for("", [folder])
    if index and index["error"]:
        raise PatchError(index["error"])
    status = built = 0
    for package in ["", *sorted(_watcher.packages.union(index["packages"] if index else ()))]:
        plan = activation.plan_for(package, [folder])
        if plan and plan["error"]:
            print(plan["error"], file=sys.stderr)
            status = 1
        elif plan and not cache.load(folder, plan["key"]):
            raise InputError("the cache cannot be written", "set PATCHKIT_CACHE_DIR to a private folder", folder)
        elif plan and plan["modules"]:
            built += 1
            modules = counted(len(plan["modules"]), "module")
            print(printable(f"{package}: {modules} patched, in {plan['overlay'] or folder}"))
    if not status and not built:
        print("No patch applies to what is installed.\n  next: patchkit lint says why")
    return status
