"""The generator, over several releases of a throwaway package."""

import itertools

import pytest
from packaging.version import Version

from patchkit.catalogue import history
from patchkit.manifests import compat
from patchkit.surface.tree import FolderTree
from tools import catalogue

KEEP = "def keep(): pass\n"
TOTAL = """def total(rows, scale, limit):
    result = 0
    for row in rows:
        if row > limit:
            result += row * scale
    return result, limit
"""


@pytest.fixture
def journey(tmp_path, monkeypatch):
    """Generate the catalogue of releases 1, 2, ..., and follow `lib.a:total` from one of them."""

    def follow(*releases, since=1):
        for number, files in enumerate(releases, 1):
            folder = tmp_path / str(number) / "lib"
            folder.mkdir(parents=True)
            for name, source in {"__init__": "", **files}.items():
                (folder / f"{name}.py").write_text(source)
        versions = [Version(str(number)) for number in range(1, len(releases) + 1)]
        pairs = [("lib", *pair) for pair in itertools.pairwise(versions)]
        monkeypatch.setattr(catalogue, "pairs", lambda package: pairs)
        monkeypatch.setattr(catalogue, "tree", lambda name, number: FolderTree(name, f"{tmp_path}/{number}/lib"))
        monkeypatch.setattr(catalogue, "MANIFESTS", tmp_path / "manifests")
        monkeypatch.setattr(compat, "FOLDER", str(tmp_path / "manifests"))
        for pair in pairs:
            catalogue.generate(pair)
        hops = history.journey("lib.a:total", history.steps("lib", Version(str(since))))
        return [(hop.step.release.major, hop.new) for hop in hops]

    return follow


@pytest.mark.parametrize(
    "namesake",
    [TOTAL.replace("limit:", "limit and row % 2:"), TOTAL.replace("return result, limit", "return [result, limit]")],
    ids=["another body", "another result"],
)
def test_a_mere_namesake_is_no_comeback(journey, namesake):
    assert journey({"a": TOTAL + KEEP}, {"a": KEEP}, {"a": KEEP, "b": namesake}) == [(2, None)]


def test_a_third_copy_is_no_comeback(journey):
    copies = {"a": KEEP, "cuda": TOTAL, "rocm": TOTAL}

    assert journey({"a": TOTAL + KEEP}, copies, {**copies, "xpu": TOTAL}) == [(2, None)]


def test_a_definition_comes_back_elsewhere(journey):
    assert journey({"a": TOTAL + KEEP}, {"a": KEEP}, {"a": KEEP, "b": TOTAL}) == [(2, None), (3, "lib.b:total")]


def test_a_definition_comes_back_in_place_and_moves_on(journey):
    hops = journey({"a": TOTAL + KEEP}, {"a": KEEP}, {"a": TOTAL + KEEP}, {"a": KEEP, "b": TOTAL})

    assert hops == [(2, None), (3, "lib.a:total"), (4, "lib.b:total")]


def test_a_program_written_while_a_moved_name_was_imported_back_is_served(journey):
    imported_back = {"a": "from lib.b import total\n" + KEEP, "b": TOTAL}

    assert journey({"a": TOTAL + KEEP}, imported_back, {"a": KEEP, "b": TOTAL}, since=2) == [(3, "lib.b:total")]
