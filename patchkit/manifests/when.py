"""The value of `when`: a clause, `any` with its alternatives, or a list of those."""

from __future__ import annotations

from patchkit.errors import ErrorLog
from patchkit.manifests.document import Document, Path
from patchkit.patches.clause_syntax import FORMS, parse_clause
from patchkit.patches.conditions import AnyClause, Clause

_ANY = "write `any: [first, second]`"
# The keys that other formats have beside `any`, and how each is said here.
_OTHER_KEYS = {
    "all": "write a plain list, which must all hold",
    "and": "write a plain list, which must all hold",
    "or": _ANY,
    "not": "write `not CLAUSE`, without a colon; for none of several, list one `not` for each",
    **{word: f"write `{word} ...`, without a colon" for word in ("env", "path", "has", "lacks")},
}


def clauses(source: Document, path: Path, when: object, log: ErrorLog) -> tuple[Clause, ...]:
    """The clauses that must all hold. Each one that cannot be read goes to the log instead."""
    if isinstance(when, list):
        items = (clauses(source, (*path, index), item, log) for index, item in enumerate(when))
        return tuple(clause for item in items for clause in item)
    with log.catching():
        if isinstance(when, dict):
            return (_any_clause(source, path, when, log),)
        return (_clause(source, path, str(when).strip()),)
    return ()


def _clause(source: Document, path: Path, text: str) -> Clause:
    try:
        if text.lower() in ("true", "yes", "on", "null", "not false", "not true"):
            raise ValueError(f"`{text}` would be taken for a package that is not installed")
        return parse_clause(text)
    except ValueError as error:
        raise source.error(path, str(error), f"write one of {FORMS}") from None


def _any_clause(source: Document, path: Path, keys: dict[str, object], log: ErrorLog) -> AnyClause:
    for key in keys:
        if key != "any":
            remedy = _OTHER_KEYS.get(key, f"write one of {FORMS}; quote a clause that has `: `")
            raise source.error((*path, key), f"`{key}:` is not a condition", remedy)
    path = (*path, "any")
    written = keys.get("any")
    if not isinstance(written, list) or not written or [] in written:
        raise source.error(path, "`any` needs a list of conditions, of which one must hold", _ANY)
    return AnyClause(
        tuple(clauses(source, (*path, index), item, log) for index, item in enumerate(written))
    )
