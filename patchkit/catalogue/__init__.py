"""The shipped record of what became of each package's names, and what is made from it.

    history, names    the record, read from `manifests/PACKAGE/{generated,written}`
    selection         for `--compat`: the patches and notes that an installed release needs
    setting_hooks     for `--compat`: the patches that translate or refuse lost settings
    listed_members    the classes whose members can have no alias
    lookup            for `where` and `doctor`: one name's history

Layer: engine
"""

from patchkit.catalogue.selection import patches, select

__all__ = ["patches", "select"]
