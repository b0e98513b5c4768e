"""The config fields and the request fields of one release."""

import ast
import re
from collections.abc import Iterator

from patchkit.catalogue.settings import Kind
from tools.settings.declared import Declared, last_name, literal_text, state_told_by
from tools.settings.definitions import Definitions, Field, classes_in

CONFIG_FILES = re.compile(r"vllm/config(\.py|/.*)")
OTHER_CONFIG_CLASSES = {
    "vllm/engine/arg_utils.py": ("EngineArgs", "AsyncEngineArgs"),
    "vllm/sampling_params.py": ("SamplingParams",),
    "vllm/pooling_params.py": ("PoolingParams",),
}
# Other vendors' protocols, and the one between vLLM's own servers, are not OpenAI's.
PROTOCOL_FILES = re.compile(
    r"vllm/entrypoints/(?!anthropic|cohere|.*(disagg|scale_out)).*protocol(\.py|/.*)"
)
REQUEST_CLASS = re.compile(r"(?!Cohere|Batch|Generate|\w*AdapterRequest)[A-Z]\w*Request")


def config_fields(definitions: Definitions) -> Iterator[Declared]:
    for name in config_classes(definitions):
        # What AsyncEngineArgs inherits is told once, under EngineArgs.
        fields = definitions.fields(name, inherited=name != "AsyncEngineArgs")
        for field in fields.values():
            declared = _declared(Kind.CONFIG, name, field)
            declared.holds = held_class(definitions, field)
            yield declared


def config_classes(definitions: Definitions) -> list[str]:
    names = []
    for path in filter(CONFIG_FILES.fullmatch, definitions.paths):
        classes = classes_in(definitions.module(path).body)
        names += [node.name for node in classes if re.fullmatch(r"[A-Z]\w*Config", node.name)]
    for path, others in OTHER_CONFIG_CLASSES.items():
        definitions.module(path)
        names += others
    return names


def held_class(definitions: Definitions, field: Field) -> str | None:
    """Return the config class whose fields are the keys of a field's value."""
    names = map(last_name, definitions.alternatives(field.annotation))
    held = (name for name in names if name.endswith("Config") and name in definitions.classes)
    return next(held, None)


def request_fields(definitions: Definitions) -> Iterator[Declared]:
    """Yield each request class's fields. A union of classes has those of all its members."""
    for path in filter(PROTOCOL_FILES.fullmatch, definitions.paths):
        definitions.module(path)
    for name in filter(REQUEST_CLASS.fullmatch, list(_protocol_names(definitions))):
        for member in definitions.alternatives(ast.Name(name)):
            for field in definitions.fields(last_name(member)).values():
                yield _declared(Kind.REQUEST, name, field)


def _protocol_names(definitions: Definitions) -> Iterator[str]:
    for path in filter(PROTOCOL_FILES.fullmatch, definitions.paths):
        for statement in definitions.module(path).body:
            match statement:
                case (
                    ast.ClassDef(name)
                    | ast.Assign([ast.Name(name)])
                    | ast.AnnAssign(ast.Name(name))
                ):
                    yield name


def _declared(kind: Kind, owner: str, field: Field) -> Declared:
    state = state_told_by(field.text, field.is_deprecated)
    default = literal_text(field.default)
    return Declared(kind, f"{owner}.{field.name}", state, default=default, text=field.text)
