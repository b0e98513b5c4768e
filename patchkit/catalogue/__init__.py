"""The shipped record of what became of each package's names, and what is made from it.

    history, names    the record, read from `manifests/PACKAGE/{generated,written}`
    selection         for `--compat`: the patches and notes that an installed release needs
    setting_hooks     for `--compat`: the patches that translate or refuse lost settings
    listed_members    the classes whose members can have no alias
    settings          the record of flags, variables, config fields and request fields
    setting_stories   for `where`: one setting's history
    lookup            for `where` and `doctor`: one name's history

Layer: engine
"""

from patchkit.catalogue.selection import patches, select

__all__ = ["patches", "select"]
