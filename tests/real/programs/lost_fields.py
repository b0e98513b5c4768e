"""lost_fields.py FIELDS: for each lost field of a pydantic class, what passing and assigning a value do."""

import importlib
import json
import sys


def outcome(make):
    try:
        return make()
    except ValueError as error:
        return "refused" if "patchkit cannot honour" in str(error) else repr(error)


def compare(target, required, name, value):
    module, _, qualified = target.partition(":")
    cls = getattr(importlib.import_module(module), qualified)
    before = vars(cls(**required))

    def changed(instance):
        return {key: repr(vars(instance)[key]) for key in before if vars(instance)[key] != before[key]}

    def assigned():
        instance = cls(**required)
        setattr(instance, name, value)
        return changed(instance)

    return outcome(lambda: changed(cls(**required, **{name: value}))), outcome(assigned)


print("REPORT", json.dumps({field[2]: compare(*field) for field in json.loads(sys.argv[1])}))
