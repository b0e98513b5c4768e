import ast
import io
import tokenize

import pytest

from patchkit.syntax import lexer, text

SAMPLES = [
    "x = 'a # b'  # it's\ny = \"'\"",
    "x = '''a\n\n  ' # b\\''''\n\nif x:\n  y = ''  # '''\n",
    'x = """a\\"""\n"""  # "\ny = "a\\\n b"',
    "x = r'\\'', b'#', ('a'\n     # b\n     'c')",
]


@pytest.mark.parametrize("code", SAMPLES)
def test_it_finds_what_the_tokenizer_finds(code):
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    expected = [token.string.lstrip("rb") for token in tokens if token.type in (tokenize.STRING, tokenize.COMMENT)]
    assert lexer.STRING_OR_COMMENT.findall(code) == expected


@pytest.mark.parametrize("code", SAMPLES)
def test_moved_code_keeps_its_meaning(code):
    meaning = [ast.dump(node) for node in ast.parse(code).body]
    moved = lexer.indented(code, "\t")
    assert [ast.dump(node) for node in ast.parse("if 1:\n" + moved).body[0].body] == meaning
    assert "\t\n" not in moved and lexer.dedented(moved[1:], 1) == code
    assert [ast.dump(node) for node in ast.parse(lexer.without_comments(code)).body] == meaning


def test_comments_go_with_their_blanks_and_lines():
    assert lexer.without_comments("a = '#'  # 1\n  # 2\nb") == "a = '#'\nb"
    assert lexer.ends_in_comment("a  # 1") and not lexer.ends_in_comment("# 1\n'#'")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_are_numbered_and_split_as_python_does(ending):
    source = ending.join(["a = 1  # \x85\u2028", "\fb = vars(), vars()", "", "c = dir()"])
    lines = sorted({node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)})
    assert text.lines_with(source.encode(), [b"dir(", b"vars("]) == lines == [2, 4]
    assert len(text.split_lines(source)) == 4


def test_imported_words_go_on_past_a_comment_and_a_backslash():
    source = b"from m import (a,  # (old)\n    b as c)\nimport d, \\\n    e\nf = 1\n"
    words = text.encoded_words(text.imported_text(source))
    assert set(words) == {b"a", b"old", b"b", b"as", b"c", b"d", b"e"}
