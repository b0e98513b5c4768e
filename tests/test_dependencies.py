"""patchkit goes into production environments, so what it brings along is counted."""

import sys
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]


def test_a_clean_install_has_at_most_22_distributions():
    installed = {PROJECT["name"]}
    pending = list(PROJECT["dependencies"])
    while pending:
        requirement = Requirement(pending.pop())
        name = canonicalize_name(requirement.name)
        assert not requirement.extras or requirement.marker, "this count leaves extras out"
        if name not in installed and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            installed.add(name)
            pending += requires(name) or []

    assert {"libcst", "packaging", "importlib-metadata", "urllib3"} <= installed
    assert len(installed) <= 22, sorted(installed)
