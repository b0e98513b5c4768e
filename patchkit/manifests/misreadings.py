"""Valid YAML that does not say what its author meant, and would give a patch that is wrong in silence."""

from __future__ import annotations

import io
import itertools
import re
import tokenize

from patchkit.manifests.document import BLOCK_HINT, Document, Path

_CODE_KEYS = ("code", "find", "with")
# As Python, each of these is an annotation that does nothing.
_KEY_OF_A_PATCH = re.compile(
    r"(when): +(\[.*|(has|lacks|env) +[\w.:=-]+|[\w.-]+ *([<>]|[<>=!~]=) *\d[\w.,<>=!~* ]*)"
    r"|(required): +(false|no)"
    r"|(count): +\d+"
)


def refuse(source: Document, path: Path, keys: dict[str, object]) -> None:
    """`keys` are those of the patch at `path`."""
    for key, value in keys.items():
        if isinstance(value, str):
            if (*path, key) in source.blocks:
                _refuse_swallowed_key(source, (*path, key), value)
            if key in _CODE_KEYS and (*path, key) in source.folded:
                _refuse_code_in_a_comment(source, (*path, key), value)
    after = keys.get("after", [])
    for name in after if isinstance(after, list) else [after]:
        # An absent patch of another owner is no error, so nothing else would tell.
        if isinstance(name, str) and re.search(r"[\s,]", name):
            cause = f"`after` has `{name}`, which is no id"
            raise source.error((*path, "after"), cause, "write several as a list: [first, OWNER/second]")


def _refuse_swallowed_key(source: Document, path: Path, text: str) -> None:
    *earlier, last = text.rstrip().split("\n")
    if earlier and _KEY_OF_A_PATCH.fullmatch(last):
        cause = f"`{last}` is indented as a part of `{path[-1]}`, so it has no effect"
        raise source.error(path, cause, f"indent it as far as `{path[-1]}` itself", len(earlier) + 1)


def _refuse_code_in_a_comment(source: Document, path: Path, code: str) -> None:
    """Under `>` and in quotes YAML joins lines, so a comment takes the next line with it."""
    lines = [line.strip() for line in source.folded[path]]
    for comment in _comments(code):
        for line, following in itertools.pairwise(lines):
            joined = f"{line[line.rfind('#') :]} {following}".rstrip("'\"")
            if "#" in line and following and not following.startswith("#") and joined in comment:
                cause = f"YAML joins the lines of `{path[-1]}`, which puts `{following}` in a comment"
                raise source.error(path, cause, BLOCK_HINT)


def _comments(code: str) -> list[str]:
    comments = []
    try:
        for token in tokenize.generate_tokens(io.StringIO(code.replace("$", "_")).readline):
            if token.type == tokenize.COMMENT:
                comments.append(code.split("\n")[token.start[0] - 1][token.start[1] :])
    except (tokenize.TokenError, SyntaxError, ValueError):
        pass  # code that does not parse is refused for that
    return comments
