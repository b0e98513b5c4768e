"""Virtual environments to enable patches in: `base` has patchkit, and `layer` is empty."""

import sys
import sysconfig

import pytest

from tests.conftest import ROOT

EDIT = "{0}: {{edit: '{0}:f', find: return 1, with: return 2}}\n"
START_LINE = (ROOT / "startup/patchkit.pth").read_text()


class Environment:
    """A virtual environment in `upstream`'s folder."""

    def __init__(self, upstream, name, *options, base=sys.executable):
        self.upstream, self.prefix = upstream, upstream.folder / name
        upstream.call(base, "-m", "venv", "--without-pip", *options, self.prefix, check=True)
        [self.site] = self.prefix.glob("lib/python*/site-packages")
        self.python, self.record = self.prefix / "bin/python", self.prefix / "patchkit.cfg"
        upstream.env.pop("PYTHONPATH", None)

    def install(self):
        """As an editable install of patchkit is, beside the stand-ins `vllm`, `lib` and `other`."""
        (self.site / "patchkit").symlink_to(ROOT / "patchkit")
        (self.site / "libraries.pth").write_text(sysconfig.get_path("purelib") + "\n")
        (self.site / "patchkit.pth").write_text(START_LINE)
        for package in ("vllm", "lib", "other"):
            (self.site / f"{package}.py").write_text("def f():\n    return 1\n")
        return self

    def patchkit(self, *words, **options):
        return self.upstream.call(self.python, "-m", "patchkit", *words, **options)

    def enable(self, *packages):
        done = self.patchkit("enable", self.upstream.manifest("".join(map(EDIT.format, packages))))
        assert (done.returncode, done.stderr) == (0, "")
        return self

    def says(self, code, launcher=(), **options):
        done = self.upstream.call(*launcher, self.python, "-c", code, **options)
        return (done.stdout + done.stderr).strip()

    def value(self, package, launcher=(), **options):
        return self.says(f"import {package}; print({package}.f())", launcher, **options)


@pytest.fixture(name="base")
def base_fixture(upstream):
    return Environment(upstream, "base").install()


@pytest.fixture(name="layer")
def layer_fixture(upstream):
    return Environment(upstream, "layer")
