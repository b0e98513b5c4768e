"""Guards that one release alone does not decide, but that turn between the two.

A port may ask which release it has in more ways than can be evaluated. What they have in common is
that something in the test, or in the variables and helpers behind it, differs between the releases.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator

from patchkit.check.sites import CheckRun
from patchkit.check.uses.forms import form_of
from patchkit.plugin.evaluation import MAX_HELPER_STATEMENTS
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import AfterAttempt, Attempt, Condition, Guards, facts_of
from patchkit.plugin.probes import Unknown
from patchkit.plugin.reachability import Runs, uses_under
from patchkit.plugin.references import Reference, likely_references, references_of
from patchkit.plugin.uses import Use
from patchkit.plugin.variables import PluginVariable, variable_at
from patchkit.surface.model import Presence
from patchkit.syntax.nodes import Function, children, dotted, string_value

_MOST_STEPS = 3  # from a test, through variables and helpers
_MOST_PARTS = 400  # of the code behind one test
_NAME = re.compile(r"[A-Za-z_]\w*")

_Part = tuple[PluginFile, ast.AST]


def runs(run: CheckRun, file: PluginFile, guards: Guards) -> Runs:
    """As `CheckRun.runs`, but a probe of an object counts too, if that member has come or gone."""
    surest = run.runs(file, guards)
    if run.old is None or surest is Runs.NEVER:
        return surest
    for guard in guards:
        if isinstance(guard, AfterAttempt) and guard.failed:
            if _has_come_to_succeed(run, file, guard.attempt):
                return Runs.NEVER
        elif isinstance(guard, Condition):
            for test, holds in facts_of([guard]):
                if _turned_probe(run, file, test) is (not holds):
                    surest = min(surest, run.reachability.where_unmet(file, guard))
    return surest


def is_of_a_replaced_binding(run: CheckRun, file: PluginFile, use: Use) -> bool:
    """Whether it is the use of the first `f` after `f = lib.f` and `if is_new: f = adapted`."""
    variable: ast.AST = use.node
    while isinstance(variable, ast.Attribute | ast.Call):
        variable = variable.func if isinstance(variable, ast.Call) else variable.value
    if not isinstance(variable, ast.Name) or variable not in file.scopes.surroundings:
        return False
    bindings = file.scopes.latest_bindings(variable)

    def leads_through(binding: ast.AST) -> bool:
        starts = references_of(file, binding)
        return any(use.reference.up_to(len(start.steps)) == start for start in starts)

    if not any(map(leads_through, bindings[:-1])) or leads_through(bindings[-1]):
        return False
    own = [guard for guard in file.scopes.guards_of(bindings[-1]) if guard not in use.guards]
    return bool(own) and all(_surely_holds(run, file, guard) for guard in own)


def _surely_holds(run: CheckRun, file: PluginFile, guard: object) -> bool:
    if not isinstance(guard, Condition) or not _is_decided(run, file, guard.test):
        return False
    return bool(run.reachability.value_of(file, guard.test)) == guard.holds


def may_turn(run: CheckRun, file: PluginFile, guards: Guards, used: Reference | None) -> bool:
    """Whether some guard may keep code from this release. `used` is what fails there, if known."""
    holders = [used.up_to(-1)] if used and used.steps else []
    conditions = (guard for guard in guards if isinstance(guard, Condition) and run.old)
    undecided = [guard for guard in conditions if not _is_decided(run, file, guard.test)]
    return any(
        _rests_on_a_difference(run, file, test, holders)
        for test, _ in facts_of(undecided)
        if not _is_decided(run, file, test) and _turned_probe(run, file, test) is None
    )


def _has_come_to_succeed(run: CheckRun, file: PluginFile, attempt: Attempt) -> bool:
    """Whether it is as in `try: self.new_name`, whose handler is for the baseline."""
    changes = {_change_of(run, use.reference) for use in uses_under(attempt, file)}
    return attempt.only_probes and changes - {None} == {True}


def _turned_probe(run: CheckRun, file: PluginFile, test: ast.expr) -> bool | None:
    """Return the value of `hasattr(some_object, "name")`, if that member has come or gone."""
    match test:
        case ast.Call(ast.Name("hasattr"), [subject, ast.Constant(str(name))]):
            for holder in references_of(file, subject):
                if (is_there := _change_of(run, holder.then(name))) is not None:
                    return is_there
    return None


def _change_of(run: CheckRun, reference: Reference) -> bool | None:
    """Return True for what upstream has gained, False for what it has lost, and else None."""
    now, before = run.new.reach(reference), run.old and run.old.reach(reference)
    if not (now and before and run.old):
        return None
    if not now.absence and run.new.release.is_upstream(now.definition):
        # On the baseline a later name leads to what it was called then, so ask the source too.
        is_top_level = not now.is_own and len(now.target.path) < 2
        source = run.old.release.surface.find(now.target) if is_top_level else None
        return True if before.absence or (source and source.presence is Presence.ABSENT) else None
    if now.absence and not before.absence and run.old.release.is_upstream(before.definition):
        return False
    return None


def _rests_on_a_difference(
    run: CheckRun, file: PluginFile, test: ast.expr, holders: list[Reference]
) -> bool:
    """Whether the code behind a test reads the version, or asks about something that changed."""
    subjects, names = dict.fromkeys(holders), set()
    for home, part in itertools.islice(_behind(run, file, test, _MOST_STEPS), _MOST_PARTS):
        for text in _asked_for_in(part):
            spelled = home.derived(likely_references).spelled(text)
            if spelled and _change_of(run, spelled) is not None:
                return True
            names.add(text)
        inspected = (one for node in _inspected_in(part) for one in references_of(home, node))
        if any(_is_reshaped(run, reference) for reference in inspected):
            return True
        if isinstance(part, ast.Name | ast.Attribute | ast.Call):
            now, before = run.values_of(home, part)
            if not isinstance(now, Unknown) and not isinstance(before, Unknown) and now != before:
                return True
            subjects.update(dict.fromkeys(references_of(home, part)))
    pairs = itertools.product(subjects, sorted(filter(_NAME.fullmatch, names)))
    return any(_change_of(run, subject.then(name)) is not None for subject, name in pairs)


def _asked_for_in(node: ast.AST) -> list[str]:
    """Return the strings in `has(holder, "name")` and in `"name" in names`."""
    operands = node.args if isinstance(node, ast.Call) else []
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        operands = [node.left]
    return list(filter(None, map(string_value, operands)))


def _inspected_in(node: ast.AST) -> list[ast.expr]:
    """Return `f` for `signature(f)` and for `f.__defaults__`, but not the class of a test."""
    if isinstance(node, ast.Attribute) and node.attr.startswith("__"):
        return [node.value]
    if isinstance(node, ast.Call):
        return node.args[:1] if dotted(node.func) in ("isinstance", "issubclass") else node.args
    return []


def _is_reshaped(run: CheckRun, reference: Reference) -> bool:
    """Whether a function of upstream's has other parameters now, or is of another form."""
    shapes = []
    for resolver in filter(None, (run.new, run.old)):
        value = resolver.reach(reference)
        if not (value and value.definition and isinstance(value.node, Function)):
            return False
        taken = resolver.release.parameters_of(value.definition) or []
        shapes.append((form_of(value.node), [parameter.name for parameter in taken]))
    return shapes[0] != shapes[-1]


