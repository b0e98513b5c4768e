"""`--compat` for settings: the patches that translate or refuse what the installed release lost.

`written/settings.yaml` gives each lost setting its fate, and `written/hooks.yaml` the places where
upstream takes flags and variables. A class with lost fields gets a validator, and acts on their
assignment. Every hook has its table of fates in its own code, so `diff` shows them;
`runtime/settings/` acts on them.
"""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatch
from typing import Any, NamedTuple

import msgspec
from packaging.version import Version

from patchkit.catalogue import history, settings
from patchkit.catalogue.settings import Kind, Setting, State
from patchkit.hook.file_facts import FileFacts
from patchkit.manifests import compat, document, loading
from patchkit.patches.patch import Patch
from patchkit.rewrites.add import Add
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.lexer import indented

# In a hook's code, the name of a table stands alone on the right of an assignment.
_TABLE = re.compile(r"^( *)(\w+ = )([A-Z_]+)$", re.MULTILINE)
_CLASS = re.compile(rb"^class (\w+)\b", re.MULTILINE)
_VALIDATOR = "_translate_lost_fields"
_VALIDATOR_CODE = f"""\
import pydantic

@_patchkit.lost_fields
def __lost_fields__():
    from patchkit.runtime.settings.fields import SettingFate

    fates = FIELDS
    return fates

@pydantic.model_validator(mode="before")
@classmethod
def {_VALIDATOR}(cls, data):
    from patchkit.runtime.settings.fields import translated

    return translated(cls, data, cls.__lost_fields__.fates)
"""


class SettingHooks(NamedTuple):
    patches: list[Patch]
    errors: list[tuple[str, str]]  # part of a constructor's message, and its note


def select(package: str, since: Version, tree: Tree, facts: FileFacts) -> SettingHooks:
    """Return the hooks for all that a tree has lost after the release `since`."""
    if package not in settings.packages():
        return SettingHooks([], [])
    facts.depend_on_files([settings.file_of(package)])
    file = _written(package, "settings.yaml")
    written = document.parse(facts.probe("read", file).decode(), file).value
    # Without a number, any loss may have happened. The hooks leave alone what upstream still takes.
    release = Version(tree.version.base_version) if tree.version else settings.releases(package)[-1]
    lost = [
        setting
        for setting in settings.lost(package, since, release)
        if setting.kind is Kind.VARIABLE or setting.state_in(release) is State.ABSENT
    ]
    forms = {
        flag: f"Form({form['pattern']!r}, lambda text: {_expression(form['value'])})"
        for flag, form in settings.lost_forms(package).items()
        if since < Version(form["release"]) <= release
    }
    hooks = _hooks(package, {**_tables(lost, release), "FORMS": _dictionary(forms)}, facts)
    fields = [setting for setting in lost if setting.is_field]
    classes = _classes(tree, written["validated"]) if fields else {}
    # The other classes have `signature` entries, or raise a TypeError of their own.
    errors = [
        (f"argument {field.field!r}", field.explain(release))
        for field in fields
        if field.kind is Kind.CONFIG and field.owner not in classes and "refused" in field.entry
    ]
    return SettingHooks([*hooks, *_validators(package, fields, release, classes)], errors)


def successor_formulas(entry: Mapping[str, Any]) -> dict[str, str]:
    """Return the paths that an entry sets, each with an expression of `value` and `given`."""
    if "sets" in entry:
        return dict(entry["sets"])
    if "to" not in entry:
        return {}
    return {entry["to"].removeprefix("--").replace("-", "_"): entry.get("value", "value")}


def _written(package: str, name: str) -> str:
    return os.path.join(compat.FOLDER, package, "written", name)


def _tables(lost: list[Setting], release: Version) -> dict[str, str]:
    """Return the source of each table that a hook may name. One without rows is ""."""
    lost_names = {setting.name for setting in lost}
    # A lost flag stands for its choices and its `--no-` form too.
    flags = [
        setting
        for setting in lost
        if setting.kind is Kind.FLAG
        and not (setting.of in lost_names and re.match("--no-|.*=", setting.name))
    ]
    variables = [setting for setting in lost if setting.kind is Kind.VARIABLE]
    renamed = [setting for setting in variables if setting.entry.get("to", "").isupper()]
    translated = [setting for setting in variables if setting.entry.get("to", "").startswith("-")]
    fields = {setting.field for setting in lost if setting.kind is Kind.CONFIG}

    def fates(chosen: Iterable[Setting]) -> str:
        return _dictionary({setting.name: _fate(setting, release) for setting in chosen})

    return {
        "FLAGS": fates(flags),
        "FLAGS_WITHOUT_KEYS": _dictionary(
            {flag.name.removesuffix(".KEY"): repr(flag.of) for flag in flags if ".KEY" in flag.name}
        ),
        "VARIABLES": fates(old for old in variables if old not in renamed),
        "TRANSLATED_VARIABLES": fates(translated),
        "RENAMED_VARIABLES": fates(renamed),
        "RENAMED_VARIABLE_NAMES": repr([old.name for old in renamed]) if renamed else "",
        "CONFIG_FIELD_NAMES": repr(sorted(fields)) if fields else "",
    }


