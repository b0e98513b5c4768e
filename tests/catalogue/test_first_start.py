"""The first start under `--compat`, with the catalogues of two throwaway packages."""

import shutil
import sys

import pytest

from tests.support.catalogue_copy import give_catalogue


@pytest.fixture
def start(upstream):
    give_catalogue(upstream, {"2.0": {"lib:old": "lib:new"}})
    manifests = upstream.folder / "copy/patchkit/manifests"
    shutil.copytree(manifests / "lib", manifests / "other")
    moves = manifests / "other/generated/2.0.yaml"
    moves.write_text(moves.read_text().replace("lib:", "other:"))
    for package in ("lib", "other"):
        upstream.write(f"{package}/__init__.py", f"__version__ = '2.0'\nnew = '{package}'")

    def run(package, *options):
        program = f"from {package} import old; print(old)"
        catalogues = ["--compat", "lib==1.0", "--compat", "other==1.0"]
        done = upstream.cli("run", *catalogues, *options, "--", sys.executable, "-c", program)
        return done.stdout, done.stderr

    return run


def test_it_says_once_that_it_builds_and_builds_every_catalogue(start):
    assert start("lib") == ("lib\n", "patchkit: building --compat for lib, other. Later starts will find it built.\n")
    assert start("other") == ("other\n", "")
    assert start("lib") == ("lib\n", "")


def test_a_fault_of_another_package_waits_for_its_own_import(start, upstream):
    (upstream.folder / "m.yaml").write_text("patchkit: 1\npatches: {gone: {replace: 'other:absent', code: '1'}}")
    assert start("lib", "--manifest", "m.yaml")[0] == "lib\n"
    output, errors = start("other", "--manifest", "m.yaml")
    assert not output and "broken: m/gone" in errors


def test_the_tag_of_other_caches_follows_a_catalogue_whose_package_is_not_imported(start, upstream):
    program = "import lib\nfrom patchkit.hook import other_caches\nprint(other_caches.tag())"

    def tag(other_release):
        catalogues = ["--compat", "lib==1.0", "--compat", f"other=={other_release}"]
        return upstream.cli("run", *catalogues, "--", sys.executable, "-c", program).stdout

    first = tag("1.0")
    assert first.startswith("patchkit-") and first == tag("1.0") != tag("2.0")
    (upstream.folder / "copy/patchkit/manifests/other/generated/2.0.removed").write_text("other:gone\t\n")
    assert tag("1.0") != first


def test_a_module_that_only_gains_aliases_is_compiled_when_imported_or_by_build(upstream):
    written = "patchkit: 1\npatches: {f: {signature: 'lib:f', old: '(..., loud=False)', drop: loud}}"
    give_catalogue(upstream, {"2.0": {"lib.a:old": "lib.a:new", "lib.b:old": "lib.b:new"}}, written=written)
    upstream.write("lib/__init__.py", "__version__ = '3.0'\ndef f(): pass")
    for name in "ab":
        upstream.write(f"lib/{name}.py", "new = 1 is 1")  # the compiler warns of this
    upstream.env.pop("PYTHONDONTWRITEBYTECODE", None)

    def compiled():
        return {file.name[0] for file in upstream.folder.glob("**/overlays/*/lib/__pycache__/?.*.pyc")}

    assert upstream.compat("from lib.a import old; print(old)") == "True"
    assert compiled() == {"a"}
    assert upstream.cli("build", "--compat", "lib==1.0").returncode == 0
    assert compiled() == {"a", "b"}
