"""`check` and ty, measured on the repairs that the maintainers of published plugins made."""
