"""The names that pickles know by this path."""

from patchkit.runtime.moved import fields

_Forward = fields.FieldAlias
_accept_keyword = fields.accept_keyword
