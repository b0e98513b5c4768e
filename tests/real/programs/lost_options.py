"""lost_options.py MODEL OPTIONS: for each lost option, what passing a value does and what assigning it does."""

import importlib
import json
import sys

REQUIRED = {
    "EngineArgs": {"model": sys.argv[1]},
    "AsyncEngineArgs": {"model": sys.argv[1]},
    "LoRARequest": {"lora_name": "a", "lora_int_id": 1, "lora_path": "a"},
    "StructuredOutputsParams": {"regex": "a"},
}


def outcome(make):
    try:
        return repr(make())
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def assigned(instance, name, value):
    setattr(instance, name, value)
    return instance


def compare(target, name, value):
    module, _, qualified = target.partition(":")
    cls, required = getattr(importlib.import_module(module), qualified), REQUIRED.get(qualified, {})
    return outcome(lambda: cls(**required, **{name: value})), outcome(lambda: assigned(cls(**required), name, value))


print("REPORT", json.dumps({f"{option[0]}.{option[1]}": compare(*option) for option in json.loads(sys.argv[2])}))
