"""What an expression is. The cautious resolver of `fix` and the eager one of `check` know the same."""

import pytest

from tests.support.plugin_model import resolver_of

LIB = """
class Config: ...
class Other: ...
_hidden = Config()
class Engine:
    declared: Config
    def __init__(self, config: Config): self.config = config
    @property
    def computed(self) -> "Config | None": ...
def load() -> Config: ...
"""
HEADER = "import sys, lib\nfrom typing import *\nfrom lib import Config, Engine, Other\n"


def probed(tmp_path, source, cautious):
    """What the argument of `probe(...)` is: "Config()" for an instance."""
    files = {
        "lib/__init__.py": LIB,
        "plug/shared.py": "from lib import *\nsettings = load()",
        "plug/main.py": HEADER + source,
    }
    resolver, main = resolver_of(tmp_path, files, cautious=cautious)
    value = resolver.of(main, main.scopes.parents[main.scopes.names["probe"][0]].args[0])
    return value and str(value.target) + ("()" if value.is_instance else "")


@pytest.mark.parametrize("cautious", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        "probe(sys.modules['lib'].Config())",
        "probe(lib.load())",
        "probe(Engine().config)",
        "probe(Engine().declared)",
        "probe(Engine().computed)",
        "from .shared import settings\nprobe(settings)",
        "from .shared import *\nprobe(load())",
        "def f(c: 'Optional[Annotated[Config, 1]]'): probe(c)",
        "def f(cls: type[Config]): probe(cls())",
        "async def own() -> Config: ...\nasync def f(): probe(await own())",
        "c: Config = unknown()\nprobe(c)",
        "c: Other = Config()\nprobe(c)",
        "c = None\ndef start():\n global c\n c = Config()\ndef f(): probe(c)",
        "if (c := Config()): probe(c)",
        "class P(Engine):\n def f(self): probe(self.config)",
        "class P:\n def __init__(self, e: Engine): self.c = e.config\n def f(self): probe(self.c)",
    ],
)
def test_ways_to_an_instance(tmp_path, source, cautious):
    assert probed(tmp_path, source, cautious) == "lib:Config()"


@pytest.mark.parametrize(
    "source",
    [
        "c = Other()\nc = Config()\nprobe(c)",
        "c = Config()\nprobe(c)\nc = unknown()",
        "class P:\n def __init__(self): self.c = Config()\n def f(self):\n  self.c = self.c.copy()\n  probe(self.c)",
    ],
)
def test_only_a_report_may_rest_on_the_likeliest_binding(tmp_path, source):
    assert probed(tmp_path, source, cautious=False) == "lib:Config()"
    assert probed(tmp_path, source, cautious=True) is None


@pytest.mark.parametrize("cautious", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        "def f(Config): probe(Config())",
        "def f(c: Config | Other): probe(c)",
        "def f(*c: Config): probe(c)",
        "probe(len)",
        "from lib import *\nprobe(_hidden)",
    ],
)
def test_what_is_not_evident(tmp_path, source, cautious):
    assert probed(tmp_path, source, cautious) is None


def test_rewritten_file_is_read_again_and_the_disk_is_left_alone(tmp_path):
    _, main = resolver_of(tmp_path, {"plug/main.py": "class A: ..."})
    assert [node.name for node in main.scopes.classes] == ["A"]
    main.rewrite(b"class B: ...")
    assert [node.name for node in main.scopes.classes] == ["B"] and main.words == {"class", "B"}
    assert (tmp_path / "plug/main.py").read_text() == "class A: ..."
