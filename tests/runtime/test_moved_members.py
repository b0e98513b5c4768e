import pytest

RENAME = "embed: {moved: 'lib.model:Model.old', to: 'lib.model:Model.new'}"
MODEL = """
    class Model:
        def new(self): return "base"
        def run(self): return self.new()
"""


@pytest.mark.parametrize(
    ("plugin", "expected"),
    [
        ("class P(Model): pass", "base base"),
        ("class P(Model):\n def old(self): return 'plugin'", "plugin plugin"),
        ("class P(Model):\n def new(self): return 'plugin'", "plugin plugin"),
        ("class P(Model):\n def old(self): return super().old() + '+'", "base+ base+"),
        ("class M:\n def old(self): return super().old() + 'm'\nclass P(M, Model): pass", "basem basem"),
        (
            "class A(Model):\n def old(self): return super().old() + 'a'\n"
            "class P(A):\n def new(self): return super().new() + 'p'",
            "baseap baseap",
        ),
        ("class P(Model):\n def old(self): return self.new()", "base base"),
        ("P = Model; saved = P.old; P.old = lambda self: saved(self) + '!'", "base! base!"),
        ("P = Model; P.new = lambda self: 'patched'", "patched patched"),
    ],
    ids=["plain", "old", "new", "super", "mixin", "stack", "own-shim", "assign-old", "assign-new"],
)
def test_renamed_method_works_under_both_names(upstream, plugin, expected):
    upstream.write("lib/model.py", MODEL)
    program = f"from lib.model import Model\n{plugin}\nprint(P().run(), P().old())"
    assert upstream.run(program).stdout.strip() != expected or "self.new" in plugin
    assert upstream.output(program, RENAME) == expected


def test_assignment_on_an_instance_reaches_upstream(upstream):
    upstream.write("lib/model.py", MODEL)
    program = "from lib.model import Model\nm = Model(); m.old = lambda: 'mine'; print(m.run(), m.old(), Model().run())"
    assert upstream.output(program, RENAME) == "mine mine base"


def test_mixin_is_unchanged_for_other_classes(upstream):
    upstream.write("lib/model.py", MODEL)
    program = """
        from lib.model import Model
        class Mixin:
            def old(self): return "mixin"
        class Plugin(Mixin, Model): pass
        class Other:
            def new(self): return "other"
        class Unrelated(Mixin, Other): pass
        print(Plugin().run(), Unrelated().new(), hasattr(Mixin(), "new"))
    """
    assert upstream.output(program, RENAME) == "mixin other False"


def test_old_override_satisfies_an_abstract_method(upstream):
    upstream.write("lib/model.py", "import abc\nclass Model(abc.ABC):\n @abc.abstractmethod\n def new(self): ...")
    program = "from lib.model import Model\nclass P(Model):\n def old(self): return 1\nprint(P().new())"
    assert "abstract" in upstream.failure(program)
    assert upstream.output(program, RENAME) == "1"


def test_runtime_checkable_protocol_demands_nothing_more(upstream):
    source = "import typing\n@typing.runtime_checkable\nclass Model(typing.Protocol):\n def new(self): return 'base'"
    upstream.write("lib/model.py", source)
    program = """
        from lib.model import Model
        class Duck:
            def new(self): ...
        class Plugin(Model):
            def old(self): return super().old() + "+"
        print(isinstance(Duck(), Model), issubclass(Duck, Model), isinstance(1, Model), Plugin().new())
    """
    assert upstream.output(program, RENAME) == "True True False base+"


