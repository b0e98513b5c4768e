"""`patchkit fix`. A fixed plugin must run on the new upstream with no patchkit."""

import os
import shutil
import textwrap

import pytest

MANIFEST = """
port: {moved: "lib.utils:port", to: "lib.mid:port"}
port-again: {moved: "lib.mid:port", to: "lib.net:port"}
size: {moved: "lib.utils:size", to: "lib.net:length"}
package: {moved: lib.attn, to: lib.v1.attention}
method: {moved: "lib.model:Model.embed", to: "lib.model:Model.embed_ids"}
field: {moved: "lib.model:Config.n", to: "lib.model:Config.count"}
path: {moved: "lib.model:Model.n", to: "lib.model:Model.config.count"}
scale:
  signature: lib.ops:scale
  old: (x, quiet=False, legacy=None, times=1)
  to_new: {loud: not quiet, factor: times * UNIT}
  drop: legacy
post:
  signature: lib.model:Model.post
  old: (self, output, n=0)
  to_old:
    output: outputs["default"]
  to_new:
    outputs: |
      {"default": output}
  old_call_if: not isinstance(output, dict)
"""


@pytest.fixture
def fix(upstream, command, monkeypatch):
    upstream.write("lib/utils.py", "stays = 'stays'\n")
    upstream.write("lib/net.py", "def port(): return 80\ndef length(): return 3\ndef url(): return f':{port()}'\n")
    upstream.write("lib/v1/attention/ops.py", "kernel = 'kernel'\n")
    upstream.write("lib/ops.py", "UNIT = 10\ndef scale(x, *, loud=True, factor=10): return x, loud, factor\n")
    upstream.write(
        "lib/model.py",
        """
        from dataclasses import dataclass
        @dataclass
        class Config:
            count: int = 1
        class Model:
            config = Config(7)
            def embed_ids(self): return "base"
            def post(self, outputs, n=0): return outputs["default"], n
            def run(self): return self.embed_ids(), self.post(outputs={"default": 1}, n=2)
        """,
    )
    monkeypatch.chdir(upstream.folder)
    monkeypatch.setenv("PATCHKIT_CACHE_DIR", str(upstream.cache))

    def run(*arguments, manifest=MANIFEST, release=True):
        against = ["--against", "site/lib"] if release else []
        return command("fix", "site/plugin", "--manifest", upstream.manifest(manifest), *against, *arguments)

    return run


@pytest.fixture
def repaired(upstream, fix):
    """What a plugin that fails as it is prints once it is fixed, and its text."""

    def run(source, **options):
        file = upstream.write("plugin/main.py", source)
        upstream.failure("import plugin.main")
        status, _, errors = fix(**options)
        assert (status, errors) == (0, "")
        assert fix("--diff", **options)[:2] == (0, "")
        return upstream.output("import plugin.main"), file.read_text()

    return run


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


@pytest.mark.parametrize("release", [True, False])
def test_imports(repaired, release):
    output, text = repaired(
        """
        from lib.utils import (
            port,  # the port
            stays,  # what stays
            size,
        )
        from lib.attn import ops
        from lib import attn
        import lib.attn.ops as kernels
        def late():
            if True: from lib.utils import port as p, stays
            return p(), stays
        def shadow(size): return size
        print(port(), stays, f"{size()}", shadow(0), ops.kernel, attn.ops.kernel, kernels.kernel, *late())
        """,
        release=release,
    )
    assert output == "80 stays 3 0 kernel kernel kernel 80 stays"
    assert "    port,  # the port\n    length,\n)" in text and "    stays,  # what stays\n)" in text


@pytest.mark.parametrize("use", ["length = 1", "__all__ = ['size']", "x: 'list[size]'", "import plugin.other"])
def test_a_name_that_others_rely_on_is_kept(upstream, repaired, use):
    upstream.write("plugin/other.py", "from .main import size\n" if "other" in use else "")
    output, text = repaired(f"from lib.utils import size\n{use}\nprint(size())\n")
    assert output == "3" and "import length as size" in text


