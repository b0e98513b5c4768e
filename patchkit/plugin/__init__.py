"""One model of the user's code, for `check`, `fix` and `infer --for`. Nothing here runs it.

The first half is the same for every release:

    files        the plugin's files, and the module that an import of one means
    lexical      which bindings a name refers to, and which `guards` stand around each node.
                 `scope_walker` finds those, and `exits` the guards that an early `return` leaves
    references   the way from a module or a class to what an expression names
    loops        the collection that a loop's variable comes from
    swaps        calls and decorators that replace a function, such as `mock.patch`
    import_hooks functions that are handed a module which only a string names
    passing      what a file's own calls give a parameter that has no annotation
    dictionaries the keywords that a `**options` holds
    uses         every import, read, call and assignment in a file, with its reference
    consulting   what the work on one file read of the others; `edits` tells if that has changed,
                 and `inferring` if a type checker could see it

The second half follows those references into one release:

    release      upstream's names, as manifests leave them
    resolution   what an expression is: a `Value`. `inheritance` orders a class's ancestors for it
    reachability which code runs on the release. `evaluation` works out the tests for it,
                 with the values of `operands`. `helpers` follows a function in one,
                 `probes` answers those that inspect the release, and `variables` finds a flag
                 in a field or in another file

Layer: tools
"""
