"""The tables that patchkit's versions and choices are tested by are what setuptools_scm and pip really do."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.git_repositories import TAGGED, git, git_fixture, repository  # noqa: F401
from tests.support.loopback_index import index_fixture  # noqa: F401
from tests.support.prerelease_cases import CASES, PUBLISHED
from tools import stacks

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def oracle():
    """Runs Python with both tools. They are fetched before a test's fixtures point pip elsewhere."""
    folder = stacks.extra_packages("pip==26.3.1", "setuptools-scm==10.3.4", "vcs-versioning==2.6.0")

    def run(*arguments, **variables):
        env = os.environ | variables | {"PYTHONPATH": str(folder)}
        return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(("tag", "expected"), TAGGED.items())
def test_setuptools_scm_numbers_commits_so(oracle, tmp_path, tag, expected):
    folder = repository(tmp_path / "up", tag, None, None)
    done = oracle("-c", "import setuptools_scm, sys; print(setuptools_scm.get_version(sys.argv[1]))", folder)
    assert done.stdout.strip() == expected.format("g" + git(folder, "rev-parse", "HEAD")[:9]), done.stderr


@pytest.mark.parametrize(("source", "variables", "expected"), CASES)
def test_pip_takes_the_last_of_the_releases(oracle, index, source, variables, expected):
    for version in PUBLISHED:
        metadata = {
            f"lib-{version}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: lib\nVersion: {version}\n".encode(),
            f"lib-{version}.dist-info/WHEEL": b"Wheel-Version: 1.0\n",
        }
        index.publish(version, metadata)
    quietly = ["--no-cache-dir", "--disable-pip-version-check"]
    done = oracle("-m", "pip", "install", "--dry-run", *quietly, source.removesuffix("@latest"), **variables)
    assert re.findall(r"Would install lib-(\S+)", done.stdout) == expected[-1:], done.stderr
    assert expected or "No matching distribution" in done.stderr or "Could not find" in done.stderr
