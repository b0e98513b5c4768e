"""Objects whose class only a name tells. Each plugin is run on both releases."""

import pytest

pytestmark = pytest.mark.usefixtures("arguments_are_unknown")

CONFIGS = """
class Tensor:
    {0}: int = 0
class CacheConfig:
    {1}: int = 0
    tensors: list[Tensor] = [Tensor()]
class Engine:
    cache_config = CacheConfig()
"""
OLD, NEW = CONFIGS.format("users", "task"), CONFIGS.format("layers", "runner")
PLUGIN = "import lib\ndef use(engine):\n    {}\nuse(lib.Engine())"


@pytest.mark.parametrize(
    "code",
    [
        "for tensor in engine.cache_config.tensors: tensor.users",
        "[tensor.users for tensor in engine.cache_config.tensors]",
        "getattr(engine.cache_config, 'task')",
        "assert hasattr(engine.cache_config, 'task')",
        "if not hasattr(engine.cache_config, 'task'): raise ValueError",
        "for key, value in {'task': 1}.items():\n"
        "        if hasattr(engine.cache_config, key): setattr(engine.cache_config, key, value)\n"
        "        else: raise ValueError(key)",
    ],
)
def test_what_is_reached_from_a_variable_that_is_named_after_a_class(upgrade, code):
    assert upgrade(OLD, NEW, PLUGIN.format(code)) == (False, ["error missing-member"])


@pytest.mark.parametrize(
    "code",
    [
        "getattr(engine.cache_config, 'tensors')",
        "if hasattr(engine.cache_config, 'task'): pass",
        "if hasattr(engine.cache_config, 'runner'): pass\n    elif hasattr(engine.cache_config, 'task'): pass\n    else: raise ValueError",
    ],
)
def test_a_member_that_is_there_or_is_only_asked_for(upgrade, code):
    assert upgrade(OLD, NEW, PLUGIN.format(code)) == (True, [])


SERVING = "class Serving:\n    def {0}(self): return 1\ndef boot(serving): return serving.{0}()"
SERVINGS = (SERVING.format("create_embedding"), SERVING.format("embed"))


@pytest.mark.parametrize(
    "plugin",
    [
        "def use(serving):\n    if serving.create_embedding:\n        pass",
        "def use(serving: 'Serving'): serving.create_embedding()\nif TYPE_CHECKING:\n    from lib.long_gone import Serving",
    ],
    ids=["the colon of an if is no annotation", "an annotation that neither release bears out"],
)
def test_a_lost_name_is_not_hidden(upgrade, plugin):
    plugin = f"import lib\nfrom typing import TYPE_CHECKING\n{plugin}\nuse(lib.Serving())"
    assert upgrade(*SERVINGS, plugin) == (False, ["error missing-member"])


def test_a_static_method_is_known_by_its_name_too(upgrade):
    lib = "class Backend:\n    @staticmethod\n    def get_cache_shape(blocks{}): pass"
    plugin = "import lib\ndef use(backend): backend.get_cache_shape(1)\nuse(lib.Backend)"
    assert upgrade(lib.format(""), lib.format(", heads"), plugin) == (False, ["error bad-call"])
    assert upgrade(lib.format(""), lib.format(", heads=1"), plugin) == (True, [])


def test_a_field_that_a_factory_fills_goes_by_its_name(upgrade):
    lib = (
        "class CacheManager:\n    @classmethod\n    def create(cls): return cls()\n    def {}(self): pass\n"
        "class Scheduler:\n    def __init__(self, kind=CacheManager): self.cache_manager = kind.create()"
    )
    plugin = "import lib\nclass Mine(lib.Scheduler):\n    def step(self): self.cache_manager.free()\nMine().step()"
    assert upgrade(lib.format("free"), lib.format("release"), plugin) == (False, ["error missing-member"])
