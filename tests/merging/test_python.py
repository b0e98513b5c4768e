"""Each case is a base, and each side's changes to it as pairs of old and new text."""

import ast
import re
import sys
from textwrap import dedent

import pytest

from patchkit.merging import MarkerLabels, has_markers, merge_python

LABELS = MarkerLabels("fork", "old", "new")
BASE = '''\
# A licence.
"""A pool."""

import os
from typing import Any, Optional

__all__ = ["Pool", "make"]
LIMITS = {
    "small": 1,  # bytes
    "large": 2,
}


class Pool(Base):
    size: int

    def take(self, count, wait=False):
        """Take some.

        Args:
            count: how many
        """
        found = self.search(count, exact=True)
        self.log(found)
        if found < count:
            self.grow(count)
        else:
            self.rest()
        return found

    @traced
    def give(self, items):
        self.check(items)
        self.store.extend(items)


def make(name):
    return Pool(name, LIMITS)
'''
TAKE = BASE[BASE.index("    def take") : BASE.index("    @traced")]
GIVE = BASE[BASE.index("    @traced") : BASE.index("\n\ndef make")]
LOG = "        self.log(found)\n"
GIVING = "        self.check(items)\n        self.store.extend(items)\n"
LOCKED = "        with self.lock:\n            self.check(items)\n            self.store.extend(items)\n"


def changed(*replacements, text=BASE):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def after(old, more):
    return old, old + more


def merge(ours, theirs, base=BASE, renames=None):
    return merge_python(base, changed(*ours, text=base), changed(*theirs, text=base), LABELS, renames)


INDEPENDENT = {
    "neighbouring statements": (("exact=True", "exact=False"), ("log(found)", "log(found, 1)")),
    "an insertion beside a change": (after(LOG, "        self.count()\n"), ("log(found)", "log(found, 1)")),
    "an insertion beside a rewrite": (after(GIVING, "        self.count()\n"), ("store.extend(items)", "add(all)")),
    "a deletion beside a change": ((LOG, ""), ("exact=True", "exact=False")),
    "neighbouring arguments": (("Pool(name,", "Pool(name.lower(),"), ("LIMITS)", "dict(LIMITS))")),
    "neighbouring parameters": (("take(self, count", "take(self, count: int"), ("wait=False", "wait=True")),
    "a parameter and a return type": (
        ("def make(name", "def make(name, size=1"),
        ("):\n    return", ") -> Pool:\n    return"),
    ),
    "an annotation and a value": (("exact=True", "exact=False"), ("found = self", "found: int = self")),
    "neighbouring entries": (('"small": 1', '"small": 3'), ('"large": 2', '"large": 4')),
    "a header and its body": (("found < count", "found <= count"), ("grow(count)", "grow(count * 2)")),
    "a decorator and a header": (("@traced", "@traced(2)"), ("give(self, items)", "give(self, *items)")),
    "a function and an argument": (("exact=True", "exact=True, fast=1"), ("self.search", "self.find")),
    "a new first branch": (
        ("grow(count)", "grow(count + 1)"),
        ("if found <", "if wait:\n            pass\n        elif found <"),
    ),
    "a renamed method": (("exact=True", "exact=False"), ("def take(", "def acquire(")),
    "a renamed class": (("size: int", "size: float"), ("class Pool(", "class Store(")),
    "reordered methods": (("exact=True", "exact=False"), (TAKE + GIVE, GIVE + "\n" + TAKE[:-1])),
    "a new block": (("extend(items)", "extend(items[:1])"), (GIVING, LOCKED)),
    "a comment and code": (("exact=True)", "exact=True)  # slow"), ("search(count", "search(count + 1")),
    "a comment above changed code": (
        (LOG[:12] + ".log", "        # Why.\n        self.log"),
        ("log(found)", "log(1, found)"),
    ),
    "a comment in brackets": (("# bytes", "# pages"), ('"small": 1', '"small": 5')),
    "lines of a docstring": (("Take some.", "Take a few."), ("how many", "the number")),
    "names taken from one import": (("Any, ", ""), (", Optional", ", Literal")),
}


@pytest.mark.parametrize("ours, theirs", INDEPENDENT.values(), ids=INDEPENDENT)
def test_independent_changes_are_both_made_whichever_side_makes_which(ours, theirs):
    first, second = (ours, theirs) if ours[0] in ours[1] else (theirs, ours)  # an insertion needs its neighbour
    expected = changed(*first, *second)
    for merged in merge(ours, theirs), merge(theirs, ours):
        assert (merged.text, merged.conflicts) == (expected, ())


