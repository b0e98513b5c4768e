"""`patchkit fix`: what it leaves alone, what it lists, and how it writes files."""

import os
import shutil

import pytest

from tests.support.renamed import MANIFEST


@pytest.mark.parametrize(
    "source",
    [
        "import lib.utils\ndef f(lib): return lib.utils.port",
        "from lib import utils\nx = [utils.port for utils in ()]",
        "from .lib.utils import port",
        "'lib.utils.port'  # lib.utils.port\nprint('see lib.utils.port')\nlogging.getLogger('lib.attn')",
        "class Other:\n    def embed(self): return self.embed",
        "from lib.model import Model\nclass Both(Model):\n    def embed(self): ...\n    def embed_ids(self): return self.embed()",
        "from lib.ops import scale\nscale(1, loud=False)\nscale(1)\ndef f(scale): scale(1, quiet=True)",
        "from lib.model import Model\nModel().post({'default': 1})",
        "try:\n    from lib.utils import port\nexcept ImportError:\n    from lib.net import port",
        "try:\n    from lib.net import port\nexcept ImportError:\n    from lib.utils import port",
    ],
)
def test_what_must_be_left_alone(upstream, fix, source):
    upstream.write("plugin/main.py", source + "\n")
    assert fix("--diff")[:2] == (0, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scale(1, **options)", "unpacks"),
        ("scale(1, legacy=launch())", "evaluated once"),
        ("Model().post(thing)", "only a run can tell"),
        ("thing.embed()", "not evident"),
        ("names = ['lib.attn']", "may name the module"),
        ("from lib.attn.ops import vanished", "has neither"),
        ("class Cached(Model):\n    @cache\n    def post(self, output, n=0): ...", "decorator"),
    ],
)
def test_what_is_unsafe_is_listed(upstream, fix, line, cause):
    source = f"from lib.ops import scale\nfrom lib.model import Model\n{line}\n"
    file = upstream.write("plugin/main.py", source)
    status, _, errors = fix()
    assert (status, file.read_text()) == (1, source)
    assert f"main.py:{source.count(chr(10))}: left:" in errors and cause in errors


def test_other_verbs_and_bad_files_are_listed_and_the_run_goes_on(upstream, fix):
    upstream.write("plugin/bad.py", "x = 1\ndef (\n")
    good = upstream.write("plugin/good.py", "from lib.utils import port\n")
    status, _, errors = fix(manifest=MANIFEST + 'extra: {add: "lib.net:extra", code: "1"}\n')
    assert status == 1 and "bad.py:2: left: the file does not parse" in errors and "patches/extra" in errors
    assert good.read_text() == "from lib.net import port\n"


def test_bad_input(upstream, fix, command):
    upstream.write("plugin/main.py")
    assert fix(manifest="p: {moved: a b}")[0] == 2
    assert command("fix", "nowhere", "--manifest", upstream.manifest(MANIFEST))[0] == 2


@pytest.mark.parametrize(("start", "encoding"), [("\ufeff", "utf-8"), ("# coding: latin-1\r\n", "latin-1")])
def test_bytes_mode_and_links_are_kept_and_the_diff_applies(upstream, fix, start, encoding):
    before = (
        f"{start}from lib.utils import port, stays\r\nfrom lib.ops import scale\r\né = scale(\r\n\t'é',\r\n\tquiet=é)"
    )
    after = before.replace("utils import port,", "net import port\r\nfrom lib.utils import").replace(
        "quiet=", "loud=not "
    )
    real = upstream.write("else where/real.py", before.encode(encoding))
    real.chmod(0o751)
    link = upstream.write("plugin/__init__.py").with_name("link.py")
    link.symlink_to(real)

    diff = upstream.cli("fix", "site/plugin", "-m", upstream.manifest(MANIFEST), "--diff", text=False)
    assert real.read_bytes() == before.encode(encoding)
    shutil.copytree(upstream.site, upstream.folder / "copy/site", symlinks=True)
    assert upstream.call("patch", "-p1", "--binary", "-d", "copy", input=diff.stdout, text=False).returncode == 0
    assert (upstream.folder / "copy/site/else where/real.py").read_bytes() == after.encode(encoding)

    assert fix()[0] == 0
    assert link.is_symlink() and real.read_bytes() == after.encode(encoding)
    assert real.stat().st_mode & 0o777 == 0o751 and os.listdir(real.parent) == ["real.py"]
