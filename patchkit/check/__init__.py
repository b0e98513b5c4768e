"""Which of a plugin's uses of upstream break in a release. Nothing here imports either.

    checking                 the steps of a run; start here
    inspection, judging      one file's findings: each place (a site, in `sites`) shown to each rule
    callers                  the guards that a function has by way of its callers
    turning                  those that are told only by comparing the two releases
    handlers                 failures that a `try` hides without making up for them
    abandoned                code that cannot be loaded anyway, whose errors are warnings
    rule, rules/             one module for each code of a finding
    uses/, classes/          what several rules need; so are `signatures` and `searching/`
    types/                   more sites, which only a type checker can follow
    copies/                  functions that were copied from upstream
    behind_moves             what would break next, once a move is repaired
    suggestions, blame       where a thing went, and since when
    suppressions, baseline   the findings that a plugin has accepted
    cache/, background       what is kept between runs, and done in other processes
    turns                    another file is judged while one waits for such a process
    needs                    `infer --for`

Layer: tools
"""
