"""A class's successor takes its place everywhere, whatever it imports and whichever module is imported first."""

import json

import pytest

UPSTREAM = """
    REGISTRY, ORDER = {}, []
    def register(cls):
        assert cls.__name__ not in REGISTRY
        REGISTRY[cls.__name__] = cls
        ORDER.append(("first", cls))
        cls.kind = "registered"
        return cls

    @register
    class Executor:
        def name(self): return "upstream"

    class Worker: pass
    class Child(Executor): pass
    class Config: executor = Executor
    TABLE = {"default": Executor}
    def make(cls=Executor): return cls()
"""
ROUTES = """
    import lib.m as m, lib.user
    routes = [m.Executor, m.REGISTRY["Executor"], m.ORDER[0][1], m.Child, m.Config.executor, m.TABLE["default"], m.make, lib.user.Executor]
    print(*{route().name() for route in routes}, m.Executor.kind)
"""
MINE = "class Mine(Base):\n    def name(self): return f'mine/{Base.name(self)}'\n"
PLUGINS = {
    "earlier names": f"from lib.m import Executor as Base\n{MINE}",
    "a later name": f"from lib.m import Executor as Base, Worker\n{MINE}",
    "by attribute": f"import lib.m\nBase = lib.m.Executor\n{MINE}    worker = lib.m.Worker",
    "optionally": f"from lib.m import Executor as Base\ntry: from lib.m import Worker\nexcept ImportError: Worker = None\n{MINE}assert Worker",
    "a star": f"from lib.m import *\nBase = Executor\n{MINE}assert make",
    "through another module": f"from lib.user import Executor as Base, Worker\n{MINE}",
    "in a table": f"import lib.m\nBASES = {{'a': lib.m.Executor}}\nBase = BASES['a']\n{MINE.replace('{Base', '{BASES[chr(97)]')}",
}
SWAP = "p: {replace: 'lib.m:Executor', with: 'plugin:Mine'}"


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", UPSTREAM)
    upstream.write("lib/user.py", "from lib.m import Executor, Worker")
    return upstream


@pytest.mark.parametrize("first", ["lib.m", "lib.user", "plugin"])
@pytest.mark.parametrize("plugin", PLUGINS)
def test_with_takes_every_route(lib, plugin, first):
    lib.write("plugin.py", PLUGINS[plugin])
    assert lib.output(f"\n    import {first}{ROUTES}", SWAP) == "mine/upstream registered"


def test_routes_lead_to_upstream_without_the_patch(lib):
    assert lib.output(ROUTES) == "upstream registered"


@pytest.mark.parametrize(
    "code",
    [
        "class Executor:\n def name(self): return 'mine'",
        "class Executor(Executor):\n def name(self): return 'mine'",
        "@register\nclass Executor:\n def name(self): return 'mine'",
    ],
)
def test_inline_class_is_registered_and_marked_once(lib, code):
    assert lib.output(ROUTES, json.dumps({"p": {"replace": "lib.m:Executor", "code": code}})) == "mine registered"


def test_wrapped_class_is_the_registered_one(lib):
    hook = "def hook(cls): return type('Sub', (cls,), {'name': lambda self: 'mine'})"
    assert lib.output(ROUTES, json.dumps({"p": {"wrap": "lib.m:Executor", "code": hook}})) == "mine registered"


def test_instance_made_at_import_is_the_successors_or_the_import_fails(lib):
    lib.write("lib/m.py", "class Executor: pass\nclass Worker: pass\nDEFAULT = Executor()")
    lib.write("plugin.py", "from lib.m import Executor, Worker\nclass Mine(Executor): pass")
    assert lib.output("import lib.m; print(type(lib.m.DEFAULT).__name__)", SWAP) == "Mine"
    twice = "for _ in range(2):\n try: import plugin\n except Exception as error: print(type(error).__name__, error)"
    assert lib.output(twice, SWAP).count("PatchError patches/p: `with: plugin:Mine` cannot be loaded: an object") == 2


@pytest.mark.parametrize("first", ["lib.m", "plugin"])
def test_supplier_that_really_fails_is_an_error(lib, first):
    lib.write("plugin.py", "from lib.m import Executor, Worker\nimport absent\nclass Mine(Executor): pass")
    assert "`with: plugin:Mine` cannot be loaded: No module named 'absent'" in lib.failure(f"import {first}", SWAP)
