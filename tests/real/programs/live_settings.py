"""Report the settings that the imported vLLM really has: its parser, registry, configs and request models."""

import argparse
import dataclasses
import importlib
import inspect
import json
import re
from pathlib import Path

import pydantic
import transformers
import vllm.envs
import vllm.platforms
from vllm.platforms.interface import UnspecifiedPlatform

# A parser needs a type of device, and older releases register models that transformers has by now.
UnspecifiedPlatform.device_type = "cpu"
transformers.AutoConfig.register = lambda *arguments, **options: None
arg_utils = importlib.import_module("vllm.engine.arg_utils")
serve = importlib.import_module("vllm.entrypoints.cli.serve")


def flags():
    commands = arg_utils.FlexibleArgumentParser().add_subparsers(dest="subparser")
    for action in serve.ServeSubcommand().subparser_init(commands)._actions:
        if isinstance(action, argparse._HelpAction):
            continue
        takes = {None: "one", 0: "nothing", "?": "optional"}.get(action.nargs, "several")
        choices = [str(choice) for choice in action.choices or () if str(choice) != "None"]
        for spelling in action.option_strings:
            yield spelling, {"takes": takes, "choices": choices}


def config_fields():
    for name, config in vars(vllm.config).items():
        if re.fullmatch(r"[A-Z]\w*Config", name) and dataclasses.is_dataclass(config):
            yield from (f"{name}.{field}" for field in inspect.signature(config).parameters if field[0] != "_")
    yield from (
        f"EngineArgs.{field.name}" for field in dataclasses.fields(arg_utils.EngineArgs) if field.name[0] != "_"
    )


def request_fields():
    root = Path(vllm.__file__).parent
    for path in root.glob("entrypoints/**/protocol.py"):
        if not re.search("anthropic|cohere|disagg|scale_out", str(path.relative_to(root))):
            module = importlib.import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
            for name, model in vars(module).items():
                is_own = isinstance(model, type) and model.__module__ == module.__name__
                if is_own and issubclass(model, pydantic.BaseModel):
                    yield from (f"{name}.{field}" for field in model.model_fields)


report = {
    "flags": dict(flags()),
    "variables": [name for name in vllm.envs.environment_variables if name.startswith("VLLM_")],
    "config field": list(config_fields()),
    "request field": list(request_fields()),
}
print("REPORT", json.dumps(report))
