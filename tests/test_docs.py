"""The manual's examples are real. tests/real/test_docs_examples.py follows the pages that need published releases."""

import argparse
import base64
import hashlib
import importlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import textwrap
import zipfile
from pathlib import Path

import pytest

from patchkit import cli
from patchkit.manifests.carried import CarriedFiles
from patchkit.manifests.loading import load
from patchkit.rewrites.registry import VERBS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")


class Reader:
    """Follows a page in an environment of its own, in which patchkit's wheel is installed."""

    def __init__(self, upstream, *path):
        self.upstream = upstream
        self.folder = upstream.folder / "work"
        self.prefix = upstream.folder / "venv"
        self.printed = {}  # by command
        self.folder.mkdir()
        upstream.call(sys.executable, "-m", "venv", "--without-pip", self.prefix, check=True)
        folders = [upstream.site, *path, sysconfig.get_path("purelib")]
        [site_packages] = self.prefix.glob("lib/python*/site-packages")
        (site_packages / "libraries.pth").write_text("".join(f"{each}\n" for each in folders))

        self.wheels = upstream.folder / "wheels"
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", self.wheels]
        upstream.call(*build, cwd=ROOT, check=True)
        uv = [sys.executable, "-m", "uv", "--quiet", "--no-config", "pip"]
        self.pip = lambda *words: upstream.call(*uv, *words, "--python", self.prefix, check=True)
        self.pip("install", "--no-deps", *self.wheels.glob("*.whl"))

        # Releases come from `wheels` alone, so a page gives the same results whatever has been published since.
        ignored = ("PYTHONPATH", "PATCHKIT_", "PIP_", "UV_", "GITHUB_", "VISUAL")
        self.env = {name: value for name, value in upstream.env.items() if not name.startswith(ignored)} | {
            "PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(upstream.cache),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(self.wheels),
        }

    def program(self, name, source):
        """Put a Python program on the PATH."""
        file = self.prefix / "bin" / name
        file.write_text(f'#!/bin/sh\nexec python -c {shlex.quote(textwrap.dedent(source))} "$@"\n')
        file.chmod(0o755)

    def run(self, line, status=0):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "timeout": 300}
        done = subprocess.run(["bash", "-c", line], cwd=self.folder, env=self.env, **options)
        assert done.returncode == status, f"$ {line}\n{done.stdout}"
        self.printed[line.partition(" #")[0].strip()] = done.stdout
        return done.stdout

    def follow(self, page, start="", stop=None):
        """Do as the page's blocks say, from one piece of its text up to another.

        A block that begins with `# NAME` is saved as that file. Other `python` blocks, and each line of `sh` blocks,
        are run and must succeed, unless a comment gives the `# status`. A `text` block is what the block before it
        printed, with `...` for anything. Returns what each block that ran printed.
        """
        text = (ROOT / page).read_text("utf-8")
        printed = []
        for language, block in BLOCK.findall(text[text.index(start) : stop and text.index(stop)]):
            if named := re.match(r"# (\S+)\n", block):
                (self.folder / named[1]).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / named[1]).write_text(block)
            elif language == "sh":
                lines = [(line, re.search(r"# status (\d)", line)) for line in block.splitlines()]
                printed.append("".join(self.run(line, int(status[1]) if status else 0) for line, status in lines))
            elif language == "python":
                (self.folder / "example.py").write_text(block)
                printed.append(self.run("python example.py"))
            elif language == "text":
                pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", block)))
                assert re.fullmatch(pattern, printed[-1], re.DOTALL), printed[-1]
        return printed


@pytest.fixture
def reader(upstream):
    """The installed vLLM is a stand-in that has, of 0.27.1, what the pages use."""
    upstream.write("vllm/__init__.py", "__version__ = '0.27.1'")
    upstream.write("vllm/inputs/llm.py", "MultiModalDataDict = dict")
    upstream.write("vllm/multimodal/inputs.py")
    upstream.write("vllm/utils/math_utils.py", "def cdiv(a, b): return -(a // -b)")
    return Reader(upstream)


def pack(folder, version, destination, package="vllm"):
    """Make a wheel of a package's sources in a folder."""
    sources = (file for file in folder.glob(f"{package}/**/*") if file.suffix in (".py", ".pyi"))
    files = {str(file.relative_to(folder)): file.read_bytes() for file in sources}
    files[f"{package}-{version}.dist-info/METADATA"] = f"Name: {package}\nVersion: {version}\n".encode()
    record = ""
    with zipfile.ZipFile(destination / f"{package}-{version}-py3-none-any.whl", "w") as wheel:
        for name, data in files.items():
            wheel.writestr(name, data)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(data)}\n"
        wheel.writestr(f"{package}-{version}.dist-info/RECORD", record)


def readme_manifest():
    return re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]


def test_readme_mends_its_program(reader):
    pack(reader.upstream.site, "0.27.1", reader.wheels)
    (reader.folder / "app.py").write_text("from vllm.multimodal.inputs import MultiModalDataDict")
    (reader.folder / "patches.yaml").write_text(readme_manifest())
    reader.follow("README.md", "## Use the patch")
    assert "1 applies" in reader.printed["patchkit lint patches.yaml --against 'vllm>=0.26'"]
    assert "cannot import name 'MultiModalDataDict'" in reader.run("python app.py", 1)  # disabled again


SHOP_EXAMPLES = {
    section.partition("\n")[0]: section
    for section in re.split(r"\n##+ ", (ROOT / "docs/manifests.md").read_text("utf-8"))
    if "```python\n# shop" in section
}


