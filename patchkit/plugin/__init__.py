"""One model of the user's code, for `check`, `fix` and `infer --for`: its files, scopes, values and guards.

Layer: tools
"""
