"""The catalogue beside published sources, and beside a real import of every name that it provides."""

from collections import Counter

import pytest
from packaging.version import Version

from tools import verify_catalogue


@pytest.mark.parametrize(("package", "old", "new"), [("vllm", "0.11.0", "0.11.1"), ("torch", "1.13.0", "2.0.0")])
def test_generated_moves_agree_with_the_published_sources(package, old, new):
    rows = verify_catalogue.against_sources((package, Version(old), Version(new)))

    assert verify_catalogue.faults(rows) == []
    assert Counter(row.verdict for row in rows)["moved"] > 50


@pytest.mark.parametrize("package", ["vllm", "torch"])
def test_each_old_name_is_its_successor_and_every_module_still_imports(package):
    rows = verify_catalogue.by_import(package)
    counts = Counter(row.verdict for row in rows)

    assert verify_catalogue.faults(rows) == []
    assert counts["module imports"] > 1900
    assert counts["same object"] > 1000
