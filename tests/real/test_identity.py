from tools import identity


def test_patches_leave_all_other_bytes_of_real_files():
    """A seeded twentieth; `python -m tools.identity` takes them all."""
    files = identity.files(0.05)
    assert len(files) > 250
    assert [fault for tree, path in files for fault in identity.faults(tree, path)] == []
