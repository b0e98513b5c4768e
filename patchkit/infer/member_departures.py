"""The search for a member that left its class for a module.

Only what needs no instance can: a constant, a nested class, or a method that never uses `self`.
"""

from __future__ import annotations

import re

from patchkit.infer import constants, forwarding, headers
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import similarity
from patchkit.infer.member_renames import LostMember
from patchkit.infer.outline import Excerpt, words
from patchkit.infer.results import Successor
from patchkit.infer.symbols import SymbolSuccessors
from patchkit.surface.targets import Target

# A method became a function of the same parameters if it is this alike, or if callers followed.
_LIKENESS = 0.8
_CALLERS_OF_FUNCTION = 2
_STATIC = re.compile(r"@(static|class)method")


class DepartureSearch:
    """Looks for one lost member among the names of modules."""

    def __init__(self, comparison: Comparison, symbols: SymbolSuccessors, lost: LostMember) -> None:
        self.comparison = comparison
        self.symbols = symbols
        self.home = lost.home
        self.member = lost.excerpt
        self.file = comparison.old.file(lost.home.module)

    def successor(self) -> Successor | None:
        member = self.member
        if member.kind == "value":
            if not _is_class_constant(member):
                return None
            return constants.successor(self.comparison, self.home.module, member)
        if member.kind == "def":
            if not _needs_no_instance(member):
                return None
            if function := self._function_that_forwarded_to_it():
                return self.symbols.through(function, f"`{function.name}` only forwarded to it")
            if function := self._function_that_it_forwarded_to():
                return self.symbols.through(function, f"it only forwarded to {function}")
        return self._only_lookalike()

    def _function_that_forwarded_to_it(self) -> Target | None:
        """Return a function of the old module that did nothing but call the method."""
        for name, function in self.file.excerpts.items():
            if (
                function.kind == "def"
                and self.member.name in function.text
                and forwarding.forwarded_to(function) == ".".join(self.home.path)
                and forwarding.same_defaults(function, self.member)
            ):
                return Target(self.home.module, (name,))
        return None

    def _function_that_it_forwarded_to(self) -> Target | None:
        name = forwarding.forwarded_to(self.member)
        if not name or "." in name:
            return None
        old = self.comparison.old
        home = old.home(Target(self.home.module, (name,)))
        function = old.excerpt(home)
        if function is None or function.kind != "def":
            return None
        is_called_alike = headers.parameter_names(function) == _parameters_of_call(self.member)
        return home if is_called_alike and forwarding.same_defaults(self.member, function) else None

    def _only_lookalike(self) -> Successor | None:
        """Return the new function or class that continues it, under a name that ends in its own."""
        bare_name = self.member.name.lstrip("_")
        successors = []
        for place in self.comparison.arrivals_ending_in(bare_name):
            if evidence := self._evidence_for(place):
                is_rename = place.name != self.member.name
                successors.append(Successor(place, evidence=evidence, is_rename=is_rename))
        return successors[0] if len(successors) == 1 else None

    def _evidence_for(self, place: Target) -> str | None:
        """Return why a new definition continues the member, or None if too little shows that."""
        old, new = self.member, self.comparison.new.file(place.module).excerpts[place.name]
        likeness = similarity(old, new)
        is_convincing = likeness >= _LIKENESS and old.is_substantial
        if old.kind == "class":
            return f"it left its class, and is {likeness:.0%} alike" if is_convincing else None
        parameters = _parameters_of_call(old)
        if new.kind != "def" or headers.parameter_names(new) != parameters:
            return None
        evidence = f"it became a function with the same parameters, {likeness:.0%} alike"
        callers = self.comparison.switched(old.name, new.name)
        if new.name != old.name and callers >= _CALLERS_OF_FUNCTION:
            evidence += f"; {callers} callers followed it"
            is_convincing |= len(parameters) > 1  # one may be the same by chance
        return evidence if is_convincing else None


def _is_class_constant(value: Excerpt) -> bool:
    """Whether the class's body assigns it, and not as the default of a field."""
    if value.code.endswith("self.", 0, value.start):
        return False
    declaration = value.text.partition("=")[0]
    return ":" not in declaration or value.name.isupper() or "ClassVar" in declaration


def _needs_no_instance(method: Excerpt) -> bool:
    if method.decorators:
        return _STATIC.search(method.decorators) is not None
    mentioned = words(method.text)
    return mentioned.count("self") == 1 and "super" not in mentioned


def _parameters_of_call(method: Excerpt) -> list[str]:
    parameters = headers.parameter_names(method)
    return parameters if "staticmethod" in method.decorators else parameters[1:]
