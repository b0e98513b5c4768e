"""Under `--compat`, what becomes of a flag, a variable or a field that the installed release lost.

The catalogue puts a hook where upstream takes each kind of setting, and gives it a table of fates.
Nothing here is loaded before a hook runs.

    fates       a fate, and turning old settings into changes of the current ones
    flags       an argparse parser's command line
    variables   the environment
    fields      the input of a pydantic class
"""
