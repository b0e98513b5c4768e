"""`rebase` of the verbs other than `edit`."""

import pytest

TOTAL = '''
    def total(items, discount):
        """Add the items up."""
        subtotal = sum(item * 2 for item in items if item is not None)
        reduced = subtotal - discount * len(items)
        shipping = 5 if reduced < 100 else 0
        return max(reduced, 0) + shipping
'''
CACHED = "    import functools\n\n    @functools.cache" + TOTAL
REPLACE = """
    own-total:
      replace: lib.core:total
      code: |
        def total(items, discount):
            subtotal = sum(item * 2 for item in items if item is not None)
            reduced = subtotal - discount * len(items)
            shipping = 7 if reduced < 100 else 0  # ours
            return max(reduced, 0) + shipping
"""
WRAP = """
    doubled:
      wrap: lib.core:total
      code: |
        def hook(original, *args):
            return 2 * original(*args)
"""
CARRIED = "tuned: {file: lib/configs/tuned.txt, from: mine/tuned.txt}"
OTHER = "\n    def other(): ...\n"


def test_a_replacement_gets_upstreams_fix_and_stays_a_replacement(project):
    project.release(1, core=CACHED)
    project.release(2, core=CACHED.replace("item * 2", "item * 3").replace("Add the", "Sum the"))
    manifest = project.manifest(REPLACE)
    assert project.rebase() == {"own-total": "rewritten"}
    assert project.read() == manifest.replace("item * 2", "item * 3")


def test_a_replacement_follows_a_rename(project):
    project.release(1, core=TOTAL)
    project.release(2, core=TOTAL.replace("def total", "def grand_total"))
    project.manifest(REPLACE)
    assert project.rebase() == {"own-total": "rewritten"}
    assert project.value(2, "grand_total([1], 0)") == 9


def test_a_replacement_that_upstream_took_is_dropped(project):
    project.release(1, core=TOTAL)
    project.release(2, core=TOTAL.replace("= 5", "= 7").replace("item * 2", "item * 3"))
    project.manifest(REPLACE)
    assert project.rebase() == {"own-total": "merged"} and "own-total" not in project.read()


def test_a_replacement_in_conflict_is_mended_by_itself(project):
    project.release(1, core=TOTAL)
    project.release(2, core=TOTAL.replace("= 5", "= 6"))
    project.manifest(REPLACE)
    assert project.rebase() == {"own-total": "conflict"}
    project.mend("lib/core/total.py", "    shipping = 8\n")
    assert project.states("--continue") == {"own-total": "rewritten"}
    assert project.value(2, "total([1], 0)") == 10 and "replace: lib.core:total" in project.read()


def test_a_wrap_follows_its_function_past_a_re_export(project):
    project.release(1, core=TOTAL + OTHER)
    project.release(2, core="    from lib.sums import total\n" + OTHER, sums=TOTAL)
    project.manifest(WRAP)
    assert project.rebase() == {"doubled": "rewritten"}
    assert project.output(2, "from lib import core, sums; print(core.total([1], 0), sums.total([1], 0))") == "14 14"


def test_a_wrap_of_changed_code_is_kept_and_said_to_need_review(project):
    project.release(1, core=TOTAL)
    project.release(2, core=TOTAL.replace("= 5", "= 6"))
    project.manifest(WRAP)
    assert project.rebase() == {"doubled": "kept"} and "review" in project.messages["doubled"]


def test_a_provider_that_no_longer_takes_the_arguments_is_warned_of(project):
    project.release(1, core=TOTAL)
    project.release(2, core=TOTAL.replace("discount)", "discount, tax)"))
    project.write("mine.py", "def total(items, discount): ...")
    project.manifest("own: {replace: 'lib.core:total', with: 'mine:total'}")
    assert project.rebase() == {"own": "kept"} and "may not take the arguments" in project.messages["own"]


def test_a_target_that_is_gone_stops_the_rebase_until_the_manifest_is_mended(project):
    project.release(1, core=TOTAL + OTHER)
    project.release(2, core=OTHER)
    project.manifest(WRAP)
    assert project.rebase() == {"doubled": "conflict"}
    assert "lib 2.0 has no lib.core:total" in project.messages["doubled"]
    project.manifest(WRAP.replace(":total", ":other"))
    assert project.states("--continue") == {"doubled": "kept"}


def test_additions_follow_their_module_or_are_merged(project):
    project.release(1, core=TOTAL)
    project.release(2, sums=TOTAL + "\n    A = 1\n    B = 0\n")
    project.manifest("\n".join(f"{name}: {{add: 'lib.core:{name}', code: '1'}}" for name in "ABC"))
    assert project.rebase() == {"A": "merged", "B": "merged", "C": "rewritten"}
    assert "differs" in project.messages["B"] and "differs" not in project.messages["A"]
    assert project.value(2, "C", "sums") == 1


def test_a_name_that_moves_again_keeps_all_its_old_names(project):
    project.release(1, core=TOTAL + OTHER)
    project.release(2, core=OTHER, sums=TOTAL)
    project.manifest("""
        old-name: {moved: 'lib.core:add_up', to: 'lib.core:total'}
        old-call: {signature: 'lib.core:total', old: (items), to_new: {discount: '0'}}
    """)
    assert project.rebase() == {"old-name": "rewritten", "old-call": "rewritten"}
    assert project.output(2, "from lib.core import add_up, total; print(add_up([1]), total([1], 0))") == "7 7"