@pytest.mark.parametrize("verb", VERBS)
def test_the_reference_has_an_example_of_each_verb(verb):
    [section] = [section for title, section in SHOP_EXAMPLES.items() if verb in title.split()]
    assert f" {verb}: shop" in section


@pytest.mark.parametrize("section", SHOP_EXAMPLES.values(), ids=SHOP_EXAMPLES)
def test_the_references_examples_before_and_after(upstream, section):
    blocks = BLOCK.findall(section)
    manifest = next(block for language, block in blocks if language == "yaml")
    rows = re.findall(r"(?m)^\| `(.*shop.*)` \| `(.*)` \| `(.*)` \|$", section)
    expressions, before, after = zip(*rows, strict=True)
    for _, block in blocks:
        if named := re.match(r"# (files/\S+)\n", block):
            (upstream.folder / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (upstream.folder / named[1]).write_text(block)
        elif named := re.match(r"# (\S+\.py)\n", block):
            upstream.write(named[1], block)
    program = f"""
        import shop
        for expression in {expressions}:
            try:
                print(repr(eval(expression)))
            except Exception as error:
                print(type(error).__name__)
    """

    assert before != after
    assert upstream.output(program) == "\n".join(before)
    assert upstream.output(program, manifest.partition("patches:\n")[2]) == "\n".join(after)


def test_changing_source_as_the_developers_page_shows(reader):
    assert len(reader.follow("docs/development.md", "### Changing source", "## Glossary")) == 1


def test_running_an_old_program(reader):
    reader.follow("docs/old-programs.md")
    assert "from vllm.utils.math_utils import cdiv" in (reader.folder / "old.py").read_text()


def test_replacing_a_fork(reader):
    [diff] = [block for language, block in BLOCK.findall((ROOT / "docs/forks.md").read_text()) if language == "diff"]
    first, fork = (re.sub(rf"(?m)^(?:[{dropped}].*\n|.)", "", diff) for dropped in "+-")
    rates, _, total = first.partition("\n\n")
    rates = rates.replace("}", '    "usd": 1.1,\n}\n')
    checkout = f"from shop.prices import RATES\n\n\n{total}"
    releases = {
        "1.0": {"prices": first},
        "1.1": {"prices": rates, "checkout": checkout},
        "1.2": {"prices": rates.replace("}", '    "chf": 0.9,\n}'), "checkout": checkout.replace("fee = 2", "fee = 3")},
    }
    for version, modules in releases.items():
        folder = reader.upstream.folder / version
        (folder / "shop").mkdir(parents=True)
        for name, text in {"__init__": "", **modules}.items():
            (folder / f"shop/{name}.py").write_text(text)
        pack(folder, version, reader.wheels, "shop")
    reader.upstream.write("shop/__init__.py")
    reader.upstream.write("shop/prices.py", first)
    reader.env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    reader.run("cp -r ../1.0 shop-fork")
    (reader.folder / "shop-fork/shop/prices.py").write_text(fork)
    author = "-c user.name=test -c user.email=test@example.invalid"
    reader.run(f"cd shop-fork && git init -qb ours && git add . && git {author} commit -qm Fork")

    reader.follow("docs/forks.md", stop="## Measured")

    program = 'from shop.checkout import total; print(total([200], "chf"), total([1], "eur"))'
    assert reader.run(f"cd ../1.2 && python -c '{program}'") == "182.70000000000002 4.0\n"
    assert reader.run(f"cd ../1.2 && patchkit run -m ../work/patches.yaml -- python -c '{program}'") == "180.0 4.0\n"
    assert not (reader.folder / "patchkit-rebase").exists()


def test_interpreter_flags_escape_as_the_limits_say(reader):
    (reader.folder / "patches.yaml").write_text(readme_manifest())
    reader.run("python -m venv --without-pip bare")
    program = f"import sys; sys.path.append({str(reader.upstream.site)!r}); import vllm.multimodal.inputs as m; print(hasattr(m, 'MultiModalDataDict'))"

    def is_patched(python):
        return reader.run(f"patchkit run -m patches.yaml -- {python} -c {shlex.quote(program)}") == "True\n"

    flags = ["", "-I", "-E", "-S"]
    assert [is_patched(f"bare/bin/python {flag}") for flag in flags] == [True, False, False, False]
    assert [is_patched(f"python {flag}") for flag in flags] == [True, True, True, False]


def parser_of(name):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"patchkit.commands.{name}").configure(parser)
    return parser


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")))
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_manifests_load_commands_parse_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    named = ((re.match(r"# (files/\S+)\n", block), block) for _, block in BLOCK.findall(text))
    carried = CarriedFiles(unwritten={name[1]: block.encode() for name, block in named if name})
    for block in re.findall(r"(?s)```yaml\n(.*?)```", text):
        assert "patchkit: 1" not in block or load(block.encode(), str(page), "example", carried)
    for block in re.findall(r"(?s)```sh\n(.*?)```", text):
        for line in re.findall(r"(?m)^patchkit (.*?)(?: [<>|] .*)?$", block.replace("\\\n", " ")):
            name, *arguments = shlex.split(line, comments=True)
            assert parser_of(name).parse_args(arguments)
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / link if link else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{link}#{anchor}"


def test_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_and_flag_is_in_the_manual(name):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert f"`{name}" in (ROOT / "docs/commands.md").read_text("utf-8")
    assert [
        flag for flag in re.findall(r"--[\w-]+", parser_of(name).format_help()) if flag not in manual + "--help"
    ] == []
