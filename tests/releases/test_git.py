"""Versions and sources that come from git: checkouts, worktrees, submodules, hooks and partial clones."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from patchkit.errors import InputError
from patchkit.releases import open_source
from patchkit.surface import versions
from tests.support.git_repositories import TAGGED, commit, git, git_fixture, repository  # noqa: F401

MANIFEST = "p: {edit: 'lib.m:f', find: return 1, with: return 2, when: lib==2.0}"


def tree(source, **options):
    [found] = open_source(str(source), ["lib"], **options)
    return found


def both_ways(folder):
    """A checkout's tree as a folder, and as a revision."""
    return [tree(folder), tree(f"git+{folder}@HEAD")]


@pytest.mark.parametrize(("tag", "expected"), TAGGED.items())
def test_commits_after_a_tag_are_numbered_as_a_build_would_be(tmp_path, tag, expected):
    folder = repository(tmp_path / "up", tag, None, None)
    local = "g" + git(folder, "rev-parse", "HEAD")[:9]
    assert [str(found.version) for found in both_ways(folder)] == [expected.format(local)] * 2


def test_tags_that_are_no_versions_of_the_package_do_not_count(tmp_path):
    folder = repository(tmp_path / "up", "v1.0", "2026-01-01-nightly", "proto-v9.0", "ciflow/trunk/123", "v2-old")
    assert [found.version.public for found in both_ways(folder)] == ["1.1.dev4"] * 2


def test_a_packages_own_folder_stands_for_the_package(tmp_path):
    folder = repository(tmp_path / "up", "v1.0")
    assert [(found.package, str(found.version)) for found in both_ways(folder / "lib")] == [("lib", "1.0")] * 2


def test_a_revision_takes_the_version_that_its_project_states(tmp_path):
    folder = repository(tmp_path / "up", "v1.0")
    commit(folder, {"pyproject.toml": '[project]\nname = "lib"\nversion = "3.0"\n'})
    assert [str(found.version) for found in both_ways(folder)] == ["3.0"] * 2


@pytest.mark.parametrize("cloning", ["--no-tags", "--depth=1"])
def test_a_clone_without_tags_names_the_command_that_fetches_them(tmp_path, cloning):
    origin = repository(tmp_path / "up", "v1.0", None)
    git(tmp_path, "clone", cloning, origin.as_uri(), "my clone")
    clone = tmp_path / "my clone"
    assert [found.version for found in both_ways(clone)] == [None, None]
    [remedy] = {versions.why_unknown(found).remedy for found in both_ways(clone)}
    command = re.search("`(.+)`", remedy)[1]
    with pytest.raises(InputError, match=re.escape(command)):
        tree(f"git+{clone}@v1.0")
    subprocess.run(shlex.split(command), check=True, capture_output=True)
    assert [found.version.public for found in both_ways(clone)] == ["1.1.dev1"] * 2


def test_lint_and_an_import_tell_how_to_fetch_the_tags(upstream):
    git(upstream.folder, "clone", "--depth=1", repository(upstream.folder / "up", "v2.0", None).as_uri(), "clone")
    env = {"PYTHONPATH": f"{upstream.folder / 'clone'}:{upstream.env['PYTHONPATH']}"}
    assert "fetch --unshallow --tags" in upstream.failure("import lib", MANIFEST, env=env)
    assert "fetch --unshallow --tags" in upstream.lint(MANIFEST, "--against", "git+clone@HEAD")["p"]["suggestion"]


@pytest.mark.parametrize(
    ("inside", "project"),
    [
        ("vendor", {}),
        ("", {"pyproject.toml": '[project]\nname = "lib-plugin"\nversion = "7"\n', "lib_plugin/__init__.py": ""}),
        ("", {"setup.py": 'setup(\n  name="other")', "version.txt": "7", "src/plugin/__init__.py": ""}),
        ("src", {"setup.cfg": "[metadata]\nname = other\n", "src/other/__init__.py": ""}),
    ],
)
def test_a_copy_inside_another_project_does_not_take_its_version(tmp_path, inside, project):
    git(tmp_path, "init", "plugin")
    commit(tmp_path / "plugin", project | {os.path.join(inside, "lib/__init__.py"): ""}, "v7.0")
    found = both_ways(tmp_path / "plugin" / (inside if inside == "vendor" else ""))
    assert [copy.version for copy in found] == [None, None]
    assert "is not its own" in versions.why_unknown(found[1]).cause


