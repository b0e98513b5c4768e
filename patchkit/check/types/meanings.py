"""What ty's complaints mean for a program that runs: an exception, a wrong value, or nothing."""

from __future__ import annotations

import re

from patchkit.check.types.checker import Complaint, without_arguments

OF_A_CALL = (
    "missing-argument",
    "parameter-already-assigned",
    "too-many-positional-arguments",
    "unknown-argument",
)
OF_AN_ARGUMENT = ("invalid-argument-type", "no-matching-overload")
OF_ALL_ARGUMENTS = ("invalid-type-arguments", "missing-argument", "no-matching-overload")
_OF_A_CLASS = (
    "conflicting-metaclass",
    "duplicate-base",
    "inconsistent-mro",
    "instance-layout-conflict",
    "invalid-base",
    "invalid-frozen-dataclass-subclass",
    "subclass-of-final-class",
)
_OF_AN_OPERATION = (
    "invalid-await",
    "invalid-context-manager",
    "invalid-exception-caught",
    "invalid-match-pattern",
    "invalid-raise",
    "isinstance-against-protocol",
    "isinstance-against-typed-dict",
    "not-callable",
    "not-iterable",
    "not-subscriptable",
    "unsupported-operator",
)
# ty's rules whose complaints mean an exception, with that exception.
_RAISED = {
    **dict.fromkeys([*OF_A_CALL, *_OF_A_CLASS, *_OF_AN_OPERATION], "TypeError"),
    "index-out-of-bounds": "IndexError",
    "missing-attribute": "AttributeError",
}
# Rules of which only one wording does.
_RAISED_IF_WORDED = {
    "abstract-class-instantiation": (re.compile("will raise"), "TypeError"),
    "invalid-assignment": (re.compile("values to unpack"), "ValueError"),
    "invalid-type-arguments": (re.compile("^(No|Too many) type argument"), "TypeError"),
    "invalid-type-form": (re.compile("cannot be specialized"), "TypeError"),
}
# After these the code may well go on, with a value that is wrong.
_MISFITS = (
    *OF_AN_ARGUMENT,
    "invalid-assignment",
    "missing-typed-dict-key",
    "unknown-typed-dict-constructor-key",
)
_PASSED_OVER = [
    re.compile(wording)
    for wording in (
        r"^Unresolved attribute|^Cannot assign to (read-only|attribute)",  # `attributes` has these
        r"^Object of type `def .* is not assignable|of type `property`$",  # a monkeypatch
        r"[Oo]bject of type `None`|^`None`",  # it is nearly always one member of a union
        r"(Expected|` of type) `[^`]*Literal\[",  # `choices` has these
        r"`object\.__init__`|`DataclassInstance",  # ty is not given the library of a decorator
    )
]
# The special methods whose change can bring a complaint about, by ty's rule.
_RESTS_ON = {
    **dict.fromkeys(OF_A_CALL, "call|init|init_subclass|new"),
    "invalid-await": "await",
    "invalid-context-manager": "a?enter|a?exit",
    "missing-attribute": "getattr",
    "not-callable": "call",
    "not-iterable": "a?iter|a?next|getitem",
    "not-subscriptable": "(class_)?getitem|delitem|setitem",
}
# For any other rule, those behind operators, conversions and collections.
_OF_OPERATIONS = (
    "[ir]?(add|and|floordiv|lshift|matmul|mod|mul|or|pow|rshift|sub|truediv|xor)|divmod"
    "|abs|invert|neg|pos|eq|ge|gt|le|lt|bytes|complex|float|fspath|index|int|round"
    "|call|contains|(del|get|set)item|hash|iter|len|next|reversed"
)
# What is declared as one of these is most often still a list or a dictionary.
_ABSTRACT = re.compile(r"(of type|found|and) `(Collection|Iterable|Mapping|Sequence|AbstractSet)\b")
_QUOTED = re.compile(r"(?P<is_wanted>Expected |bound )?`(?P<type>[^`]+)`")


def tells_of_harm(complaint: Complaint) -> bool:
    """Whether it tells of certain harm, and of a kind that is not judged better elsewhere."""
    if any(wording.search(complaint.message) for wording in _PASSED_OVER):
        return False
    is_harmful = raised_by(complaint) or complaint.rule in _MISFITS
    found = (text for is_wanted, text in _QUOTED.findall(complaint.message) if not is_wanted)
    return bool(is_harmful) and not any(map(_is_vague, found))


def raised_by(complaint: Complaint) -> str | None:
    """Return the name of the exception that it foretells, if any."""
    if complaint.rule in _RAISED_IF_WORDED:
        wording, exception = _RAISED_IF_WORDED[complaint.rule]
        return exception if wording.search(complaint.message) else None
    return _RAISED.get(complaint.rule)


def may_be_about_a_class(complaint: Complaint) -> bool:
    """Whether a class's kind or fields can matter, as they do not where a value is only passed."""
    return raised_by(complaint) is not None or "typed-dict" in complaint.rule


def may_rest_on(complaint: Complaint, special_method: str) -> bool:
    names = _RESTS_ON.get(complaint.rule, _OF_OPERATIONS)
    is_named = special_method in complaint.message
    return is_named or re.fullmatch(f"__({names})__", special_method) is not None


def may_be_idle(complaint: Complaint, change: str) -> bool:
    """Whether it holds of the declared type, and may well not of the object or class itself."""
    if complaint.rule == "subclass-of-final-class":
        return "Enum" not in change  # Python does not enforce `@final`
    return _ABSTRACT.search(complaint.message) is not None


def _is_vague(written: str) -> bool:
    """Of a union, only a part that never comes here may fail. `demands` judges those."""
    return " | " in without_arguments(written) or written == "object"