@pytest.mark.parametrize(
    "header",
    [
        "import dataclasses\n@dataclasses.dataclass\nclass Model:",
        "import dataclasses\n@dataclasses.dataclass(slots=True)\nclass Model:",
        "import pydantic\nclass Model(pydantic.BaseModel, extra='forbid'):",
        "import pydantic\n@pydantic.dataclasses.dataclass\nclass Model:",
        "import msgspec\nclass Model(msgspec.Struct, array_like=True):",
    ],
    ids=["dataclass", "slots", "pydantic", "pydantic-dataclass", "msgspec"],
)
def test_renamed_field_reads_writes_and_constructs(upstream, header):
    upstream.write("lib/model.py", header + "\n    new: int = 0")
    decorator = header.splitlines()[1] if "@" in header else ""
    program = f"""
        import dataclasses, inspect, pickle, pydantic
        from lib.model import Model
        {decorator}
        class Child(Model):
            extra: int = 1
        for cls in (Model, Child, Child):
            value = cls(old=3)
            value.old += 1
            print(value.new, cls(new=5).old, pickle.loads(pickle.dumps(value)).old, *inspect.signature(cls).parameters)
        try:
            Model(old=1, new=2)
        except TypeError as error:
            print(error)
    """
    assert "old" in upstream.failure(program)
    expected = "4 5 4 new\n4 5 4 new extra\n4 5 4 new extra\nModel() got both 'old' and its other name 'new'"
    assert upstream.output(program, RENAME) == expected


def test_struct_keeps_its_wire_layout(upstream):
    upstream.write("lib/model.py", "from msgspec import Struct\nclass Model(Struct, tag=True):\n a: int\n new: int = 0")
    program = """
        import msgspec
        from lib.model import Model
        data = msgspec.json.encode(Model(1, old=2))
        print(data.decode(), msgspec.json.decode(data, type=Model).old, Model.__struct_fields__)
    """
    assert upstream.output(program, RENAME) == """{"type":"Model","a":1,"new":2} 2 ('a', 'new')"""


def test_member_moved_to_a_path(upstream):
    upstream.write("lib/engine.py", "class Engine:\n def __init__(self, config): self.config = config")
    program = """
        from types import SimpleNamespace
        from lib.engine import Engine
        engine = Engine(SimpleNamespace(scheduler=1))
        engine.scheduler += 1
        print(engine.config.scheduler)
    """
    assert "no attribute 'scheduler'" in upstream.failure(program)
    manifest = "a: {moved: 'lib.engine:Engine.scheduler', to: 'lib.engine:Engine.config.scheduler'}"
    assert upstream.output(program, manifest) == "2"


def test_class_attribute_enum_member_and_their_overrides(upstream):
    upstream.write("lib/model.py", "import enum\nclass Model: new = 1\nclass Kind(enum.Enum): NEW = 1")
    program = "from lib.model import *\nclass P(Model): old = 2\nprint(Model.old, P.new, P().old, Kind.OLD, len(Kind))"
    manifest = RENAME + "\nk: {moved: 'lib.model:Kind.OLD', to: 'lib.model:Kind.NEW'}"
    assert upstream.output(program, manifest) == "1 2 2 Kind.NEW 1"


@pytest.mark.parametrize("owner", ["class Layer: pass", "def Layer(): pass"])
def test_static_member_that_became_a_function(upstream, owner):
    upstream.write("lib/layer.py", owner + "\ndef mapping(x): return x + 1")
    manifest = "a: {moved: 'lib.layer:Layer.mapping', to: 'lib.layer:mapping'}"
    assert upstream.output("from lib.layer import Layer; print(Layer.mapping(1))", manifest) == "2"


def test_member_of_a_class_that_moved(upstream):
    upstream.write("lib/model.py", MODEL)
    manifest = (
        "c: {moved: 'lib.gone:Old', to: 'lib.model:Model'}\nm: {moved: 'lib.gone:Old.old', to: 'lib.model:Model.new'}"
    )
    assert upstream.output("from lib.gone import Old; print(Old().old())", manifest) == "base"


@pytest.mark.parametrize(
    ("decorator", "bases"),
    [
        ("@dataclasses.dataclass", ""),
        ("@dataclasses.dataclass(slots=True, frozen=True)", ""),
        ("@pydantic.dataclasses.dataclass", ""),
        ("", "pydantic.BaseModel"),
        ("", "msgspec.Struct"),
    ],
    ids=["dataclass", "slots", "pydantic-dataclass", "pydantic", "msgspec"],
)
def test_subclass_that_redeclares_the_old_field_has_one_field(upstream, decorator, bases):
    imports = "import dataclasses, inspect, msgspec, pydantic"
    upstream.write("lib/model.py", f"{imports}\n{decorator}\nclass Model({bases}):\n new: int = 0\n last: int = 0")
    program = f"""
        {imports}
        from lib.model import Model
        {decorator}
        class Child(Model):
            old: int = 5
        print(Child().new, Child().old, Child(old=3).new, Child(new=4).old, *inspect.signature(Child).parameters)
    """
    assert upstream.output(program) == "0 5 0 5 new last old"
    assert upstream.output(program, RENAME) == "5 5 3 4 new last"


