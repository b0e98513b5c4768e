"""The one way to write a change: what each kind makes of odd layouts, and that nothing else moves."""

import ast
import subprocess
import sys

import pytest

from patchkit.syntax.changes import (
    AddComment,
    AddDecorator,
    ChangeNode,
    DeleteStatement,
    InsertAfter,
    InsertBefore,
    ReplaceExpression,
    ReplaceHeader,
    ReplaceStatements,
    Unwritable,
)
from patchkit.syntax.parsing import parse
from patchkit.syntax.pieces import FOLDED_CODE, Piece
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text


class Sample:
    """A module, whose nodes are picked by how they start when they are written out."""

    def __init__(self, source):
        self.text, self.tree = Text(source), parse(source)

    def statement(self, start):
        nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.stmt))
        return next(node for node in nodes if ast.unparse(node).startswith(start))

    def expression(self, code):
        nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.expr))
        return next(node for node in nodes if ast.unparse(node) == code)

    def applied(self, *changes):
        return apply_changes(self.text, self.tree, changes)

    def after(self, *changes):
        return self.applied(*changes).source


@pytest.mark.parametrize(
    "source",
    [
        "def f():\r\n\ta = 1\n\t# c\r\n\r\n\treturn  old  # d\r\n",
        "if a:\r  b = (1,\r old)\r  c\r",
        "\fclass A:\n\f\n  x = 1\n\f  y = old\n",
        "try: old\nexcept  A : pass\n",
        "try:\n  pass\nexcept old :\n  pass\n",
        "def f():\n    (unreadable): int = 1\n    return old",
        "def f():\n    x = " + "+".join(["1"] * 150) + "\n    return old\n",
        "def \\\n  f(a) \\\n: \\\n  x = 'é€', old;\n",
        "if a:\n  b\n  # c\n# d\nelif old:\n  '''e\n f'''\nelse:\n  g\n\n# h",
        "match a:\n  # b\n  case 1:\n    c\n  case 2 if old: d\n",
        "@a\n# b\n@old\n\nclass A:\n  x = f'{a!r:>{b}}'\n",
        "x = f'a{old}'\n",
        "x = ( # a\n (old) )\n",
        "y = 1; x = [old, *a][1:, 2]; z = 3\n",
    ],
)
def test_every_other_byte_stays(source):
    sample = Sample(source)
    change = ReplaceExpression(sample.expression("old"), "new")
    assert sample.after(change) == source.replace("old", "new")


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("x = 2 * a", "a", "b + 1", "x = 2 * (b + 1)"),
        ("x = 2 * a", "a", "(b + 1)", "x = 2 * (b + 1)"),
        ("x = f(a)", "a", "b + 1", "x = f(b + 1)"),
        ("x = f(a)", "a", "b, 1", "x = f((b, 1))"),
        ("x = a.real", "a", "5", "x = (5).real"),
        ("x = a", "a", "b +\n1", "x = (b +\n1)"),
        ("x = a", "a", "b  # c", "x = (b  # c\n)"),
        ("if x:\n  f(\n    a)", "a", "g(\n  '''\n''')", "if x:\n  f(\n    g(\n      '''\n'''))"),
        ("x = 0 if a else[1][0]if b else 2", "[1][0]", "c", "x = 0 if a else c if b else 2"),
        ("x = sum(i for i in a)", "(i for i in a)", "[4]", "x = sum([4])"),
        ("x = ((1, 2))", "(1, 2)", "a", "x = (a)"),
        ("x = y[1, 2]", "(1, 2)", "a", "x = y[a]"),
        ("f(1, *a)", "*a", "*b", "f(1, *b)"),
        ("x = [*a, 1]", "*a", "b", "x = [b, 1]"),
    ],
)
def test_new_expression_holds_together(source, old, new, expected):
    sample = Sample(source)
    assert sample.after(ReplaceExpression(sample.expression(old), new)) == expected


def test_hole_is_filled_with_the_changed_expression():
    sample = Sample("x = g((g( 1 )))\n")
    outer, inner = sample.expression("g(g(1))"), sample.expression("g(1)")
    changes = [ReplaceExpression(call, "A * 2", holes={"A": call.args[0]}) for call in (outer, inner)]
    assert sample.after(*changes) == "x = (1 * 2) * 2\n"


NEW = "if c:\n  '''d\ne'''\n\nf"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def g():\n\tb  # z\n", "def g():\n\tif c:\n\t  '''d\ne'''\n\n\tf  # z\n"),
        ("a; b; y\r\n", "a\r\nif c:\r\n  '''d\r\ne'''\r\n\r\nf\r\ny\r\n"),
        ("b;  # z\nb2", "if c:\n  '''d\ne'''\n\nf  # z\nb2"),
        ("b \\\n\ny\n", "if c:\n  '''d\ne'''\n\nf\ny\n"),
        ("if x: a; b;", "if x:\n    a\n    if c:\n      '''d\ne'''\n\n    f"),
    ],
)
def test_new_statements_get_lines_of_their_own(source, expected):
    sample = Sample(source)
    assert sample.after(ReplaceStatements((sample.statement("b"),), NEW)) == expected


