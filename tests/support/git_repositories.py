"""Small git repositories of a package `lib`, made with none of this machine's git settings."""

import os
import subprocess

import pytest

# A tag, and the version two commits later. tests/real/test_source_oracles.py holds setuptools_scm to the same table.
TAGGED = {
    "v0.35.0": "0.35.1.dev2+{}",
    "1.9": "1.10.dev2+{}",
    "v0.36.0rc1": "0.36.0rc2.dev2+{}",
    "v2.10.0-rc9": "2.10.0rc10.dev2+{}",
    "v0.6.3.post1": "0.6.3.post2.dev2+{}",
    "v0.8.5.1": "0.8.5.2.dev2+{}",
    "v0.37.0.dev0": "0.37.0.dev2+{}",
    "v1.0+hpu": "1.1.dev2+hpu.{}",
    "lib-1.2.0": "1.2.1.dev2+{}",
    "release-1.2": "1.3.dev2+{}",
}


@pytest.fixture(autouse=True)
def git_fixture(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GIT_", "PIP_NO_INDEX", "UV_OFFLINE", "PATCHKIT_OFFLINE")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, files, tag=None):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "-m", ".")
    if tag:
        git(folder, "tag", tag)


def repository(folder, *tags):
    """One commit for each of `tags`. None makes a commit with no tag."""
    git(folder.parent, "init", "--initial-branch=main", folder.name)
    for tag in tags or [None]:
        commit(folder, {"lib/__init__.py": "", "lib/m.py": "def f():\n    return 1\n"}, tag)
    return folder
