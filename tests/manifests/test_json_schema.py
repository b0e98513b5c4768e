"""The JSON Schema accepts whatever the loader does, however an editor's parser types the values."""

import json
import random
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from patchkit.errors import InputError
from patchkit.manifests import loading, schema
from patchkit.rewrites.registry import VERBS

ROOT = Path(__file__).parents[2]
PUBLISHED = json.loads((ROOT / "patchkit/manifests/manifest.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(PUBLISHED)
Yaml11 = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Yaml12(Yaml11):
    """The core schema of YAML 1.2: no `yes`, no dates, and no merging."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for tag, pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?[0-9]+|0x[0-9a-fA-F]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?",
}.items():
    Yaml12.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"({pattern})$"), None)


def complaints(text):
    return [error.message for parser in (Yaml11, Yaml12) for error in VALIDATOR.iter_errors(yaml.load(text, parser))]


def test_the_published_schema_is_current():
    assert schema.json_schema() == PUBLISHED
    jsonschema.Draft202012Validator.check_schema(PUBLISHED)


def test_every_manifest_of_the_project_and_of_its_manual_is_accepted():
    files = [file for folder in ("patchkit", "examples", "tests") for file in (ROOT / folder).rglob("*.yaml")]
    texts = [file.read_text() for file in files]
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")]:
        texts += re.findall(r"(?ms)^```yaml\n(.*?)^```$", page.read_text())
    manifests = [text for text in texts if re.search("(?m)^patchkit: 1", text)]
    assert len(manifests) > 30
    assert [error.message for text in manifests for error in VALIDATOR.iter_errors(yaml.load(text, Yaml11))] == []


SCALARS = ["", "''", "~", "null", "None", "true", "False", "yes", "OFF", "on", "0", "1", "2", "'2'", "2.0", "1e1",
           "2.10", "0x1F", "1_000", "2026-10-12", "12:30", "'no'", '"1"', "x", "x + 1", "|\n        x"]  # fmt: skip
NAMES = ["lib:x", "lib.m:K.x", "lib.m", "' lib:x '", "|\n        lib:x", "on", "null", "lib:caf\u00e9"]
LISTS = ["[]", "[x, on]", "[1, 2.0]", "[no, null]"]
VALUES = {
    "when": [*SCALARS, *LISTS, "lib>=2", "[has lib, lib]"],
    "old": ["(x)", "(x=1, on=2)"],
    "code": [*SCALARS, "|\n        def x(original): pass"],
    "with": [*SCALARS, *NAMES],
    **dict.fromkeys(["after", "drop", "callers"], SCALARS + LISTS),
    **dict.fromkeys(["to_new", "to_old"], ("{}", "{x: 1}", "{on: no, x: 2.5}", "{x: null}", "{<<: {x: true}}")),
    **dict.fromkeys([*VERBS, "to", "only_if"], NAMES),
}


def loads(text):
    try:
        loading.load(text.encode(), "m.yaml", "m")
    except InputError:
        return False
    return True


def random_manifest(chance):
    """Every key of a verb, as the schema lists them, in random spellings. Many are not valid."""
    verb = PUBLISHED["$defs"][chance.choice(sorted(PUBLISHED["$defs"]))]
    required = verb["required"] + chance.choice(verb.get("anyOf", [{"required": []}]))["required"]
    keys = [key for key in verb["properties"] if key in required or chance.random() < 0.3]
    lines = [f"{key}: {chance.choice(VALUES.get(key, SCALARS))}" for key in keys]
    merged = chance.randint(1, len(lines)) if chance.random() < 0.2 else 0
    body = ["<<:"] * bool(merged) + [f"  {line}" for line in lines[:merged]] + lines[merged:]
    version, name = chance.choice(["1", "'1'"]), chance.choice(["a", "1.10", "on", "2026-10-12"])
    return f"patchkit: {version}\npatches:\n  {name}:\n" + "".join(f"    {line}\n" for line in body)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_loader_takes_is_accepted(seed):
    chance = random.Random(seed)
    taken = [text for text in (random_manifest(chance) for _ in range(1500)) if loads(text)]
    assert len(taken) > 150
    assert [text for text in taken if complaints(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        "patchkit: 1\npatches:\n",
        "patchkit: 1\npatches: []\n",
        "<<: {patchkit: 1}\npatches: {<<: {a: {add: 'lib:x', code: 1}}}\n",
        "patchkit: 1\npatches:\n  a: &a {edit: 'lib:f', find: 1, with: }\n  b: {<<: [*a], find: 2}\n",
    ],
)
def test_empty_and_merged_mappings_are_accepted(text):
    assert loads(text) and complaints(text) == []


@pytest.mark.parametrize(
    "patch",
    [
        "{add: 'lib:x', code: 1, requird: false}",
        "{add: 'lib:x', code: 1, required: perhaps}",
        "{add: 'lib:x', code: [1]}",
        "{add: 'lib:x', code: 1, why: {a: b}}",
        "{add: 'lib:x'}",
        "{add: , code: 1}",
        "{add: 'lib:x', code: 1, moved: 'lib:y', to: 'lib:z'}",
        "{edit: 'lib: f', find: x, with: y}",
        "{edit: 'lib:f', find: x, with: y, count: 0}",
        "{edit: 'lib:f', find: x, with: y, count: many}",
        "text",
    ],
)
def test_mistakes_are_still_marked(patch):
    text = f"patchkit: 1\npatches:\n  a: {patch}\n"
    assert not loads(text) and len(complaints(text)) == 2
