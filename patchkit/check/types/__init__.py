"""What a type checker adds to the plugin's own model.

`checker` runs ty on the release that is checked. Its complaints are never shown as they are, since
most are old or harmless. They first tell what an expression is, where `plugin/` cannot:

- `uses` makes a use of each call or attribute whose class ty names. The rules then judge it on both
  releases, as they judge any other;
- `results` finds the function whose changed result ty stumbles over, and `given` the parameter;
- `submodules` finds those that their package has ceased to import.

`failures` takes what is left. It asks `meanings` whether a complaint tells of harm; `causes`,
`redeclarations` and `indirect_calls` what has changed behind it; and ty whether it said the same of
the old release.

`definitions` finds upstream's classes and functions by their bare names, as ty gives them.
"""
