"""`add` with `with`: the user's own function, class or value under a name that upstream lacks."""

import pytest

LIB = """
    __all__ = ["Cart", "checkout"]
    class Cart:
        items = ("tea", "jam")
    def checkout(): return helper(1)
"""
FUNCTIONS = '''
    print("imported")
    STEP = 10
    def helper(x: int, step=STEP, *, sign=1):
        """Documented."""
        return sign * (x + step)
    def length(self): return len(self.items)
    async def later(self): return 1
    def each(self): yield from self.items
    @classmethod
    def named(cls): return cls.__name__
    class Parts:
        @staticmethod
        def static(x): return x
        @classmethod
        def made(cls): return cls.__name__
'''
VALUES = """
    import functools
    from lib.m import Cart
    class BigCart(Cart):
        @property
        def size(self): return self.stored
        @size.setter
        def size(self, value): self.stored = 2 * value
        @staticmethod
        @functools.cache
        def cached(x): return x
    NOTHING = None
    LIMIT = 5
"""


@pytest.fixture
def lib(upstream):
    upstream.write("lib/m.py", LIB)
    upstream.write("functions.py", FUNCTIONS)
    upstream.write("values.py", VALUES)
    return upstream


def adds(module, **providers):
    """A name that begins with `cart_` stands for a member."""
    targets = {name.replace("cart_", "Cart."): provider for name, provider in providers.items()}
    return "".join(f"{name}: {{add: 'lib.m:{name}', with: '{module}:{own}'}}\n" for name, own in targets.items())


def test_function_is_imported_at_its_first_call(lib):
    program = """
        import asyncio, inspect, pickle
        from lib.m import *
        print(inspect.signature(helper), helper.__doc__, pickle.loads(pickle.dumps(helper)) is helper)
        print(inspect.iscoroutinefunction(Cart.later), inspect.isgeneratorfunction(Cart.each))
        cart = Cart()
        print(checkout(), len(cart), asyncio.run(cart.later()), list(cart.each()), cart.static(3), cart.made(), cart.named())
    """
    patches = adds("functions", helper="helper", cart___len__="length", cart_later="later", cart_each="each")
    patches += adds("functions", cart_static="Parts.static", cart_made="Parts.made", cart_named="named")

    assert "NameError" in lib.failure(program)
    assert lib.output(program, patches).splitlines() == [
        "(x, step=Ellipsis, *, sign=1) Documented. True",
        "True True",
        "imported",
        "11 2 1 ['tea', 'jam'] 3 Cart Cart",
    ]
    assert set(lib.states(patches).values()) == {"applies"}


@pytest.mark.parametrize("first", ["lib.m", "values"])
def test_classes_values_and_descriptors_are_the_users_own_whichever_is_imported_first(lib, first):
    program = f"""
        import {first}, values
        from lib.m import *
        cart = Cart(); cart.size = 2
        print(BigCart is values.BigCart, NOTHING, Cart.LIMIT, cart.size, cart.cached(1))
    """
    patches = adds("values", BigCart="BigCart", NOTHING="NOTHING", cart_LIMIT="LIMIT")
    patches += adds("values", cart_size="BigCart.size", cart_cached="BigCart.cached")
    assert lib.output(program, patches) == "True None 5 4 1"


def test_use_before_the_supplier_has_run_is_an_error(lib):
    lib.write("values.py", "import lib.m\nlib.m.Late()\nclass Late: ...")
    assert "`with: values:Late` cannot be loaded: it is used before" in lib.failure(
        "import values", adds("values", Late="Late")
    )


def test_outcomes(lib):
    patches = adds("functions", checkout="helper", typo="helpre", twice="helper")
    patches += "again: {add: 'lib.m:twice', with: 'functions:length'}"
    assert list(lib.states(patches).values()) == ["obsolete", "broken", "conflict", "conflict"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("{add: 'lib.m:a'}", "exactly one of `with` and `code`"),
        ("{add: 'lib.m:a', with: 'values:LIMIT', code: '1'}", "exactly one of `with` and `code`"),
        ("{add: lib.new, with: values}", "use `file` for a new module"),
    ],
)
def test_bad_keys(lib, command, entry, said):
    status, _, errors = command("lint", lib.folder / lib.manifest(f"p: {entry}"))
    assert status == 2 and said in errors