# What both sides insert after some text. Upstream's comes first.
INSERTIONS = {
    "imports": ("import os\n", "import re\n", "import sys\n"),
    "imported names": ("Any, Optional", ", Union", ", cast"),
    "elements": ('"make"', ', "mine"', ', "theirs"'),
    "entries": ('    "large": 2,\n', '    # Ours.\n    "huge": 3,  # pages\n', '    "vast": 4,\n'),
    "fields": ("    size: int\n", "    mine: int\n", "    theirs: int\n"),
    "methods": (GIVE, "\n    def mine(self):\n        pass\n", "\n    def theirs(self):\n        pass\n"),
    "functions": ("LIMITS)\n", "\n\ndef mine():\n    pass\n", "\n\ndef theirs():\n    pass\n"),
    "keywords": ("exact=True", ", mine=1", ", theirs=2"),
    "optional parameters": ("wait=False", ", mine=1", ", theirs=2"),
    "lines of a docstring": ("how many\n", "            mine: this\n", "            theirs: that\n"),
}


@pytest.mark.parametrize("place, ours, theirs", INSERTIONS.values(), ids=INSERTIONS)
def test_two_insertions_are_both_made_where_order_does_not_matter(place, ours, theirs):
    assert merge(after(place, ours), after(place, theirs)).text == changed(*after(place, theirs + ours))


@pytest.mark.parametrize("place, shared, more", INSERTIONS.values(), ids=INSERTIONS)
def test_an_insertion_of_both_sides_is_made_once(place, shared, more):
    assert merge(after(place, shared), after(place, shared + more)).text == changed(*after(place, shared + more))
    assert merge(after(place, shared + more), after(place, shared)).text == changed(*after(place, shared + more))


@pytest.mark.parametrize(
    "place, ours, theirs",
    [
        ("Pool(name, LIMITS", ", 1", ", fast=True"),
        ("wait=False", ", mine=1", ", *, theirs=2"),
        ("wait=False", ", mine=1", ", **options"),
        ("    size: int\n", "    mine: int\n", "    theirs: int = 0\n"),
    ],
)
def test_the_forks_insertion_comes_first_where_python_needs_that(place, ours, theirs):
    assert merge(after(place, ours), after(place, theirs)).text == changed(*after(place, ours + theirs))


@pytest.mark.parametrize(
    "ours, theirs",
    [
        (after("import os\n", "import re\n"), ("import os\n", "import re\nimport os\n")),
        (after("import os\n", "from typing import cast\n"), after("Any, Optional", ", cast")),
        (after("LIMITS)\n", "\n\ndef new():\n    pass\n"), ("def make", "def new():\n    pass\n\n\ndef make")),
        (('    "small"', '    "new": 0,\n    "small"'), after('"large": 2,\n', '    "new": 0,\n')),
        (('["Pool"', '["new", "Pool"'), after('"make"', ', "new"')),
        (("exact=True", "exact = False"), ("exact=True", "exact=False", "log(found)", "log()")),
        ((LOG, ""), (LOG, "", "exact=True", "exact=False")),
        (("search(count, exact=True)", "search(\n            count, exact=(True),\n        )"), ("=True", "=1")),
        (("self.log(found)", "self.log( found )  # why"), (LOG, "")),
        (("# bytes", "# pages"), ("# bytes", "# blocks")),
        (("# A licence.", "# Ours.\n# A licence."), ("# A licence.", "# Ours.\n# A licence.", "import os\n", "")),
    ],
)
def test_upstreams_text_stays_if_the_fork_adds_nothing_to_it(ours, theirs):
    assert merge(ours, theirs).text == changed(*theirs)