def _behind(run: CheckRun, file: PluginFile, root: ast.AST, steps: int) -> Iterator[_Part]:
    """Yield some code's parts, and those of what it names. A test that is decided has no say."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield file, node
        tests = node.values if isinstance(node, ast.BoolOp) else []
        tests = [node.test] if isinstance(node, ast.If) else tests
        decided = [test for test in tests if _is_decided(run, file, test)]
        pending += [child for child in children(node) if child not in decided]
        for variable in _variables_at(run, file, node) if steps else ():
            for source in _sources_of(run, variable):
                yield from _behind(run, variable.file, source, steps - 1)


def _is_decided(run: CheckRun, file: PluginFile, test: ast.expr) -> bool:
    return not isinstance(run.reachability.value_of(file, test), Unknown)


def _variables_at(run: CheckRun, file: PluginFile, node: ast.AST) -> list[PluginVariable]:
    if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
        return []
    if isinstance(node, ast.Attribute):
        references = [holder.then(node.attr) for holder in references_of(file, node.value)]
    else:
        bindings = tuple(file.scopes.latest_bindings(node))
        if ast.alias not in map(type, bindings):
            return [PluginVariable(file, bindings)]
        references = references_of(file, node)
    return list(filter(None, (variable_at(reference, run.new) for reference in references)))


def _sources_of(run: CheckRun, variable: PluginVariable) -> Iterator[ast.AST]:
    """Yield the values that a variable is given on this release, or a short function's body."""
    scopes = variable.file.scopes
    for binding in variable.bindings:
        if run.reachability.excludes(variable.file, binding):
            continue
        if isinstance(binding, Function):
            yield from binding.body if len(binding.body) <= MAX_HELPER_STATEMENTS else ()
        elif isinstance(binding, ast.Name | ast.Attribute):
            statement = scopes.statement(binding)  # which may unpack its value
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                yield statement.value
                attempt = scopes.parents[statement]
                if isinstance(attempt, ast.Try) and isinstance(statement.value, ast.Constant):
                    yield from attempt.body  # it is a flag, which says whether that worked
