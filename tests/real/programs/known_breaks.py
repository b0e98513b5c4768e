"""known_breaks.py MODEL [CASE ...]: uses of vLLM and torch that some release broke, each with its value or its error.

A case is a function of one of the modules below.
"""

import contextlib
import io
import json
import sys

import known_breaks_options
import known_breaks_torch
import known_breaks_vllm

CASES = vars(known_breaks_options) | vars(known_breaks_torch) | vars(known_breaks_vllm)


def outcome(function):
    try:
        return {"value": function()}
    except Exception:
        with contextlib.redirect_stderr(io.StringIO()) as shown:
            sys.excepthook(*sys.exc_info())  # what the user would read, had nothing caught it
        return {"error": shown.getvalue()}


if __name__ == "__main__":  # vLLM's spawned processes import this file again
    print("REPORT", json.dumps({name: outcome(CASES[name.replace("-", "_")]) for name in sys.argv[2:]}))
