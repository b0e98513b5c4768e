"""Valid YAML that does not say what its author meant, and so would give a silently wrong patch."""

from __future__ import annotations

import io
import itertools
import re
import tokenize

from patchkit.errors import ErrorLog, InputError
from patchkit.manifests.document import BLOCK_HINT, Document, Path

_CODE_KEYS = ("code", "find", "with", "prepend", "append")
# As Python, each of these is an annotation that does nothing.
_KEY_OF_A_PATCH = re.compile(
    r"(when): +(\[.*|(not +)?((has|lacks|env) +[\w.:=-]+|path +/\S+)"
    r"|(not +)?[\w.-]+ *([<>]|[<>=!~]=) *\d[\w.,<>=!~* ]*)"
    r"|(required): +(false|no)"
    r"|(count): +\d+"
    r"|(needs): +\[[\w ,./+-]+\]"
)


def note(source: Document, path: Path, keys: dict[str, object], log: ErrorLog) -> set[str]:
    """Log these mistakes in the patch at `path`, and return the keys that show one."""
    misread = set()
    for key, value in keys.items():
        try:
            _refuse(source, (*path, key), value)
        except InputError as error:
            log.add(error)
            misread.add(key)
    return misread


def _refuse(source: Document, path: Path, value: object) -> None:
    if path[-1] in ("after", "needs"):
        _refuse_ids_in_one_text(source, path, value)
    if isinstance(value, str):
        if path in source.blocks:
            _refuse_swallowed_key(source, path, value)
        if path[-1] in _CODE_KEYS and path in source.folded:
            _refuse_code_in_a_comment(source, path, value)


def _refuse_ids_in_one_text(source: Document, path: Path, ids: object) -> None:
    """`after: a, b` names an absent patch, which for another owner's would be no error."""
    for name in ids if isinstance(ids, list) else [ids]:
        if isinstance(name, str) and re.search(r"[\s,]", name):
            cause = f"`{path[-1]}` has `{name}`, which is no id"
            raise source.error(path, cause, "write several as a list: [first, OWNER/second]")


def _refuse_swallowed_key(source: Document, path: Path, text: str) -> None:
    """A key that is indented too far becomes the last line of the block above it."""
    *earlier, last = text.rstrip().split("\n")
    if earlier and _KEY_OF_A_PATCH.fullmatch(last):
        cause = f"`{last}` is indented as a part of `{path[-1]}`, so it has no effect"
        raise source.error(
            path, cause, f"indent it as far as `{path[-1]}` itself", len(earlier) + 1
        )


def _refuse_code_in_a_comment(source: Document, path: Path, code: str) -> None:
    """Under `>` and in quotes YAML joins lines, so a comment takes the next line with it."""
    lines = [line.strip() for line in source.folded[path]]
    for comment in _comments(code):
        for line, following in itertools.pairwise(lines):
            if "#" not in line or not following or following.startswith("#"):
                continue
            joined = f"{line[line.rfind('#') :]} {following}".rstrip("'\"")
            if joined in comment:
                cause = (
                    f"YAML joins the lines of `{path[-1]}`, which puts `{following}` in a comment"
                )
                raise source.error(path, cause, BLOCK_HINT)


def _comments(code: str) -> list[str]:
    comments = []
    lines = code.split("\n")
    without_placeholders = io.StringIO(code.replace("$", "_"))
    try:
        for token in tokenize.generate_tokens(without_placeholders.readline):
            if token.type == tokenize.COMMENT:
                line, column = token.start
                comments.append(lines[line - 1][column:])
    except (tokenize.TokenError, SyntaxError, ValueError):
        pass  # code that does not parse is refused for that
    return comments
