"""Reads caches.yaml, which says how other packages' caches follow the patches."""

from __future__ import annotations

import marshal
import os
from typing import TYPE_CHECKING

import msgspec

from patchkit.hook.file_facts import FileFacts
from patchkit.manifests import document

if TYPE_CHECKING:
    from patchkit.hook.plans.format import CacheRule

FILE = os.path.join(os.path.dirname(__file__), "caches.yaml")


class _WrittenRule(msgspec.Struct, forbid_unknown_fields=True):
    """One entry of the file, whose opening comment explains the keys."""

    wrap: str
    code: str = ""
    variables: dict[str, list[str]] = {}
    why: str = ""


def rules(facts: FileFacts) -> dict[str, list[CacheRule]]:
    """The rules by module, in the form that a plan stores."""
    text = document.decode(facts.probe("read", FILE), FILE)
    entries = msgspec.convert(document.parse(text, FILE).value, dict[str, _WrittenRule])
    by_module: dict[str, list[CacheRule]] = {}
    for name, entry in entries.items():
        module, _, attribute = entry.wrap.partition(":")
        code = compile(entry.code, f"<patchkit: {name}>", "exec", dont_inherit=True)
        rule: CacheRule = {
            "attribute": attribute,
            "code": marshal.dumps(code),
            "variables": entry.variables,
        }
        by_module.setdefault(module, []).append(rule)
    return by_module
