"""`infer`: what became of one release's names in another, found without importing either.

There are two kinds of evidence: how alike an old and a new definition are, and what upstream's
own users of the old name use now. Each threshold is a constant of the module that applies it.

    inference                       the entry point; start here
    outline, outlined               the releases, cut into definitions
    changed_lines, comparison       where they differ, and how
    substitutions                   which words took another's place in a file
    likeness, names, headers, forwarding
                                    what can be told from one or two definitions
    modules, symbols, members       the successor of a module, of a name in it, of a member
    moves, renames, constants       the searches for a definition that moved or was renamed
    member_renames, member_departures
                                    those for a member that was renamed, or left its class
    uses                            whether a value's uses followed it to a new name
    leaks                           the imported names that a module is missed for
    signatures, parameter_renames   how a callable's parameters changed
    survey, manifest                every difference, and the manifest that they make
    caution, changed_results        the higher bar of the catalogue, which nobody reviews

Layer: tools
"""

from patchkit.infer.inference import Inference, new_namesakes, prepare, successor

__all__ = ["Inference", "new_namesakes", "prepare", "successor"]