@pytest.mark.parametrize("release", [True, False])
def test_chains_strings_and_monkeypatches(upstream, repaired, release):
    upstream.write(
        "plugin/star.py", "from lib.utils import *\nfrom lib.attn.ops import *\nvalue = size(), stays, kernel\n"
    )
    output, text = repaired(
        """
        import importlib
        from unittest import mock
        import lib.attn.ops
        import lib.utils
        from lib.net import url
        from . import star
        def aliased():
            from lib import utils as u
            return u.size(), u.stays, getattr(u, "size")(), hasattr(u, "port")
        print(lib.attn.ops.kernel, importlib.import_module("lib.attn.ops").kernel, *aliased(), *star.value)
        with mock.patch("lib.utils.port", lambda: 1): print(url())
        with mock.patch.object(lib.utils, "port", lambda: 2): print(url())
        lib.utils.port = lambda: 3
        print(url())
        """,
        release=release,
    )
    assert output.split() == ["kernel", "kernel", "3", "stays", "3", "True", "3", "stays", "kernel", ":1", ":2", ":3"]
    assert "import lib.utils" not in text


@pytest.mark.parametrize("release", [True, False])
def test_members(upstream, repaired, release):
    upstream.write("plugin/base.py", "from lib.model import Model\nclass Middle(Model): ...\n")
    output, _ = repaired(
        """
        from lib.model import Config, Model
        from .base import Middle
        class Mine(Middle):
            def __init__(self): self.own = Config(n=4)
            def embed(self): return "mine+" + super().embed()
            def again(self): return self.embed(), self.n, self.own.n
        def count(config: "Config | None"): return config.n
        mine = Mine()
        print(mine.run()[0], *mine.again(), count(Config(n=5)), Model.embed(mine))
        """,
        release=release,
    )
    assert output == "mine+base mine+base 7 4 5 base"


def test_upstream_reached_through_the_plugins_own_module(upstream, repaired):
    upstream.write("plugin/compat.py", "from lib import attn, net\nfrom lib.attn import ops\n")
    source = "from . import compat\nprint(compat.net.port(), compat.ops.kernel)\n"
    assert repaired(source) == ("80 kernel", source)


def test_names_stay_aligned_with_their_bracket(repaired):
    text = repaired(f"from lib.utils import (port,\n{' ' * 23}size as s, stays)\n")[1]
    assert text == f"from lib.net import (port,\n{' ' * 21}length as s)\nfrom lib.utils import stays\n"


def test_calls(repaired):
    output, text = repaired(
        """
        from lib.ops import scale
        from lib.model import Model
        def say(value):
            print(value, end=" ")
            return value
        print(scale(say(1), times=say(1) + 1, quiet=say(0) or 1), scale(2, True, None, 3))
        print(scale(
            scale(1, quiet=True)[1],  # nested
            legacy=3,
            quiet=False,  # why
        ), Model().post([1], 2), Model.post(Model(), output=5))
        """
    )
    assert output.splitlines() == ["1 1 0 (1, False, 20) (2, False, 30)", "(False, True, 10) ([1], 2) (5, 0)"]
    assert "loud=not False,  # why" in text and "# nested" in text


def test_keyword_calls_need_no_release(repaired):
    assert repaired("from lib.ops import scale\nprint(scale(1, quiet=True))", release=False)[0] == "(1, False, 10)"


def test_overrides(repaired):
    output, text = repaired(
        """
        from lib.model import Model
        class Mine(Model):
            def post(self, output: int, n: int = 0):
                '''Adds one.'''
                # one more
                return super().post(output + 1, n)
        class Deeper(Mine):
            def post(self, output, n=0): return super().post(output * 10, n=n)
        print(Mine().run()[1], Deeper().run()[1], Deeper().post(output=2))
        """
    )
    assert output == "(2, 2) (11, 2) (21, 0)"
    expected = (
        "def post(self, outputs, n: int = 0):\n    '''Adds one.'''\n    output = outputs[\"default\"]\n    # one more"
    )
    assert textwrap.indent(expected, "    ") in text


def test_the_release_picks_the_name_and_decides_conditions(upstream, fix):
    file = upstream.write("plugin/main.py", "from lib.utils import port, size\n")
    later = 'later: {moved: "lib.net:port", to: "lib.future:port"}\n'
    assert fix(manifest=MANIFEST.replace('net:length"', 'net:length", when: lacks lib.net') + later)[0] == 0
    assert file.read_text() == "from lib.net import port\nfrom lib.utils import size\n"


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