CONFLICTS = {
    "one value": (("exact=True", "exact=1"), ("exact=True", "exact=2"), "Pool.take", "both sides changed"),
    "one fix made twice": (
        ("found < count", "found <= count"),
        ("< count", "< count + 1"),
        "Pool.take",
        "both sides changed",
    ),
    "two statements": (after(LOG, "        a()\n"), after(LOG, "        b()\n"), "Pool.take", "order may matter"),
    "two arguments": (after("name, LIMITS", ", 1"), after("name, LIMITS", ", 2"), "make", "order may matter"),
    "two decorators": (after("@traced\n", "    @a\n"), after("@traced\n", "    @b\n"), "Pool.give", "order may matter"),
    "a deleted statement": (("log(found)", "log(found, 1)"), (LOG, ""), "Pool.take", "upstream deleted"),
    "a deleted method": ((GIVE, ""), ("check(items)", "check(items, 1)"), "Pool.give", "the fork deletes"),
    "a deleted entry": (('"large": 2', '"large": 3'), ('    "large": 2,\n', ""), "", "upstream deleted"),
    "a replaced element": (('"make"', '"build"'), ('"make"', '"create"'), "", "both sides replaced"),
    "two new names": (("def take", "def get"), ("def take", "def acquire"), "Pool.acquire", "both sides changed"),
    "inside or outside": (after(GIVING, "        self.count()\n"), (GIVING, LOCKED), "Pool.give", "order may matter"),
    "a lost variable": (
        after(LOG, "        print(found)\n"),
        ("found = self", "got = self", "log(found)", "log(got)", "if found", "if got", "return found", "return got"),
        "Pool.take",
        "reads found",
    ),
    "an emptied block": (
        ("        self.check(items)\n", ""),
        ("        self.store.extend(items)\n", ""),
        "Pool.give",
        "not valid",
    ),
    # git merges each of these without a word.
    "a statement that upstream took and changed": (
        after(LOG, "        self.note(found)\n"),
        after("rest()\n", "        self.note(found, 1)\n"),
        "Pool.take",
        "much the same",
    ),
    "a deleted statement that has moved": (
        (LOG, ""),
        (LOG, "", *after("rest()\n", "    " + LOG)),
        "Pool.take",
        "the other moved it",
    ),
    "a doubled function": (
        after("LIMITS)\n", "\n\ndef new():\n    return 1\n"),
        ("class Pool", "def new():\n    return 2\n\n\nclass Pool"),
        "new",
        "both sides added new",
    ),
    "a doubled key": (
        ('    "small"', '    "new": 0,\n    "small"'),
        after('"large": 2,\n', '    "new": 1,\n'),
        "",
        "both sides added",
    ),
    "a doubled import": (
        after("import os\n", "from a import b\n"),
        after("Optional\n", "from c import b\n"),
        "",
        "definition of b",
    ),
    "a doubled statement": (
        after(LOG, "        self.users += 1\n"),
        after("rest()\n", "        self.users += 1\n"),
        "Pool.take",
        "this statement",
    ),
}


@pytest.mark.parametrize("ours, theirs, definition, reason", CONFLICTS.values(), ids=CONFLICTS)
def test_changes_that_do_not_go_together_conflict(ours, theirs, definition, reason):
    merged = merge(ours, theirs)
    [conflict] = merged.conflicts
    assert conflict.definition == definition
    assert reason in conflict.reason
    assert merged.text.splitlines()[conflict.line - 1] == "<<<<<<< fork"
    assert has_markers(merged.text)
    assert merge(theirs, ours).conflicts
    for side in ours, theirs:
        assert set(changed(*side).splitlines()) - set(BASE.splitlines()) <= set(merged.text.splitlines())


def test_markers_hold_only_the_disputed_line():
    merged = merge(("exact=True", "exact=1", "log(found)", "log(found, 1)"), ("exact=True", "exact=2"))
    line = "        found = self.search(count, exact={})\n".format
    markers = f"<<<<<<< fork\n{line(1)}||||||| old\n{line(True)}=======\n{line(2)}>>>>>>> new\n"
    assert merged.text == changed(line(True), markers, "log(found)", "log(found, 1)")


@pytest.mark.parametrize(
    "inverted",
    [
        "    if not job.done:\n        waiting.append(job)\n",
        "    if not job.done:\n        waiting.append(job)\n    else:\n        finished.append(job)\n",
        "    if not job.done:\n        retry()\n",
    ],
)
def test_an_edit_of_a_branch_does_not_land_under_the_opposite_condition(inverted):
    branches = "    if job.done:\n        finished.append(job)\n    else:\n        waiting.append(job)\n"
    base = "def sort(job):\n" + branches
    for branch in "finished", "waiting":
        edit = after(f"{branch}.append(job)\n", "        note(job)\n")
        for merged in merge(edit, (branches, inverted), base), merge((branches, inverted), edit, base):
            assert merged.conflicts or edit[1] in merged.text


def test_imports_from_one_module_stay_where_each_side_put_them():
    ours, theirs = after("Optional\n", "from a import b\n"), ("import os", "from a import c\nimport os")
    assert merge(ours, theirs).text == changed(*ours, *theirs)


def test_blanks_at_the_end_of_a_docstrings_line_are_layout():
    base = changed("how many", "how many  ", "Take some.", "Take some. ")
    ours, theirs = ("many  ", "many", "some. ", "some."), ("how many  ", "a number")
    for merged in merge(ours, theirs, base), merge(theirs, ours, base):
        assert merged.text == changed("how many", "a number")


def test_a_keyword_that_both_add_on_different_lines_conflicts():
    base = "f(\n    a=1,\n    b=2,\n    c=3,\n)\n"
    assert merge(after("f(\n", "    new=1,\n"), after("c=3,\n", "    new=2,\n"), base).conflicts


def test_a_merge_that_does_not_compile_conflicts():
    base = "async def f():\n    a()\n    b()\n    c()\n"
    [conflict] = merge(("c()", "await c()"), ("async def", "def"), base).conflicts
    assert "'await' outside async function" in conflict.reason