def test_a_fork_under_another_name_keeps_its_tags(tmp_path):
    folder = repository(tmp_path / "up")
    commit(folder, {"pyproject.toml": '[project]\nname = "lib-fork"\n', "tests/__init__.py": ""}, "v2.0")
    assert [str(found.version) for found in both_ways(folder)] == ["2.0"] * 2


def test_an_untracked_package_and_a_false_dot_git_take_no_tag(tmp_path):
    git(tmp_path, "init", "plugin")
    plugin = tmp_path / "plugin"
    commit(plugin, {"inner/lib/__init__.py": ""}, "v7.0")
    (plugin / "inner/.git").mkdir()
    (plugin / "lib").mkdir()
    (plugin / "lib/__init__.py").touch()
    assert [tree(plugin).version, tree(plugin / "inner").version] == [None, None]


def test_an_editable_install_gives_its_version_to_that_folder_alone(tmp_path, monkeypatch):
    for folder in ("my lib", "elsewhere"):
        (tmp_path / folder / "lib").mkdir(parents=True)
        (tmp_path / folder / "lib/__init__.py").touch()
    metadata = tmp_path / "site/lib-4.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: lib\nVersion: 4.0\n")
    (metadata / "direct_url.json").write_text(f'{{"url": "{(tmp_path / "my lib").as_uri()}"}}')
    monkeypatch.syspath_prepend(metadata.parent)
    assert [str(tree(tmp_path / folder).version) for folder in ("my lib", "elsewhere")] == ["4.0", "None"]


def checkout_of(kind, origin):
    """A working tree of `origin`, on a branch at v1.0."""
    beside = origin.parent
    if kind == "worktree":
        git(origin, "worktree", "add", "-b", "work", beside / "work", "v1.0")
        return beside / "work"
    if kind == "submodule":
        git(beside, "init", "super")
        git(beside / "super", "-c", "protocol.file.allow=always", "submodule", "add", origin.as_uri(), "work")
        origin = beside / "super/work"
    git(origin, "checkout", "-b", "work", "v1.0")
    return origin


@pytest.mark.parametrize("kind", ["plain", "worktree", "submodule"])
def test_a_stored_plan_notices_head_and_tags_moving(upstream, kind):
    work = checkout_of(kind, repository(upstream.folder / "up", "v1.0", "v2.0", None))
    env = {"PYTHONPATH": f"{work}:{upstream.env['PYTHONPATH']}"}
    steps = [
        ("pack-refs --all", "1"),
        ("update-ref refs/heads/work v2.0", "2"),  # the branch moves, and HEAD's file does not
        ("tag --force v2.0 main", "1"),
        ("tag --force v2.0 HEAD", "2"),  # a loose tag moves, and no listing changes
        ("checkout --detach v1.0", "1"),
    ]
    for step, expected in steps:
        git(work, "-c", "core.logAllRefUpdates=false", *step.split())
        assert upstream.output("import lib.m; print(lib.m.f())", MANIFEST, env=env) == expected, step


def test_a_packed_tag_that_is_deleted_is_noticed(upstream):
    work = repository(upstream.folder / "up", "v1.0", "v2.0")
    git(work, "pack-refs", "--all")
    env = {"PYTHONPATH": f"{work}:{upstream.env['PYTHONPATH']}"}
    assert upstream.output("import lib.m; print(lib.m.f())", MANIFEST, env=env) == "2"
    git(work, "tag", "--delete", "v2.0")
    assert upstream.output("import lib.m; print(lib.m.f())", MANIFEST, env=env) == "1"


