"""A small library after some changes, and `fix` run on a plugin for it."""

import pytest

from tests.support.renamed import MANIFEST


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