def test_run_goes_with_what_is_between_its_statements():
    sample = Sample("# 1\na\n# 2\nif b:\n  c\n  d  # 3\n  # 4\ne\n")
    run = ReplaceStatements(tuple(sample.tree.body[:2]), "new")
    assert sample.after(run) == "# 1\nnew  # 3\n  # 4\ne\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [("if x: a; b  # c\n", "if x: a; p; q; r; s  # c\n"), ("if x:\n  b\n", "if x:\n  p\n  q\n  r\n  s\n")],
)
def test_code_can_join_a_shared_line(source, expected):
    sample = Sample(source)
    node = sample.statement("b")
    after = InsertAfter(node, "s", joins_line=True)
    replacement = ReplaceStatements((node,), "q\nr", joins_line=True)
    assert sample.after(after, replacement, InsertBefore(node, "p", joins_line=True)) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a\nb  # 1\nc\n", "a\nc\n"),
        ("a; b\n", "a\n"),
        ("if x: b\n", "if x: pass\n"),
        ("if x:\n  # 1\n  b\ny\n", "if x:\n  # 1\n  pass\ny\n"),
        ("b\n", ""),
    ],
)
def test_deleted_statement_leaves_valid_code(source, expected):
    sample = Sample(source)
    assert sample.after(DeleteStatement(sample.statement("b"))) == expected


def test_lines_go_right_beside_their_statement_and_inner_ones_first():
    sample = Sample("class A:\n  # 1\n  def f(): b\n  # 2\nc")
    changes = [
        InsertBefore(sample.tree.body[1], "before_c"),
        InsertAfter(sample.tree.body[1], "after_c"),
        InsertAfter(sample.statement("class"), "\nafter_class\n"),
        InsertAfter(sample.statement("def"), "after_f"),
        InsertAfter(sample.statement("b"), "after_b"),
        *[InsertBefore(sample.statement("def"), "# 3\nbefore_f\n\n", shared=True)] * 2,
    ]
    assert sample.after(*changes) == (
        "class A:\n  # 1\n  # 3\n  before_f\n\n  def f():\n      b\n      after_b\n  after_f\n"
        "\nafter_class\n  # 2\nbefore_c\nc\nafter_c\n"
    )


def test_lines_can_go_above_a_statements_comments():
    sample = Sample("def f():\n  '''\n  # 1'''\n  # 2\n  b\n")
    change = InsertBefore(sample.statement("b"), "a", above_comments=True)
    assert sample.after(change) == "def f():\n  '''\n  # 1'''\n  a\n  # 2\n  b\n"


def test_attribute_or_keyword_is_no_hole():
    sample = Sample("x = 1")
    value = sample.expression("1")
    assert sample.after(ReplaceExpression(value, "f.a(a=a)", holes={"a": value})) == "x = f.a(a=1)"


def test_header_and_decorators():
    sample = Sample("@a\n# 1\n@b\n# 2\ndef f(x):  # 3\n  return x\n")
    node = sample.tree.body[0]
    changes = [
        AddDecorator(node, "inner"),
        AddDecorator(node, "over(b)", above=node.decorator_list[1]),
        ReplaceHeader(node, "async def g(y):"),
    ]
    expected = "@a\n# 1\n@over(b)\n@b\n# 2\n@inner\nasync def g(y):  # 3\n  return x\n"
    assert sample.after(*changes) == expected
    bare = ReplaceHeader(node, "class C:", keeps_decorators=False)
    assert sample.after(bare) == "class C:  # 3\n  return x\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = f(\n  a,\n)  # 1\n", "x = f(\n  a,\n)  # 1  # new\n"),
        ("def f(x=a):\n  pass\n", "def f(x=a):  # new\n  pass\n"),
        ("if x:\n  y\nelif a:\n  z\n", "if x:\n  y\n# new\nelif a:\n  z\n"),
        ("if x:\n  a; b\n", "if x:\n  # new\n  a; b\n"),
    ],
)
def test_comment_ends_the_line_where_it_can(source, expected):
    sample = Sample(source)
    assert sample.after(AddComment(sample.expression("a"), "# new")) == expected


def test_any_node_can_be_changed_by_a_function():
    def renamed(field):
        return lambda node: node.with_deep_changes(getattr(node, field), value="new")

    sample = Sample("from m import a, b\ndef f():\n  (x.y)(1, k=2)\n")
    changes = [
        ChangeNode(sample.tree.body[0].names[1], renamed("name")),
        ChangeNode(sample.tree.body[1], renamed("name")),
        ChangeNode(sample.expression("x.y"), renamed("attr")),
        ChangeNode(sample.expression("x.y(1, k=2)").keywords[0], renamed("keyword")),
    ]
    assert sample.after(*changes) == "from m import a, new\ndef new():\n  (x.new)(1, new=2)\n"


