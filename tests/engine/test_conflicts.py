"""One test for each rule by which patches collide, give way or merge. Each case meets that rule alone."""

import pytest

from tests.support.engine_runs import edit, patched, value_of

SOURCE = """\
class K:
    def f(self):
        return 1

def f():
    a = 1
    b = 2
    return a + b
"""
HOOK = "def hook(original): return original() * {}"


def collision(tmp_path, *entries, source=SOURCE):
    """Why all the patches are in conflict. None of them may be applied."""
    outcomes, after = patched(tmp_path, source, *entries)
    assert [outcome.state for outcome in outcomes] == ["conflict"] * len(entries) and after == source
    assert "m/p1" in outcomes[0].message and "m/p0" in outcomes[1].message
    return outcomes[0].message


def test_edits_of_the_same_code(tmp_path):
    assert "the same code" in collision(tmp_path, edit("a = 1", "a = 3"), edit("a = 1", "a = 4"))


def test_edits_that_only_touch_do_not_collide(tmp_path):
    _, after = patched(tmp_path, "x = 1if 1else 0", edit("x", "y", "lib"), edit("1 if 1 else 0", "5", "lib"))
    assert value_of(after, "y") == 5


def test_replacement_of_an_edited_function(tmp_path):
    replacement = {"replace": "lib:f", "code": "def f(): return 0"}
    assert "the same code" in collision(tmp_path, replacement, edit("a = 1", "a = 3"))


def test_code_put_where_another_patch_removes(tmp_path):
    source = "class K:\n    a: int = 1\nx = 1\n"
    entries = [edit(source, "class K: ...", "lib"), {"add": "lib:K.b", "code": "b: int = 2"}]
    assert "the other removes" in collision(tmp_path, *entries, source=source)


def test_name_added_in_two_ways(tmp_path):
    assert "disagree on lib:x" in collision(tmp_path, {"add": "lib:x", "code": "1"}, {"add": "lib:x", "code": "2"})


def test_name_moved_in_two_ways(tmp_path):
    entries = [{"moved": "lib:old", "to": "lib:f"}, {"moved": "lib:old", "to": "lib:K"}]
    assert "the move of lib:old" in collision(tmp_path, *entries)


def test_imported_name_replaced_twice(tmp_path):
    entries = [{"replace": "lib:sep", "code": "'a'"}, {"replace": "lib:sep", "code": "'b'"}]
    assert "the replacement of lib:sep" in collision(tmp_path, *entries, source="from os import sep\n")


def test_order_that_goes_in_a_circle(tmp_path):
    entries = [{"wrap": "lib:f", "code": HOOK.format(n + 2), "after": f"p{1 - n}"} for n in range(2)]
    assert "forms a cycle" in collision(tmp_path, *entries)


def test_edits_that_compile_only_apart(tmp_path):
    entries = [edit("a = 1", "c = a = 1"), edit("b = 2", "global c\nb = 2")]
    assert "together they do not compile" in collision(tmp_path, *entries)


def test_only_the_patch_that_does_not_compile_is_blamed(tmp_path):
    entries = [edit("a = 1", "a = 5"), edit("b = 2", "break"), edit("return a + b", "return a * b")]
    outcomes, after = patched(tmp_path, SOURCE, *entries)
    assert [outcome.state for outcome in outcomes] == ["applies", "broken", "applies"]
    assert value_of(after, "f()") == 10


@pytest.mark.parametrize("optional", [0, 1])
def test_optional_patch_gives_way(tmp_path, optional):
    entries = [edit("a = 1", f"a = {10 + n}", required=n != optional) for n in range(2)]
    outcomes, after = patched(tmp_path, SOURCE, *entries)
    assert (outcomes[optional].state, outcomes[1 - optional].state) == ("conflict", "applies")
    assert value_of(after, "f()") == 13 - optional


def test_two_optional_patches_both_step_back(tmp_path):
    assert collision(tmp_path, *(edit("a = 1", f"a = {n}", required=False) for n in (3, 4)))


def test_identical_patches_merge(tmp_path):
    outcomes, after = patched(tmp_path, SOURCE, edit("a = 1", "a = 5"), edit("a = 1", "a = 5", novel=True))
    assert [outcome.state for outcome in outcomes] == ["applies"] * 2 and value_of(after, "f()") == 7


def test_optional_copy_of_a_required_patch_does_not_give_way(tmp_path):
    entries = [edit("a = 1", "a = 5", required=False), edit("a = 1", "a = 5"), edit("a = 1", "a = 6")]
    assert [outcome.state for outcome in patched(tmp_path, SOURCE, *entries)[0]] == ["conflict"] * 3


def test_member_joins_a_replaced_class_that_is_indented_otherwise(tmp_path):
    replacement = {"replace": "lib:K", "code": "class K:\n  a = 1"}
    outcomes, source = patched(tmp_path, SOURCE, replacement, {"add": "lib:K.b", "code": "b: int = 2"})
    assert [outcome.state for outcome in outcomes] == ["applies", "applies"]
    assert value_of(source, "K.a, K.b") == (1, 2)
