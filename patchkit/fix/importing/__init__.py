"""Where an import may be added, and whether one may be renamed or removed.

`effects` knows what importing one of upstream's modules does, `placing` where a new import goes,
and `sharing` which of a file's names other code relies on.
"""
