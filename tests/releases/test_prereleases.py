"""Release candidates and nightly indexes."""

import json

import pytest

from patchkit.errors import InputError
from patchkit.releases import open_source
from tests.support.loopback_index import Index, index_fixture  # noqa: F401
from tests.support.prerelease_cases import CASES, NIGHTLY, PUBLISHED, UPCOMING

BY_UV = [
    ("lib@latest", {"UV_PRERELEASE": "allow"}, [NIGHTLY]),
    ("lib@latest", {"UV_PRERELEASE": "disallow", "PIP_PRE": "1"}, ["0.35.0"]),
    ("lib==0.36.0rc1", {"UV_PRERELEASE": "disallow"}, ["0.36.0rc1"]),
    ("lib>=0.35.0rc1", {"UV_PRERELEASE": "if-necessary"}, ["0.35.0"]),
    ("lib>0.35.0", {"UV_PRERELEASE": "if-necessary"}, UPCOMING),
    ("lib>0.35.0", {"UV_PRERELEASE": "explicit"}, []),
    ("lib>=0.36.0.dev0", {"UV_PRERELEASE": "explicit"}, UPCOMING),
]


def releases(source, **options):
    """The versions, each checked against its label and its code."""
    trees = open_source(source, **options)
    for tree in trees:
        assert (tree.label, tree.read("lib/__init__.py").decode()) == (f"lib=={tree.version}", f"X = '{tree.version}'")
    return [str(tree.version) for tree in trees]


@pytest.mark.parametrize(("source", "variables", "expected"), CASES + BY_UV)
def test_which_releases_a_source_stands_for(index, monkeypatch, source, variables, expected):
    for version in PUBLISHED:
        index.publish(version, {"lib/__init__.py": f"X = '{version}'".encode()})
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    if expected:
        assert releases(source) == releases(source, offline=True) == expected
    else:
        with pytest.raises(InputError, match="no release matches"):
            releases(source)


def test_pre_in_pips_file_and_a_variable_over_it(index, monkeypatch, tmp_path):
    index.publish("1.0")
    index.publish("2.0rc1")
    index.yanked = {index.publish("2.0rc2")}
    (tmp_path / "pip.conf").write_text("[install]\npre = true\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert releases("lib@latest") == ["2.0rc1"]
    monkeypatch.setenv("PIP_PRE", "0")
    assert releases("lib@latest") == ["1.0"]
    monkeypatch.setenv("UV_PRERELEASE", "sometimes")
    with pytest.raises(InputError, match="UV_PRERELEASE is not a mode"):
        releases("lib@latest")


def test_a_nightly_that_the_index_has_dropped_is_still_read_from_the_cache(index, capsys):
    for night in ("2.0.dev1+gaaa", "2.0.dev2+gbbb", "2.0.dev3+gccc"):
        index.files.clear()
        index.publish(night)
        assert releases("lib@latest") == [night]
    assert releases("lib>=2.0.dev0") == releases("lib@latest", offline=True) == ["2.0.dev3+gccc"]
    assert releases("lib==2.0.dev1+gaaa") == releases("lib==2.0.dev1", offline=True) == ["2.0.dev1+gaaa"]
    assert "no longer lists lib-2.0.dev1+gaaa" in capsys.readouterr().err


@pytest.mark.parametrize("ranges", [True, False])
def test_a_nightly_that_is_rebuilt_under_its_name_is_read_afresh(index, ranges):
    index.form, index.ranges = "html", ranges  # this form gives no hashes
    for source in (b"monday = 1", b"tuesday = 2"):
        index.publish("1.0.0.dev0", {"lib/__init__.py": source})
        for offline in (False, True):
            assert open_source("lib@latest", offline=offline)[0].read("lib/__init__.py") == source


def test_lint_follows_a_nightly_index_beside_the_usual_one(index, monkeypatch, tmp_path, command):
    manifest = tmp_path / "m.yaml"
    manifest.write_text("patchkit: 1\npatches: {p: {edit: 'lib:f', find: return 1, with: return 0}}")
    index.publish("1.0", {"lib/__init__.py": b"def f(): return 1"})
    with Index() as nightly:
        nightly.publish("1.1.dev10+gaaa.cu130", {"lib/__init__.py": b"def f(): return 2"})
        nightly.publish("1.1.dev9+gbbb.cu130", {"lib/__init__.py": b"def f(): return 1"})
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"http://{nightly.address}/simple")
        monkeypatch.setenv("PIP_PRE", "1")
        _, output, _ = command("lint", manifest, "--against", "lib>=1", "--json")
    assert [(row["against"], row["state"]) for row in json.loads(output)["patches"]] == [
        ("lib==1.0", "applies"),
        ("lib==1.1.dev9+gbbb.cu130", "applies"),
        ("lib==1.1.dev10+gaaa.cu130", "broken"),
    ]