def carrying(project, ours, base, theirs, path="configs/tuned.txt"):
    project.release(1, **({"configs/tuned.txt": base} if base else {}), **{"configs/other.txt": "x"})
    project.release(2, **({path: theirs} if theirs else {}), **{path.replace("tuned", "other"): "x"})
    project.write("mine/tuned.txt", ours)
    project.manifest(CARRIED)


@pytest.mark.parametrize("path", ["configs/tuned.txt", "kernels/tuned.txt"])
def test_a_carried_file_is_merged_wherever_upstreams_went(project, path):
    carrying(project, "A\nb\nc\nd\n", "a\nb\nc\nd\n", "a\nb\nc\nD\n", path)
    assert project.rebase() == {"tuned": "rewritten"}
    assert project.source(2, path) == project.read("mine/tuned.txt") == "A\nb\nc\nD\n"


def test_a_new_file_goes_with_its_folder(project):
    carrying(project, "mine\n", None, None, "kernels/tuned.txt")
    assert project.rebase() == {"tuned": "rewritten"} and project.source(2, "kernels/tuned.txt") == "mine\n"


def test_the_copy_of_a_merged_file_is_not_deleted(project):
    carrying(project, "mine\n", None, "mine\n")
    assert project.rebase() == {"tuned": "merged"} and project.read("mine/tuned.txt") == "mine\n"


@pytest.mark.parametrize(
    ("base", "theirs"), [(b"a\n", b"c\n"), (None, b"c\n"), (b"a\n", None), (b"\0\xff", b"\0\xfe")], ids=repr
)
def test_a_carried_file_in_conflict_takes_the_mended_bytes(project, base, theirs):
    carrying(project, b"b\n", base, theirs)
    assert project.rebase() == {"tuned": "conflict"}
    assert project.states("--continue") == {"tuned": "conflict"}
    project.write("patchkit-rebase/lib/configs/tuned.txt", b"\0\xfd\r\n")
    assert project.states("--continue") == {"tuned": "rewritten"}
    assert (project.folder / "mine/tuned.txt").read_bytes() == b"\0\xfd\r\n"


def test_edits_on_top_of_a_carried_module_are_carried_with_it(project):
    project.release(1, core=TOTAL)
    project.release(2, core=TOTAL.replace("item * 2", "item * 3"))
    project.write("core.py", TOTAL.replace("= 5", "= 7"))
    project.manifest("""
        whole: {file: lib/core.py, from: core.py}
        sorted:
          edit: lib.core:total
          find: sum(item * 2 for item in items if item is not None)
          with: sum(item * 2 for item in items[1:] if item is not None)
    """)
    assert project.rebase() == {"whole": "rewritten", "sorted": "rewritten"}
    assert project.value(2, "total([5, 1], 0)") == 10


SHAPES = """
    LIMIT: int = max(1, 2)


    class Base:
        @staticmethod
        def area(width, height):
            scale = 1
            margin = 0
            return width * height * scale + margin


    class Square(Base):
        pass
"""
AREA = "def area(width, height):\\n  scale = 2\\n  margin = 0\\n  return width * height * scale + margin"


@pytest.mark.parametrize(
    ("keys", "state", "expected"),
    [
        (f'replace: "lib.core:Base.area", code: "{AREA}"', "rewritten", "3 7"),
        (f'replace: "lib.core:Base.area", code: "{AREA}", only_if: "mine:yes"', "rewritten", "3 7"),
        (f'replace: "lib.core:Square.area", code: "{AREA}"', "kept", "3 2"),
        ('replace: "lib.core:LIMIT", code: "LIMIT = LIMIT * 2"', "kept", "6 6"),
        ('replace: "lib.core:LIMIT", code: "min(1, 2)"', "conflict", ""),
    ],
)
def test_replacements_of_each_shape(project, keys, state, expected):
    project.release(1, core=SHAPES)
    project.release(2, core=SHAPES.replace("margin = 0", "margin = 5").replace("max(1, 2)", "3"))
    project.write("mine.py", "def yes(): return True")
    project.manifest(f"own: {{{keys}}}")
    assert project.rebase() == {"own": state}
    if state == "kept":
        assert "review" in project.messages["own"]
    if expected:
        assert project.output(2, "from lib.core import *; print(LIMIT, Square.area(1, 1))") == expected


def test_keep_leaves_wraps_in_their_order(project):
    project.release(1, core=TOTAL + OTHER)
    project.release(2, core="    from lib.sums import total\n" + OTHER, sums=TOTAL)
    project.manifest(WRAP + "      after: plus\n" + WRAP.replace("doubled", "plus").replace("2 *", "1 +"))
    assert project.rebase("--keep") == {"doubled": "rewritten", "plus": "rewritten"}
    program = "from lib.core import total; print(total([1], 0))"
    assert [project.output(version, program) for version in (1, 2)] == ["16", "16"]
