"""The flags of `vllm serve` in one release, with their other forms and their choices."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from patchkit.catalogue.settings import ANY_KEY, Kind, State
from patchkit.surface.tree import Tree
from tools.settings.declared import (
    Declared,
    keywords_of,
    last_name,
    literal_text,
    state_told_by,
    strings_in,
)
from tools.settings.definitions import Definitions, Field
from tools.settings.fields import held_class

ENGINE_FILE = "vllm/engine/arg_utils.py"
SERVER_FILES = re.compile(r"vllm/entrypoints/(\w+/cli_args|cli/serve)\.py")
OLD_COMMAND_FILE = "vllm/scripts.py"  # it holds the parsers of `chat` and `complete` too
PARSER_FILE = "vllm/utils/argparse_utils.py"
COLLECTIONS = ("list", "List", "set", "tuple", "Tuple")


def flags(definitions: Definitions) -> Iterator[Declared]:
    paths = [ENGINE_FILE, OLD_COMMAND_FILE, *filter(SERVER_FILES.fullmatch, definitions.paths)]
    for path in filter(definitions.tree.has, paths):
        nodes = list(ast.walk(definitions.module(path)))
        assigned = _assignments(nodes)
        parser = "serve_parser" if path == OLD_COMMAND_FILE else ""
        for call, spellings in _additions(nodes, parser):
            field = _field_behind(call, assigned, definitions)
            yield from _forms(spellings, keywords_of(call), field, definitions)
    for field in definitions.fields("FrontendArgs").values():
        yield from _forms([f"--{field.name.replace('_', '-')}"], {}, field, definitions)
    yield from _forms_of_capital_o(definitions.tree)


def _forms_of_capital_o(tree: Tree) -> Iterator[Declared]:
    """-O was short for --compilation-config. Later the parser rewrote it, and then only a level."""
    source = tree.read(PARSER_FILE) if tree.has(PARSER_FILE) else b""
    is_a_level = b'"--optimization-level"' in source
    if is_a_level:
        yield Declared(Kind.FLAG, "-O", of="--optimization-level", takes="one")
    if not is_a_level or b'"-O."' in source:
        state = State.DEPRECATED if is_a_level else State.PRESENT
        name, flag = f"-O.{ANY_KEY}", "--compilation-config"
        yield Declared(Kind.FLAG, name, state, of=flag, takes="one", holds="CompilationConfig")


def _flags_in(nodes: list[ast.expr]) -> list[str]:
    return [text for text in strings_in(ast.Tuple(nodes)) if re.fullmatch(r"--?\w[\w-]*", text)]


def _additions(nodes: list[ast.AST], parser: str) -> Iterator[tuple[ast.Call, list[str]]]:
    """Yield each call of `add_argument` with its flags, on any parser unless one is named."""
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(receiver, "add_argument"), arguments):
                if parser in ("", last_name(receiver)) and _flags_in(arguments):
                    yield node, _flags_in(arguments)
            case ast.For(_, ast.List(rows) | ast.Tuple(rows), [ast.Expr(ast.Call() as call)]):
                if last_name(call.func) == "add_argument":
                    yield from ((call, [flag]) for flag in _flags_in(rows))


def _assignments(nodes: list[ast.AST]) -> dict[str, ast.expr]:
    assigned = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value):
                assigned[name] = value
    return assigned


def _field_behind(
    call: ast.Call, assigned: dict[str, ast.expr], definitions: Definitions
) -> Field | None:
    """Return the field of `**model_kwargs["seed"]`, after `model_kwargs = get_kwargs(Config)`."""
    spread = [keyword.value for keyword in call.keywords if keyword.arg is None]
    values = [assigned.get(last_name(value), value) for value in spread]
    for node in ast.walk(ast.Tuple(values)):
        match node:
            case ast.Subscript(source, ast.Constant(str(key))):
                match assigned.get(last_name(source), source):
                    case ast.Call(ast.Name("get_kwargs"), [ast.Name(config)]):
                        return definitions.fields(config).get(key)
    return None


def _forms(
    spellings: list[str],
    options: dict[str, ast.expr],
    field: Field | None,
    definitions: Definitions,
) -> Iterator[Declared]:
    """Yield a flag, and then each other spelling and each choice as a setting of its own."""
    long_spellings = [spelling for spelling in spellings if spelling.startswith("--")]
    name = (long_spellings or spellings)[0]
    text = " ".join(strings_in(options.get("help"))) or (field.text if field else "")
    flag = Declared(Kind.FLAG, name, state_told_by(text, "deprecated" in options), text=text)
    if field:
        has_negative, choices = _describe_by_field(flag, field, definitions)
    else:
        has_negative, choices = _describe_by_options(flag, options, definitions)
    flag.lists_choices = bool(choices)
    yield flag

    others = [spelling for spelling in spellings if spelling != name]
    if has_negative:
        others += [f"--no-{spelling[2:]}" for spelling in long_spellings]
    for spelling in others:
        yield replace(flag, name=spelling, of=name, default=None, lists_choices=False)
    for choice in choices or ():
        yield Declared(Kind.FLAG, f"{name}={choice}", State.PRESENT, of=name)


def _describe_by_field(
    flag: Declared, field: Field, definitions: Definitions
) -> tuple[bool, list[str] | None]:
    """Fill in what vLLM derives from a field's type. Return whether it has --no-, and choices."""
    members = definitions.alternatives(field.annotation)
    types = [member for member in members if ast.unparse(member) != "None"]
    names = {last_name(node.value if isinstance(node, ast.Subscript) else node) for node in types}
    flag.default = literal_text(field.default)
    flag.holds = held_class(definitions, field)
    flag.takes = "one"
    if flag.holds:
        return False, None
    if "bool" in names:
        flag.takes = "optional" if "str" in names else "nothing"
        return flag.takes == "nothing", None
    if names.intersection(COLLECTIONS):
        flag.takes = "several"
        return False, None
    if "str" in names:
        return False, None
    generics = (node for node in types if isinstance(node, ast.Subscript))
    literals: list[ast.expr] = [node for node in generics if last_name(node.value) == "Literal"]
    return False, definitions.constants(ast.Tuple(literals))


def _describe_by_options(
    flag: Declared, options: dict[str, ast.expr], definitions: Definitions
) -> tuple[bool, list[str] | None]:
    """Fill in what `add_argument` is told. Return whether it has --no-, and its choices."""
    action = ast.unparse(options["action"]).strip("'") if "action" in options else ""
    count = literal_text(options.get("nargs"))
    has_negative = action.endswith("BooleanOptionalAction")
    flag.takes = {None: "one", "'?'": "optional"}.get(count, "several")
    flag.default = _default(options.get("default"), definitions)
    if has_negative or action in ("store_true", "store_false"):
        flag.takes = "nothing"
    if action == "store_true" and "default" not in options:
        flag.default = "False"
    match options.get("type"):
        case ast.Attribute(ast.Name(config)) if config.endswith("Config"):
            flag.holds = config
    return has_negative, definitions.constants(options["choices"]) if "choices" in options else None


def _default(node: ast.expr | None, definitions: Definitions) -> str | None:
    match node:
        case ast.Attribute(ast.Name(owner), name) if name in definitions.fields(owner):
            return _default(definitions.fields(owner)[name].default, definitions)
    return literal_text(node)
