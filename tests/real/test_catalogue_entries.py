"""The catalogue beside published sources, and beside a real import of every name that it provides."""

from collections import Counter

import pytest
from packaging.version import Version

from tools.verify import catalogue


@pytest.mark.parametrize(("package", "old", "new"), [("vllm", "0.11.0", "0.11.1"), ("torch", "1.13.0", "2.0.0")])
def test_generated_moves_agree_with_the_published_sources(package, old, new):
    rows = catalogue.against_sources((package, Version(old), Version(new)))

    assert catalogue.faults(rows) == []
    assert Counter(row.kind for row in rows)["moved"] > 50


@pytest.mark.parametrize("package", ["vllm", "torch"])
def test_each_old_name_is_its_successor_and_every_module_still_imports(package):
    rows = catalogue.by_import(package)
    counts = Counter(row.kind for row in rows)

    assert catalogue.faults(rows) == []
    assert counts["module imports"] > 1900
    assert counts["same object"] > 1000
