"""moved_names.py JSON: for each `old: new` pair of module:name, what an import of the old one gives."""

import json
import sys


def imported(target):
    module, name = target.split(":")
    namespace = {}
    exec(f"from {module} import {name}", namespace)  # the statement that a plugin holds, and not getattr
    return namespace[name]


def compare(old, new):
    try:
        found = imported(old)
    except ImportError:
        imported(new)  # or the failure would be the environment's, and not the move's
        return "cannot be imported"
    return "same object" if found is imported(new) else "another object"


print("REPORT", json.dumps({old: compare(old, new) for old, new in json.loads(sys.argv[1]).items()}))