def test_dataclass_is_copied_with_a_field_replaced_by_its_old_name(upstream):
    upstream.write("lib/model.py", "import dataclasses\n@dataclasses.dataclass\nclass Model:\n new: int = 0")
    program = "import dataclasses\nfrom lib.model import Model\nprint(dataclasses.replace(Model(1), old=4))"
    assert "unexpected keyword argument 'old'" in upstream.failure(program)
    assert upstream.output(program, RENAME) == "Model(new=4)"


def test_subclass_with_a_slot_of_the_old_name(upstream):
    upstream.write("lib/model.py", "class Model:\n __slots__ = ()\n new = 1\n def run(self): return self.new")
    program = "from lib.model import Model\nclass P(Model): __slots__ = ('old',)\np = P(); p.old = 2; print(p.run())"
    assert upstream.output(program) == "1"
    assert upstream.output(program, RENAME) == "2"


def test_class_attribute_is_set_through_its_old_name_and_by_a_mixin(upstream):
    upstream.write("lib/model.py", "class Model:\n new = 1\n def run(self): return self.new")
    program = """
        from lib.model import Model
        class Mixin: old = 2
        class Mixed(Mixin, Model): pass
        for value in (5, 6):
            Model.old = value
            print(Model().run(), Model.old, Mixed().run())
    """
    assert upstream.output(program) == "1 5 1\n1 6 1"
    assert upstream.output(program, RENAME) == "5 5 2\n6 6 2"


@pytest.mark.parametrize("create", [False, True])
def test_mock_of_an_objects_old_field_is_undone(upstream, create):
    upstream.write("lib/model.py", "class Model:\n def __init__(self): self.new = 1")
    program = f"""
        from unittest import mock
        from lib.model import Model
        model = Model()
        with mock.patch.object(model, "old", 2, create={create}):
            print(model.new)
        print(model.new)
    """
    assert upstream.output(program, RENAME) == "2\n1"


def test_unused_aliases_are_invisible(upstream):
    source = """
        class Model:
            def __init__(self): self.size = 1
            def new(self): return "base"
            def probe(self): return getattr(self, "old", None), hasattr(self, "width"), hasattr(Model, "old")
    """
    upstream.write("lib/model.py", source)
    program = """
        import copy, inspect, pickle
        from lib.model import Model
        class Plugin(Model):
            def new(self): return "plugin"
        for cls in (Model, Plugin):
            print(cls().probe(), dir(cls()), vars(copy.copy(cls())), pickle.dumps(cls()))
            print([name for name, _ in inspect.getmembers(cls, inspect.isfunction)])
            print([name for name in dir(cls) if callable(getattr(cls, name))])
    """
    manifest = RENAME + "\nwidth: {moved: 'lib.model:Model.width', to: 'lib.model:Model.size'}"
    assert upstream.output(program, manifest) == upstream.output(program)


def test_upstreams_own_stale_use_of_an_old_name_is_served(upstream):
    upstream.write("lib/model.py", MODEL + "        def stale(self): return self.old()")
    program = "from lib.model import Model; print(Model().stale())"
    assert "no attribute 'old'" in upstream.failure(program)
    assert upstream.output(program, RENAME) == "base"


def test_class_that_needs_a_missing_library_is_passed_over(upstream):
    source = "try:\n import absent\n class Model:\n  def new(self, s): ...\nexcept ImportError:\n Model = None"
    upstream.write("lib/model.py", source)
    manifest = RENAME + "\ns: {signature: 'lib.model:Model.new', old: '(self, ms)', to_new: {s: ms}}"
    assert upstream.output("from lib.model import Model; print(Model)", manifest) == "None"


def test_class_that_a_decorator_made_an_object_is_refused(upstream):
    upstream.write("lib/model.py", "@lambda cls: cls()\nclass Model:\n def new(self): ...")
    assert "PatchError: the alias old needs a class" in upstream.failure("import lib.model", RENAME)
