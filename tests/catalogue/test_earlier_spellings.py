"""`add` does not follow a name's earlier moves, so the catalogue repeats it for each old spelling."""

import pytest

from patchkit.catalogue import history
from patchkit.manifests import compat
from patchkit.patches.patch import has_verb
from patchkit.rewrites.add import Add


@pytest.mark.parametrize("package", compat.packages())
def test_a_restored_name_is_restored_under_each_name_that_moved_to_it(package):
    steps = history.steps(package)
    added = {str(patch.target) for step in steps for patch in step.others if has_verb(patch, Add)}
    # Of a name that changed twice, the first meaning counts. What moved whole takes its additions along.
    first_step = {name: index for index, step in reversed(list(enumerate(steps))) for name in step.names}
    ends = {name: history.journey(name, steps[index:])[-1] for name, index in first_step.items()}
    restored = {name: end.old for name, end in ends.items() if end.new is None and end.old in added}

    assert added
    assert {name: last for name, last in restored.items() if name not in added} == {}