def test_a_commit_hook_does_not_lend_its_repository(upstream):
    origin = repository(upstream.folder / "up", "v2.0")
    plugin = repository(upstream.folder / "plugin", "v7.0")
    git(plugin, "worktree", "add", "../work")
    lint = [sys.executable, "-m", "patchkit", "lint", str(upstream.folder / upstream.manifest(MANIFEST)), "--against"]
    hook = plugin / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\n" + "".join(f"{shlex.join([*lint, source])}\n" for source in (str(origin), f"git+{origin}@v2.0")))  # fmt: skip
    hook.chmod(0o755)
    done = upstream.call("git", "-C", "work", "commit", "--allow-empty", "-m", ".")
    assert done.stderr.count("1 applies") == 2, done.stderr


def test_a_submodule_is_named_and_not_taken_for_absent(tmp_path):
    origin = repository(tmp_path / "up", "v1.0")
    git(tmp_path, "init", "super")
    git(tmp_path / "super", "-c", "protocol.file.allow=always", "submodule", "add", origin.as_uri(), "vendor/lib")
    commit(tmp_path / "super", {"plugin/__init__.py": ""}, "v7.0")
    assert str(tree(f"git+{tmp_path}/super/vendor/lib@HEAD").version) == "1.0"
    git(tmp_path, "clone", "super", "uninitialised")
    for folder in ("super", "uninitialised/vendor/lib"):
        with pytest.raises(InputError, match="vendor/lib is a submodule"):
            tree(f"git+{tmp_path}/{folder}@HEAD")


@pytest.fixture
def partial(tmp_path, monkeypatch):
    """Makes a partial clone, and returns it with a function that counts the connections to its remote."""

    def clone(kind):
        origin = repository(tmp_path / "up")
        for number in (1, 2):
            commit(origin, {f"lib/deep/m{n}.py": f"X = {number}, {n}" for n in range(9)}, f"v{number}.0")
        git(origin, "config", "uploadpack.allowFilter", "true")
        git(tmp_path, "clone", f"--filter={kind}", "--origin=upstream", origin.as_uri(), "part")
        trace = tmp_path / "trace"
        trace.touch()
        monkeypatch.setenv("GIT_TRACE", str(trace))
        return tmp_path / "part", lambda: len(re.findall("built-in: git upload-pack", trace.read_text()))

    return clone


def read_one_by_one(source, **options):
    found = tree(source, **options)
    return str(found.version), [found.read(f"lib/deep/m{n}.py") for n in range(9)][-1]


@pytest.mark.parametrize(("kind", "fetches"), [("blob:none", 1), ("tree:0", 2)])
def test_a_partial_clone_fetches_in_one_batch_and_never_offline(partial, monkeypatch, kind, fetches):
    clone, connections = partial(kind)
    assert read_one_by_one(f"git+{clone}@v2.0", offline=True) == ("2.0", b"X = 2, 8")
    with pytest.raises(InputError, match=r"partial clone that lacks .* offline"):
        read_one_by_one(f"git+{clone}@v1.0", offline=True)
    with monkeypatch.context() as patch, pytest.raises(InputError, match="offline"):
        patch.setenv("PATCHKIT_OFFLINE", "1")
        read_one_by_one(f"git+{clone}@v1.0")
    with pytest.raises(InputError, match="no revision"):
        tree(f"git+{clone}@{'1' * 40}", offline=True)
    assert connections() == 0
    references = git(clone, "for-each-ref")
    assert read_one_by_one(f"git+{clone}@v1.0") == ("1.0", b"X = 1, 8")
    assert read_one_by_one(f"git+{clone}@v1.0", offline=True) == ("1.0", b"X = 1, 8")
    assert connections() == fetches and git(clone, "for-each-ref") == references


def test_a_partial_clone_whose_remote_is_gone_says_so(partial, tmp_path, command):
    clone, _ = partial("blob:none")
    (tmp_path / "up").rename(tmp_path / "gone")
    status, output, error = command("infer", f"git+{clone}@v1.0", f"git+{clone}@v2.0")
    assert (status, output) == (2, "") and "fetching failed" in error
