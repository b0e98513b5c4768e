"""`--keep`, conditions on the version, and the lock file."""

import itertools
import json

import pytest

CORE = """
    def price(amount, rate):
        net = amount * rate
        fee = 1
        return net + fee


    def label(name):
        return name.title()
"""
FEE = """
    # Fees went up.
    fee:
      edit: lib.core:price
      find: "net = amount * rate\\nfee = 1\\nreturn net + fee"
      with: "net = amount * rate\\nfee = 2\\nreturn net + fee"
"""
LOUD = """
    loud:
      edit: lib.core:label
      find: name.title()
      with: name.upper()
"""


@pytest.fixture(autouse=True)
def releases(project):
    second = CORE.replace("amount * rate", "amount * rate * 10")
    project.release(1, core=CORE)
    project.release(2, core=second)
    project.release(3, core=second.replace("fee = 1", "fee = 1 * rate").replace("title", "upper"))


def locked(project):
    entries = json.loads(project.read("patchkit.lock"))["manifests"]["patches.yaml"]
    return {name: sorted(itertools.chain(*entry["known"].values())) for name, entry in entries.items()}


def test_keep_serves_both_releases(project):
    project.manifest(FEE + LOUD)
    project.command("lint", "patches.yaml", "--against", "v1", "--accept")
    assert project.rebase("--keep") == {"fee": "rewritten", "loud": "kept"}
    project.lint(1, 2)
    assert [project.value(version, "price(1, 1)") for version in (1, 2)] == [3, 12]
    assert locked(project) == {"fee": ["1.0"], "fee-2.0": ["2.0"], "loud": ["1.0", "2.0"]}

    once = project.snapshot()
    assert set(project.rebase("--keep").values()) == {"kept"} and project.snapshot() == once


def test_keep_serves_a_third_release_through_a_conflict(project):
    project.manifest(FEE + LOUD)
    project.rebase("--keep")
    assert project.rebase("--keep", old=2, new=3) == {"fee": "kept", "fee-2.0": "conflict", "loud": "merged"}
    project.mend("lib/core.py", "    fee = 5 * rate\n")
    assert project.states("--continue")["fee-2.0"] == "rewritten"
    project.lint(1, 2, 3)
    assert [project.value(v, "price(1, 1), label('ab')") for v in (1, 2, 3)] == [(3, "AB"), (12, "AB"), (15, "AB")]
    assert "fee-3.0:" in project.read() and "when: lib>=3.0\n" in project.read()


def test_keep_goes_backward_too(project):
    project.manifest(FEE.replace("* rate", "* rate * 10"))
    project.rebase("--keep", old=2, new=1)
    assert [project.value(version, "price(1, 1)") for version in (1, 2)] == [3, 12]


def test_keep_copies_what_needs_a_bounded_patch(project):
    project.manifest(FEE + LOUD + "      needs: fee\n")
    assert project.rebase("--keep") == {"fee": "rewritten", "loud": "rewritten"}
    project.lint(1, 2)
    assert [project.value(version, "label('ab')") for version in (1, 2)] == ["AB", "AB"]


def test_keep_leaves_the_old_copy_of_a_file(project):
    project.write("core.py", CORE.replace("title", "lower"))
    project.manifest("whole: {file: lib/core.py, from: core.py}")
    assert project.rebase("--keep") == {"whole": "rewritten"}
    assert [project.value(version, "price(1, 1), label('A')") for version in (1, 2)] == [(2, "a"), (11, "a")]


def test_keep_needs_two_versions(project):
    project.manifest(FEE)
    status, _, errors = project.command("rebase", "patches.yaml", "--from", "v1", "--onto", "v1", "--keep")
    assert status == 2 and "the same version" in errors


@pytest.mark.parametrize("keep", [[], ["--keep"]])
@pytest.mark.parametrize("where", ["file", "patch"])
def test_a_bound_to_the_old_release_moves_along(project, where, keep):
    if where == "file":
        project.write("patches.yaml", project.manifest(FEE + LOUD).replace("patches:", "when: lib>=1,<2\npatches:"))
    else:
        project.manifest("".join(patch + "      when: [lib==1.0, python]\n" for patch in (FEE, LOUD)))
    assert "conflict" not in project.rebase(*keep).values()
    assert project.value(2, "price(1, 1), label('ab')") == (12, "AB")
    assert project.value(1, "price(1, 1), label('ab')") == ((3, "AB") if keep else (2, "Ab"))
    assert project.rebase(*keep, old=2, new=3)["loud"] == "merged"


def test_a_patch_that_is_bounded_below_the_new_release_is_left_and_says_so(project):
    manifest = project.manifest(FEE + "      when: lib<2\n")
    assert project.rebase() == {"fee": "kept"} and project.read() == manifest
    assert "not carried, since `lib<2` does not hold in lib 2.0" in project.messages["fee"]


def test_the_lock_follows(project):
    project.manifest(FEE + LOUD + "    ten: {add: 'lib.core:TEN', code: '10'}\n")
    project.command("lint", "patches.yaml", "--against", "v1", "--accept")
    project.rebase()
    assert locked(project) == {"fee": ["2.0"], "loud": ["1.0", "2.0"], "ten": ["1.0", "2.0"]}
    project.rebase(old=2, new=3)
    project.mend("lib/core.py", "    fee = 1 * rate\n")
    assert project.states("--continue") == {"fee": "merged", "loud": "merged", "ten": "kept"}
    assert list(locked(project)) == ["ten"]
    project.lint(3)


def test_a_patch_of_another_package_stays(project):
    manifest = project.manifest("other: {add: 'torch:X', code: '1'}\n" + LOUD.replace("\n    ", "\n"))
    assert project.rebase() == {"other": "kept", "loud": "kept"} and project.read() == manifest
