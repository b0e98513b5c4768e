"""Imports modules one after another and says which failed, for tools/verify/harmless.py.

python failing_imports.py ANSWERS QUESTIONS

It runs in the CPU stack, plain and under --compat.
"""

import importlib
import json
import os
import sys
import warnings
from pathlib import Path


def main(answers: str, questions: str) -> None:
    warnings.simplefilter("ignore")
    sys.argv[1:] = []
    errors = {}
    for module in json.loads(Path(questions).read_text("utf-8")):
        try:
            importlib.import_module(module)
            errors[module] = ""
        except BaseException as error:  # some modules exit, or skip themselves as tests do
            errors[module] = repr(error)
    Path(answers).write_text(json.dumps(errors), "utf-8")
    os._exit(0)  # some of these modules leave threads and exit handlers behind


if __name__ == "__main__":
    main(*sys.argv[1:])
