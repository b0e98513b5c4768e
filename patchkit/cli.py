"""The command line. A command's module is imported only when it is chosen."""

from __future__ import annotations

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from patchkit import PatchError, _watcher
from patchkit.errors import InputError, diagnostic, did_you_mean
from patchkit.output import streams

COMMANDS = {
    "run": "run a command, and all its children, patched",
    "enable": "patch every program of this environment",
    "disable": "undo enable",
    "status": "show what is enabled, as a fresh interpreter sees it",
    "build": "build the enabled patches ahead, for a read-only image",
    "cache": "show or prune the cache",
    "lint": "check that each patch still fits",
    "diff": "show what the patches change",
    "edit": "change a copy of upstream's source in $EDITOR, and save the change as a patch",
    "adopt": "turn a unified diff into a manifest",
    "check": "find a plugin's uses of upstream that break in a release",
    "infer": "write a manifest of what moved between two releases",
    "fix": "rewrite a plugin's own source so that it needs a manifest no more",
    "where": "tell a name's history across releases",
    "doctor": "name the cause of a broken vLLM environment",
    "schema": "print the JSON Schema of manifests, for editors",
}


@streams.guarded()
def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        atexit.register(gc.freeze)  # or the exit would spend seconds on freeing syntax trees one by one
        _watcher.knows_packages = True  # a fault in what is enabled must not stop the commands that mend it
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(prog="patchkit", description="Declarative patches, applied at import.")
    parser.add_argument("--version", action="store_true", help="print patchkit's version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    chosen = None
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if arguments[:1] == [name]:
            chosen = importlib.import_module(f"patchkit.commands.{name}")
            chosen.configure(command)
    if arguments and not chosen and not arguments[0].startswith("-"):
        parser.error(f"unknown command {arguments[0]!r}{did_you_mean(arguments[0], COMMANDS)}")
    options = parser.parse_args(arguments)
    if chosen is None:
        if not options.version:
            parser.print_help(sys.stderr)
            return 2
        print(f"patchkit {importlib.import_module('importlib_metadata').version('vllm-patchkit')}")
        return 0
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        status: int = chosen.execute(options)
        sys.stdout.flush()
        return status
    except (InputError, PatchError) as error:
        print(error, file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        cause = f"error: {error.strerror or error}"
        print(
            diagnostic(str(error.filename or ""), 0, cause, "", "check the path, its permissions and the free space"),
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        return 130
    return 2
