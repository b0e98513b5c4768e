"""Telling whether the command of `patchkit run` is a Python whose flags keep patchkit out."""

import os

_TAKE_A_VALUE = "WX"
_END_THE_FLAGS = "cm"
_PROBE = "import sys; sys.exit('patchkit' not in sys.modules)"


def flag_that_keeps_patchkit_out(command: list[str]) -> str | None:
    """-S skips every start-up file. -I and -E skip PYTHONPATH, which matters only where the wheel is missing."""
    python, *arguments = _interpreter_line(command) or [""]
    letters = [letter for letter in _flags(arguments) if letter in "SIEs"]
    if "S" in letters:
        return "-S"
    isolating = [letter for letter in letters if letter != "s"]
    if not isolating:
        return None
    import subprocess

    try:
        probe = subprocess.run([python, "-" + "".join(letters), "-c", _PROBE], input=b"", capture_output=True)
    except OSError:
        return None  # the command itself will fail
    return f"-{isolating[0]}" if probe.returncode else None


def _interpreter_line(command: list[str]) -> list[str] | None:
    """A Python and its arguments: the command itself, or the `#!` line of its script."""
    if _is_python(command[0]):
        return command
    folders = [""] if os.sep in command[0] else os.get_exec_path()
    for path in (os.path.join(folder, command[0]) for folder in folders):
        if os.path.isfile(path) and os.access(path, os.R_OK | os.X_OK):
            with open(path, "rb") as file:
                line = file.readline(4096)
            words = os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
            starts = [index for index, word in enumerate(words) if _is_python(word)]  # `env -S` may come first
            return words[starts[0] :] if starts else None
    return None


def _is_python(path: str) -> bool:
    return os.path.basename(path).rstrip("0123456789.t") == "python"


def _flags(arguments: list[str]) -> str:
    """The letters of the interpreter's own flags, which end at -c, -m or the script."""
    letters = ""
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--check-hash-based-pycs":
            next(remaining, None)
            continue
        if not argument.startswith("-") or argument in ("-", "--"):
            break
        for position, letter in enumerate(argument[1:], 2):
            if letter in _END_THE_FLAGS:
                return letters
            if letter in _TAKE_A_VALUE:
                if position == len(argument):
                    next(remaining, None)
                break
            letters += letter
    return letters
