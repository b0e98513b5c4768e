"""The rules of `check`: one module for each finding code, and the registry of them."""

from patchkit.check.rules import (
    bad_call,
    changed_default,
    changed_type,
    dead_monkeypatch,
    dead_override,
    lost_flag,
    lost_variable,
    misordered_version,
    missing_initialisation,
    missing_member,
    missing_module,
    missing_name,
    new_abstract_method,
    newly_deprecated,
    partial_monkeypatch,
    stale_copy,
    stale_override,
    syntax_error,
)

RULES = (
    missing_module.RULE,
    missing_name.RULE,
    missing_member.RULE,
    bad_call.RULE,
    stale_override.RULE,
    changed_type.RULE,
    changed_default.RULE,
    newly_deprecated.RULE,
    dead_override.RULE,
    new_abstract_method.RULE,
    missing_initialisation.RULE,
    dead_monkeypatch.RULE,
    partial_monkeypatch.RULE,
    stale_copy.RULE,
    misordered_version.RULE,
    lost_flag.RULE,
    lost_variable.RULE,
    syntax_error.RULE,
)
VANISHED = {rule.code for rule in RULES if rule.target_vanished}