def _hooks(package: str, tables: Mapping[str, str], facts: FileFacts) -> Iterator[Patch]:
    """Yield the written hooks with their tables filled in, but none whose tables are all empty."""
    file = _written(package, "hooks.yaml")
    for patch in loading.load(facts.probe("read", file), file, f"{history.OWNER}-{package}"):
        code = patch.entry.new_code
        if any(tables[name] for _, _, name in _TABLE.findall(code)):
            entry = msgspec.structs.replace(patch.entry, code=_filled(code, tables))
            yield replace(patch, entry=entry)


def _validators(
    package: str, fields: list[Setting], release: Version, classes: Mapping[str, Target]
) -> Iterator[Patch]:
    by_class: dict[str, dict[str, str]] = defaultdict(dict)
    for field in fields:
        if field.owner in classes:
            by_class[field.owner][field.field] = _fate(field, release)
    for name, fates in by_class.items():
        target = classes[name].child(_VALIDATOR)
        entry = Add(add=str(target), code=_filled(_VALIDATOR_CODE, {"FIELDS": _dictionary(fates)}))
        owner, file = f"{history.OWNER}-{package}", _written(package, "settings.yaml")
        yield Patch(owner, f"lost-fields-of-{name}", target, entry, file=file)


def _classes(tree: Tree, patterns: Mapping[str, str]) -> dict[str, Target]:
    """Return the classes, by name, of the files that match the pattern of their folder."""
    paths = [
        path
        for folder, pattern in patterns.items()
        for path in (tree.files(folder) if tree.has_folder(folder) else [f"{folder}.py"])
        if tree.has(path) and fnmatch(path, pattern)
    ]
    tree.prefetch(paths)
    classes = {}
    for path in paths:
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in map(bytes.decode, _CLASS.findall(tree.read(path))):
            classes[name] = Target(module, (name,))
    return classes


def _fate(setting: Setting, release: Version) -> str:
    """Return the source of a setting's `SettingFate`."""
    entry = setting.entry
    arguments = [repr(setting.explain(release))]
    formulas = successor_formulas(entry)
    if formulas:
        pairs = (f"{path!r}: {_formula(code)}" for path, code in formulas.items())
        arguments.append(f"sets={{{', '.join(pairs)}}}")
    if "extends" in entry:
        arguments.append("extends=True")
    # What upstream itself accepts without effect is not made an error.
    is_ignored = setting.state_in(release) is State.IGNORED and not formulas
    is_dropped = "dropped" in entry or is_ignored
    if is_dropped:
        arguments.append("is_dropped=True")
    if "harmless_if" in entry:
        arguments.append(f"harmless_if={_formula(entry['harmless_if'])}")
    elif not formulas and not is_dropped and (unset := _unset_values(setting)):
        arguments.append(f"harmless_if={_formula(f'value in [{unset}]')}")
    if setting.takes not in (None, "one"):
        arguments.append(f"takes={setting.takes!r}")
    return f"SettingFate({', '.join(arguments)})"


def _unset_values(setting: Setting) -> str:
    """Return the source of the values, None aside, with which a setting asked for nothing."""
    if setting.is_choice:
        return ""
    if setting.default not in (None, "None"):
        return str(setting.default)
    return "False" if setting.takes == "nothing" else "[], {}"


def _formula(code: str) -> str:
    return f"lambda value, given: {_expression(code)}"


def _expression(code: str) -> str:
    return " ".join(code.split())


def _dictionary(rows: Mapping[str, str]) -> str:
    lines = "".join(f"    {name!r}: {source},\n" for name, source in rows.items())
    return f"{{\n{lines}}}" if rows else ""


def _filled(code: str, tables: Mapping[str, str]) -> str:
    def assignment(match: re.Match[str]) -> str:
        margin, start, name = match.groups()
        return indented(start + (tables[name] or "{}"), margin)

    return _TABLE.sub(assignment, code)