def test_member_added_to_a_replaced_class_reaches_the_new_one():
    sample = Sample("class A:\n  a = 1\n")
    [cls] = sample.tree.body
    changes = [InsertAfter(cls.body[0], "c = 3"), ReplaceStatements((cls,), "class A:\n    b = 2")]
    assert sample.after(*changes) == "class A:\n    b = 2\n    c = 3\n"


def test_lines_at_the_very_end_of_a_replaced_statement_go_as_deep_into_the_new_one():
    sample = Sample("if x:\n  a\nelse:\n  class A: b; c\n")
    [branches] = sample.tree.body
    additions = [InsertAfter(branches.orelse[0], "e"), InsertAfter(sample.statement("b"), "d")]
    alike = ReplaceStatements((branches,), "if y:\n    class A: z")
    assert sample.after(alike, *additions) == "if y:\n    class A:\n        z\n        d\n    e\n"
    with pytest.raises(Unwritable, match="line 4, which another removes"):
        sample.after(ReplaceStatements((branches,), "if y:\n    def A(): z"), *additions)


def test_change_is_never_lost_without_a_word():
    sample = Sample("def f():\n  a\n  b\n")
    replacement = ReplaceStatements((sample.tree.body[0],), "f = 1")
    assert sample.after(replacement, InsertAfter(sample.statement("a"), "c", shared=True)) == "f = 1\n"
    with pytest.raises(Unwritable, match="line 2, which another removes"):
        sample.after(replacement, InsertAfter(sample.statement("a"), "c"))


def test_code_that_libcst_cannot_read_is_refused_by_line():
    sample = Sample("x = 1\n(a): int = old\n")
    with pytest.raises(Unwritable, match="libcst cannot read the code around line 2"):
        sample.after(ReplaceExpression(sample.expression("old"), "new"))
    with pytest.raises(Unwritable, match="libcst cannot read the new code for line 1"):
        sample.after(ReplaceStatements((sample.tree.body[0],), "(a): int = 1"))


def test_failure_inside_libcst_is_refused_by_line():
    sample = Sample("x = old\n")
    with pytest.raises(Unwritable, match=r"libcst .* line 1"):
        sample.after(ReplaceExpression(sample.expression("old"), "t'a' t'b'"))


def test_code_that_is_too_deep_for_libcst_is_refused_by_line():
    sample = Sample("x = old" + " + 1" * 800)
    with pytest.raises(Unwritable, match="line 1 is nested too deeply"):
        sample.after(ReplaceExpression(sample.tree.body[0].value.right, "2"))


def test_libcst_is_given_only_the_changed_statement_and_the_headers_around_it():
    sample = Sample("class A:\n  def f(self): pass\n  def g(self):\n    a\n    b\n  c\n")
    piece = Piece(sample.text, sample.tree.body, touched=[sample.text.start(sample.statement("b"))])
    assert [line.strip() for line in piece.code.splitlines() if FOLDED_CODE not in line] == [
        "class A:",
        "def g(self):",
        "b",
    ]


def test_each_new_line_knows_its_old_one():
    sample = Sample("a\ndef f():\n  b\n  # 1\n  c\n  d\n  e\ng\n")
    changes = [
        InsertBefore(sample.statement("a"), "new"),
        ReplaceStatements((sample.statement("c"),), "one\ntwo"),
        DeleteStatement(sample.statement("e")),
    ]
    assert sample.applied(*changes).origins() == [1, 1, 2, 3, 4, 5, 5, 6, 8]


def test_lines_between_top_level_statements_need_no_libcst():
    program = """
import sys
from patchkit.syntax import changes, parsing, rewriting, text
tree = parsing.parse("a")
insertions = [changes.InsertBefore(tree.body[0], "b"), changes.InsertAfter(tree.body[0], "c")]
print(rewriting.apply_changes(text.Text("a"), tree, insertions).source.split(), "libcst" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "['b', 'a', 'c'] False\n"


NEWEST_SYNTAX = {
    (3, 10): "match a:\n  case [b, *_] if old: pass\nwith (a as b, old as c,): pass\n",
    (3, 11): "try: a[*old]\nexcept* A: pass\n",
    (3, 12): 'def f[T: int, *U](a=old): type B[V] = f"{a["b"]!r:{old}}"\n',
    (3, 13): "class A[T = old]: pass\n",
    (3, 14): "try: t'{old!r} {a}'\nexcept A, B: pass\n",
}


def test_the_newest_syntax_of_this_python():
    source = "".join(code for version, code in NEWEST_SYNTAX.items() if version <= sys.version_info)
    sample = Sample(source)
    names = [node for node in ast.walk(sample.tree) if isinstance(node, ast.Name) and node.id == "old"]
    assert sample.after(*(ReplaceExpression(name, "new") for name in names)) == source.replace("old", "new")
