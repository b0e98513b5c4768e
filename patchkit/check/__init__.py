"""Which of a plugin's uses of upstream break in a release. Nothing here imports either.

`checking` shows each place in the plugin (a site, in `sites`) to each rule in `rules/`, and turns
their problems into findings. What several rules need is in `absences`, `calls`, `constructors`,
`declarations`, `own_calls`, `replacements` and `signatures`. `types/` shows the rules more sites,
which only a type checker can follow. `baseline` holds the findings that a plugin has accepted.

Layer: tools
"""
