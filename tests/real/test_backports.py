"""Real backports, without a lock file. `python -m tools.bench.backports` takes every file, and torch's too."""

import dataclasses
import random

import pytest

from tools.bench import backports

PAIRS = [pair for pair in backports.PAIRS if pair.project == "vllm"]


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair.new)
def test_adopted_diff_applies_on_the_older_release_and_is_obsolete_on_the_newer(pair):
    pair = dataclasses.replace(pair, earlier=pair.earlier[-1:], later=pair.later[:1])
    paths = backports.changed_files(pair)
    patches = backports.adopted(pair, sorted(random.Random(0).sample(paths, min(len(paths), 14))))
    tallies = {}

    assert list(backports.faults(pair, patches, tallies)) == []
    assert patches and tallies["newer"] == {"obsolete": len(patches)}
