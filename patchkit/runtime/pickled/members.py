"""The names that pickles know by this path."""

from patchkit.runtime.moved import class_members, methods

_Mirror = methods.MethodAlias
_call = class_members.call_by_reference
