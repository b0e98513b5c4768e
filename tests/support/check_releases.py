"""Two releases of a small library, and a plugin's helper that tests their version."""

OLD = {
    "lib/__init__.py": "__version__ = '1.0'\nfrom lib.core import *",
    "lib/gone.py": "def helper(): ...",
    "lib/core.py": """
        import abc, dataclasses
        def moved(a):
            total = a + 1
            return total * 2
        def stub(): return 1
        def patched(x): ...
        def init(engine, config, state): ...
        class Layer: pass
        @dataclasses.dataclass
        class Args:
            model: str = ""
            swap: int = 0
        class Engine:
            def __init__(self, **kwargs):
                self.args = Args(**kwargs)
        class Base(abc.ABC):
            def old_name(self): ...
            def hook(self): ...
            def backend(self, name): ...
            def post(self, output: list): ...
            def run(self): return self.old_name(), self.hook()
    """,
}
NEW = {
    "lib/__init__.py": "__version__ = '2.0'\nfrom lib.core import *",
    "lib/home.py": "def moved(a):\n    total = a + 1\n    return total * 2",
    "lib/user.py": "from lib.core import patched",
    "lib/lazy.py": "def __getattr__(name):\n    if name in {'served'}: return 1\n    raise AttributeError(name)",
    "lib/dynamic.py": "import os\nglobals().update(os.environ)",
    "lib/core.py": """
        import abc, dataclasses
        def stub(): raise RuntimeError("removed")
        def patched(x, y=None): ...
        def init(engine, state, tasks=None): ...
        def Layer(): ...
        @dataclasses.dataclass
        class Args:
            model: str = ""
        class Engine:
            def __init__(self, **kwargs):
                self.args = Args(**kwargs)
        class Base(abc.ABC):
            def new_name(self): ...
            def hook(self): ...
            def backend(self, name, heads=None): ...
            def post(self, outputs: dict): ...
            def run(self): return self.new_name()
            @abc.abstractmethod
            def required(self): ...
    """,
}
VERSIONS = """
import os
from packaging.version import Version
def version_is(wanted):
    if os.environ.get("FORCED"):
        version = os.environ["FORCED"]
    else:
        import lib
        version = lib.__version__
    return Version(version) == Version(wanted)
if version_is("1.0"):
    IS_OLD = True
else:
    IS_OLD = False
"""
SUBCLASS = "from lib.core import Base\nclass P(Base):\n def required(self): ...\n "
