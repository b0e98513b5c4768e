"""Judging manifests against many releases, for `lint` and `diff`.

- grid runs the engine on each release, and report prints the outcomes.
- names finds what patched code would read and not find, with the help of reads and uses.
- imports finds what it would import from its package in vain.
- advice says where a broken patch's target went, and how to rebase it.
- accepting writes the lock file, with reparsing, and upstream shows what changed under the patches.

Layer: tools
"""
