"""Telling whether the command of `patchkit run` is a Python whose flags keep patchkit out."""

import os

_TAKE_A_VALUE = "WX"
_END_THE_FLAGS = "cm"
_FAIL_UNLESS_STARTED = "import sys; sys.exit('patchkit' not in sys.modules)"


def flag_that_keeps_patchkit_out(command: list[str]) -> str | None:
    """Return the flag, such as "-S", under which a command's Python does not start patchkit."""
    line = _interpreter_line(command)
    if line is None:
        return None
    python, *arguments = line
    flags = _flags(arguments)
    if "S" in flags:
        return "-S"  # it skips every start-up file
    # -I and -E skip PYTHONPATH. That matters only where the wheel is missing, so it is tried out.
    isolating = [letter for letter in flags if letter in "IE"]
    if not isolating:
        return None
    import subprocess  # only now, since it would slow every `patchkit run`

    path_flags = "-" + "".join(letter for letter in flags if letter in "IEs")
    trial = [python, path_flags, "-c", _FAIL_UNLESS_STARTED]
    try:
        done = subprocess.run(trial, input=b"", capture_output=True)
    except OSError:
        return None  # the command itself will fail
    return f"-{isolating[0]}" if done.returncode else None


def _interpreter_line(command: list[str]) -> list[str] | None:
    """Return a Python and its arguments: the command itself, or the `#!` line of its script."""
    if _is_python(command[0]):
        return command
    words = _shebang_of(command[0])
    for position, word in enumerate(words):  # `env -S` may come first
        if _is_python(word):
            return words[position:]
    return None


def _shebang_of(program: str) -> list[str]:
    """Return the words of a program's `#!` line; none if it has no such line, or is not found."""
    folders = [""] if os.sep in program else os.get_exec_path()
    for folder in folders:
        path = os.path.join(folder, program)
        if os.path.isfile(path) and os.access(path, os.R_OK | os.X_OK):
            with open(path, "rb") as file:
                line = file.readline(4096)
            return os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
    return []


def _is_python(path: str) -> bool:
    """True for python, python3.12 and the free-threaded python3.13t."""
    return os.path.basename(path).rstrip("0123456789.t") == "python"


def _flags(arguments: list[str]) -> str:
    """Return the letters of the interpreter's own flags: "uI" for `-uI -W error -m app -S`."""
    letters = ""
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--check-hash-based-pycs":
            next(remaining, None)
            continue
        if not argument.startswith("-") or argument in ("-", "--"):
            break
        for position, letter in enumerate(argument[1:], 1):
            if letter in _END_THE_FLAGS:
                return letters
            if letter in _TAKE_A_VALUE:
                if not argument[position + 1 :]:
                    next(remaining, None)  # the value is a word of its own
                break
            letters += letter
    return letters
