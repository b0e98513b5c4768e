"""What serves `moved`: an old name becomes an *alias* that leads to the current one.

    modules          an old module path: `import lib.old`
    module_members   an old name in a module: `lib.old`
    class_members    an old name in a class. It chooses between the next two
    methods          a method or a property, with the overrides of either name
    fields           a field or a class attribute, with its keyword in the constructor

An alias is a descriptor, so it follows later assignments to the current name, and can hide from
upstream's own look-ups (see `runtime.probes`).
"""
