"""The manual's examples are real. tests/real/test_docs_examples.py also applies its manifests to vLLM."""

import argparse
import importlib
import re
import shlex
from pathlib import Path

import pytest

from patchkit import cli
from patchkit.manifests.loading import load

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]


def parser_of(name):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"patchkit.commands.{name}").configure(parser)
    return parser


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_manifests_load_commands_parse_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for block in re.findall(r"(?s)```yaml\n(.*?)```", text):
        assert "patchkit: 1" not in block or load(block.encode(), str(page), "example")
    for block in re.findall(r"(?s)```sh\n(.*?)```", text):
        for line in re.findall(r"(?m)^patchkit (.*?)(?: [<>|] .*)?$", block.replace("\\\n", " ")):
            name, *arguments = shlex.split(line, comments=True)
            assert parser_of(name).parse_args(arguments)
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_and_flag_is_in_the_manual(name):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert f"`{name}" in (ROOT / "docs/commands.md").read_text("utf-8")
    assert [
        flag for flag in re.findall(r"--[\w-]+", parser_of(name).format_help()) if flag not in manual + "--help"
    ] == []
