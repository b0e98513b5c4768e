"""A module that defines nothing itself."""

from traced.lib import current_name as imported

__all__ = ["imported"]
