"""What serves `wrap` and `replace`, where changing the source of a `def` or `class` is not enough.

The *hook* is the function that a patch supplies, and a *gate* is a function that looks like the
original and sends its calls through the hook.

    suppliers       loading what `with` names, as late as possible
    conditions      whether a patch with `only_if` is in force
    rebinding       a target that no `def` made: an import, a class or a value

For functions:

    gates           making a gate
    placement       where the gates go among upstream's decorators
    overrides       a gate for a method that a class only inherits
    decorators      whether a decorator only wraps, or also registers or marks

For classes, and for kernels:

    import_cycles   waiting for a supplier that imports the patched module
    succession      handing the original's place over, in registries and subclasses

`decorators` and `succession` learn who holds an object from `heap`.
"""
