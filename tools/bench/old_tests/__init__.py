"""How much of what was written for an old vLLM still works on a new one, plain and under --compat.

suites    the old releases' tests and examples, which files are run, and the names that they import
running   runs them on a release, with the programs in `inside/`
"""
