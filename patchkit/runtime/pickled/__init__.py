"""The paths by which stored pickles know parts of the runtime that now live elsewhere.

This folder is on `runtime.__path__`, so `members.py` here is the module `patchkit.runtime.members`.
Nothing but unpickling imports these.

cloudpickle stores a class of `__main__` by value, with the aliases and adapters that patches gave
it. So a pickle may name a function or a class of the runtime, and hold the attributes of its
instances. `tests/runtime/test_pickles.py` lists them. To move or rename one, leave a line here.
"""