def test_a_name_that_would_be_read_before_its_definition_conflicts():
    base = "A = 1\nB = 2\nC = 3\nD = 4\n"
    [conflict] = merge(after("A = 1\n", "E = A + 1\n"), ("A = 1\n", "", *after("D = 4\n", "A = 1\n")), base).conflicts
    assert conflict.reason == "A would be read before it is defined"


def test_an_edit_follows_its_function_when_lookalikes_change_places():
    function = "def {}(x):\n    a(x)\n    b(x)\n    c(x{})\n\n\n".format
    base, ours = function("f", "") + function("g", ""), function("f", ", 1") + function("g", "")
    theirs = function("g", "") + function("f", "")
    assert merge_python(base, ours, theirs, LABELS).text == function("g", "") + function("f", ", 1")


def test_a_given_rename_is_followed_where_likeness_would_not_tell():
    ours = ("check(items)", "check(items, 1)")
    theirs = (
        "@traced\n    def give(self, items)",
        "def put(self, *items, first, last)",
        "store.extend(items)",
        "a(b, c)",
    )
    assert merge(ours, theirs, renames={"Pool.give": "Pool.put"}).text == changed(*theirs, *ours)


def test_an_edit_follows_a_method_into_another_class():
    ours, theirs = ("check(items)", "check(items, 1)"), (GIVE, "", "class Pool", f"class Base:\n{GIVE}\n\nclass Pool")
    for merged in merge(ours, theirs), merge(theirs, ours):
        assert ast.dump(ast.parse(merged.text)) == ast.dump(ast.parse(changed(*theirs, *ours)))


def test_an_import_that_upstream_dropped_keeps_only_the_forks_names():
    merged = merge(after("Any, Optional", ", cast"), ("from typing import Any, Optional\n", ""))
    assert merged.text == changed("Any, Optional", "cast")


def test_the_forks_change_takes_upstreams_layout():
    broken = "search(\n            count,\n            exact=True,\n        )"
    merged = merge(after("exact=True", ", fast=1"), ("search(count, exact=True)", broken))
    assert merged.text == changed("search(count, exact=True)", broken, *after("exact=True,\n", "            fast=1,\n"))


@pytest.mark.parametrize(
    "restyle",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r"(?m)^(    )+", lambda margin: "\t" * (len(margin[0]) // 4), text),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip(),
        lambda text: text.replace("count", "größe").replace("# bytes", "# \u2028 \f é"),
    ],
    ids=["CRLF", "CR", "tabs", "BOM", "no last newline", "not ASCII"],
)
def test_upstreams_style_of_file_stays(restyle):
    ours = (*after(LOG, "        if wait:\n            self.sleep()\n"), *after("exact=True", ", fast=1"))
    theirs = ("log(found)", "log(found, 2)", "search(count", "search(count + 1")
    merged = merge_python(BASE, changed(*ours), restyle(changed(*theirs)), LABELS)
    expected = restyle(changed(*ours, *theirs))
    assert merged.text.expandtabs(4) == expected.expandtabs(4)
    ast.parse(merged.text.encode())


def test_rarer_syntax_merges():
    base = dedent("""\
        @(
            first
        )
        async def f(a, /, b=(1), *c, d, **e) -> (int):
            x = 1; y = 2
            if a: return (a), (b)
            match a:
                case [1, _]:
                    one(a, b)
                case _:
                    other(x for x in (a, b))
            try:
                g(lambda p, q: p, f"{a!r}, {b}", *c, k=(yield_), **e)
            except (A, B) as error:
                h({**a, (1, 2): (3)}, a[1:2, ::3], (a,))
            else:
                if a:
                    pass
        """)
    ours = ("b=(1)", "b=(2)", "one(a,", "one(z,", "*c, k", "*z, k", ": (3)", ": (4)", "(a,))", "(a, 1))")
    theirs = ("*c, d", "*c, d=1", ", b)\n        case", ", w)\n        case", "(yield_)", "(2)", "::3", "::4")
    assert merge(ours, theirs, base).text == changed(*ours, *theirs, text=base)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="syntax of Python 3.12")
def test_newer_syntax_merges_or_conflicts():
    base = 'def f[T: (int, str)](a: T, b):\n    return g(f"{a["#"]}", 1, 2)\n'
    assert merge(("a: T", "a: T, c"), ("b)", "b=1)"), base).text == changed("T, b", "T, c, b=1", text=base)
    assert merge(("1, 2", "3, 2"), ("1, 2", "4, 2"), base).conflicts


def test_source_that_does_not_parse_is_merged_by_lines():
    base = "print 1\nb\nprint 2\n"
    assert merge(("1", "3"), ("2", "4"), base).text == "print 3\nb\nprint 4\n"


def test_two_new_files_merge():
    assert merge_python("", "import a\nA = 1\n", "import a\nB = 2\n", LABELS).text == "import a\nB = 2\nA = 1\n"
