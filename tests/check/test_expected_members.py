"""Members that upstream comes to expect without making them abstract. Each plugin is run on both releases."""

import pytest

STAGE = "class Stage:\n    {}\ndef boot(stage): stage.make_empty()"


@pytest.mark.parametrize(
    ("body", "runs", "findings"),
    [
        ("pass", False, ["warning new-abstract-method"]),
        ("def make_empty(self): pass", True, []),
        ("def __init__(self): self.make_empty = list", True, []),
    ],
)
def test_an_inherited_method_becomes_a_bare_annotation(upgrade, body, runs, findings):
    old, new = STAGE.format("def make_empty(self): pass"), STAGE.format("make_empty: object")
    plugin = f"import lib\nclass Mine(lib.Stage):\n    {body}\nlib.boot(Mine())"
    assert upgrade(old, new, plugin) == (runs, findings)


def test_a_property_may_become_a_dataclasss_field(upgrade):
    lib = "from dataclasses import dataclass\n@dataclass\nclass Spec:\n    {}\ndef boot(cls): cls({}).size"
    old, new = lib.format("@property\n    def size(self): return 1", ""), lib.format("size: int", "1")
    assert upgrade(old, new, "import lib\nclass Mine(lib.Spec): pass\nlib.boot(Mine)") == (True, [])


PROTOCOL = """
from typing import Protocol
class Model(Protocol):
    def __init__(self, config): ...
    def forward(self, token_ids): ...
    {}
def boot(model):
    model.forward([])
    {}
"""
MODEL = """
import lib
class Mine:
    def __init__(self, config): pass
    def forward(self, token_ids): pass
    {}
class Layer:
    def __init__(self, size): pass
    def forward(self, hidden): pass
lib.boot(Mine(None))
"""


@pytest.mark.parametrize(
    ("body", "runs", "findings"),
    [("", False, ["warning new-abstract-method"]), ("def embed(self): pass", True, [])],
)
def test_a_protocol_that_a_class_met_gains_a_method(upgrade, body, runs, findings):
    old, new = PROTOCOL.format("", ""), PROTOCOL.format("def embed(self): ...", "model.embed()")
    assert upgrade(old, new, MODEL.format(body)) == (runs, findings)


SCHEDULER = """
from abc import ABC
class Interface(ABC):
    pass
class Scheduler(Interface):
    def __init__(self):
        self.cache_link = None
def boot(scheduler, other):
    {}
"""
OWN_SCHEDULER = "import lib, types\nclass Mine(lib.Interface):\n    {}\nlib.boot(Mine(), lib.Scheduler())"


@pytest.mark.parametrize(
    ("read", "body", "runs", "findings"),
    [
        ("scheduler.cache_link", "pass", False, ["warning new-abstract-method"]),
        ("scheduler.cache_link", "cache_link = None", True, []),
        ("scheduler.cache_link", "def __getattr__(self, name): pass", True, []),
        ("other.cache_link", "pass", True, []),
        ('hasattr(scheduler, "cache_link") and scheduler.cache_link', "pass", True, []),
    ],
)
def test_upstream_comes_to_read_what_only_its_own_heir_sets(upgrade, read, body, runs, findings):
    assert upgrade(SCHEDULER.format("pass"), SCHEDULER.format(read), OWN_SCHEDULER.format(body)) == (runs, findings)


POOL = "class BlockPool:\n    def __init__(self):\n        self.hash_size = 1\ndef boot(block_pool):\n    {}"
OWN_POOL = "import lib\nclass Mine(lib.BlockPool):\n    def __init__(self): {}\nlib.boot(Mine())"


@pytest.mark.parametrize(
    ("body", "runs", "findings"),
    [
        ("pass", False, ["warning missing-initialisation"]),
        ("self.hash_size = 2", True, []),
        ("super().__init__()", True, []),
    ],
)
def test_upstream_comes_to_read_what_a_skipped_constructor_sets(upgrade, body, runs, findings):
    old, new = POOL.format("pass"), POOL.format("block_pool.hash_size")
    assert upgrade(old, new, OWN_POOL.format(body)) == (runs, findings)


OUTPUT = """
class Output:
    size = 0
    {}
class Scheduler:
    def schedule(self) -> Output: pass
def boot(scheduler):
    output = scheduler.schedule()
    {}
"""
OWN_OUTPUT = """
import lib
class MyOutput{}:
    size = 1
class Mine(lib.Scheduler):
    def schedule(self) -> MyOutput: return MyOutput()
lib.boot(Mine())
"""


@pytest.mark.parametrize(
    ("bases", "runs", "findings"), [("", False, ["warning new-abstract-method"]), ("(lib.Output)", True, [])]
)
def test_an_override_returns_a_look_alike_of_its_bases_result(upgrade, bases, runs, findings):
    old, new = OUTPUT.format("", ""), OUTPUT.format("is_pending = False", "output.is_pending")
    assert upgrade(old, new, OWN_OUTPUT.format(bases)) == (runs, findings)


WORKERS = """
class Base:
    def load_model(self): pass
    def init_cache(self): raise NotImplementedError
class Worker(Base):
    model_runner = None
    def load_model(self): pass
    {}
class Pool:
    def send(self, name, args): getattr(self.worker, name)(*args)
def boot(worker, extension=object):
    assert not any(hasattr(Worker, name) for name in vars(extension) if name[0] != "_")
    pool = Pool()
    pool.worker = worker
    pool.send("load_model", args=())
    {}
"""


def test_a_sibling_comes_to_implement_what_its_base_only_raises_for(upgrade):
    new = WORKERS.format("def init_cache(self): pass", 'pool.send("init_cache", args=())')
    plugin = "import lib\nclass Mine(lib.Base): pass\nlib.boot(Mine())"
    assert upgrade(WORKERS.format("", ""), new, plugin) == (False, ["warning new-abstract-method"])


EXTENSION = """
import lib
class Extension:
    def {}(self): return self.model_runner
class Client:
    def update_weights(self): return self.session
lib.boot(lib.Worker(), Extension)
"""


@pytest.mark.parametrize(
    ("name", "runs", "findings"), [("update_weights", False, ["warning dead-override"]), ("my_update", True, [])]
)
def test_the_extended_class_gains_a_method_of_the_extensions(upgrade, name, runs, findings):
    new = WORKERS.format("def update_weights(self): pass", 'pool.send("update_weights", args=())')
    assert upgrade(WORKERS.format("", ""), new, EXTENSION.format(name)) == (runs, findings)
