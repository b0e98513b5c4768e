"""Print the commands, their flags and the public functions of whichever patchkit this interpreter has, as JSON."""

import argparse
import importlib
import inspect
import json

import patchkit
import patchkit.workers
from patchkit.cli import COMMANDS

names = []
for command in COMMANDS:
    parser = argparse.ArgumentParser()
    importlib.import_module(f"patchkit.commands.{command}").configure(parser)
    for action in parser._actions:
        words = [*action.option_strings, *(f"{action.dest}={choice}" for choice in action.choices or ())]
        names += [f"{command} {word}" for word in words]
for function in (patchkit.install, patchkit.ray_runtime_env, patchkit.status, patchkit.workers.start):
    names.append(function.__name__)
    names += [f"{function.__name__}({name})" for name in inspect.signature(function).parameters]
print(json.dumps(names))
