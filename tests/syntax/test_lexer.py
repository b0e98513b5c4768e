import ast
import io
import tokenize

import pytest

from patchkit.syntax import lexer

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
