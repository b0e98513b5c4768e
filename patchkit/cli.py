"""The command line. A command's module is imported only when it is chosen."""

from __future__ import annotations

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from patchkit import PatchError, _watcher
from patchkit.errors import InputError, did_you_mean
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
    "upgrade": "carry a plugin and its manifests to another release, and report what is left",
    "rebase": "carry manifests from one release to another",
    "check": "find a plugin's uses of upstream that break in a release",
    "infer": "write a manifest of what moved between two releases",
    "fix": "rewrite a plugin's own source so that it needs a manifest no more",
    "where": "tell a name's history across releases",
    "doctor": "name the cause of a broken vLLM environment",
    "schema": "print the JSON Schema of manifests, for editors",
}


# Statuses beside a command's own 0 and 1. The last two are what a shell reports for those signals.
_BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


@streams.guarded()
def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. Without `arguments`, those of this process."""
    if arguments is None:
        arguments = sys.argv[1:]
        atexit.register(gc.freeze)  # or the exit would spend seconds on freeing syntax trees
        # A fault in what is enabled must not stop the commands that mend it.
        _watcher.knows_packages = True
    name = arguments[0] if arguments else "-"
    command = importlib.import_module(f"patchkit.commands.{name}") if name in COMMANDS else None
    parser = _parser(name, command)
    if not command and not name.startswith("-"):
        parser.error(f"unknown command {name!r}{did_you_mean(name, COMMANDS)}")
    options = parser.parse_args(arguments)
    if command:
        return _execute(command, options)
    if options.version:
        import importlib_metadata

        print(f"patchkit {importlib_metadata.version('vllm-patchkit')}")
        return 0
    parser.print_help(sys.stderr)
    return _BAD_INPUT


def _parser(chosen_name: str, chosen: ModuleType | None) -> argparse.ArgumentParser:
    """It lists every command, and knows the options of the chosen one alone."""
    description = "Declarative patches, applied at import."
    parser = argparse.ArgumentParser(prog="patchkit", description=description)
    parser.add_argument("--version", action="store_true", help="print patchkit's version")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        sentence = f"{summary[0].upper()}{summary[1:]}."
        subparser = subparsers.add_parser(name, help=summary, description=sentence)
        if chosen and name == chosen_name:
            chosen.configure(subparser)
    return parser


def _execute(command: ModuleType, options: argparse.Namespace) -> int:
    """Run it, and turn what a user can cause into a message and a status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        status: int = command.execute(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (InputError, PatchError) as error:
        print(error, file=sys.stderr)
    except OSError as error:
        cause = str(error.strerror or error)
        remedy = "check the path, its permissions and the free space"
        print(InputError(cause, remedy, str(error.filename or "")), file=sys.stderr)
    return _BAD_INPUT
