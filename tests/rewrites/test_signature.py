import pytest

MODEL = """
    class Base:
        def post(self, outputs, dest, clone=False):
            return ("base", outputs, dest, clone)
"""
CALLER = "def run(model, **outputs):\n    return model.post(outputs, 'dest', clone=True)"
PATCH = """
outputs:
  signature: lib.model:Base.post
  old: (self, output, dest, clone=False, local=None)
  to_old:
    output: outputs["default"]
    local: outputs.get("local")
  to_new:
    outputs: |
      {"default": output} if local is None else {"default": output, "local": local}
  old_call_if: not isinstance(output, dict)
  callers: [lib.caller]
"""
OLD = "def post(self, output, dest, clone=False)"
HEAD = "from lib.model import Base\nfrom lib.caller import run\n"


@pytest.fixture
def lib(upstream):
    upstream.write("lib/model.py", MODEL)
    upstream.write("lib/caller.py", CALLER)
    return upstream


@pytest.mark.parametrize(
    "override",
    [
        "def post(self, *args, **kwargs): return args[0]",
        "def post(self, outputs, dest, clone=False): return outputs",
        "def post(self, outputs, dest, clone=False, extra=None): return outputs",
        "def post(self, outputs, *args, **kwargs): return outputs",
    ],
)
def test_current_override_gets_the_call_as_it_was_made(lib, override):
    assert lib.output(f"{HEAD}class P(Base):\n {override}\nprint(run(P(), default=1))", PATCH) == "{'default': 1}"


@pytest.mark.parametrize(
    ("plugin", "expected"),
    [
        (f"class P(Base):\n {OLD}: return output + 1, dest, clone", "(2, 'dest', True)"),
        (f"class P:\n {OLD}: return output + 1", "2"),
        (f"class M:\n {OLD}: return output + 1\nclass P(M, Base): pass", "2"),
        (f"class P(Base):\n {OLD}: return super().post(output + 1, dest)", "('base', {'default': 2}, 'dest', False)"),
        (
            f"class A(Base):\n {OLD}: return output * 10\nclass P(A):\n {OLD}: return super().post(output + 1, dest)",
            "20",
        ),
        (
            "class A(Base):\n def post(self, outputs, dest, clone=False): return outputs\n"
            f"class P(A):\n {OLD}: return super().post(output + 1, dest)",
            "{'default': 2}",
        ),
        ("class P(Base):\n def post(me, out, to, clone): return out + 1, to", "(2, 'dest')"),
        ("class P(Base):\n def post(self, output, *args, **kwargs): return output + 1, args", "(2, ('dest',))"),
        ("class P:\n @staticmethod\n def post(output, dest, clone): return output + 1", "2"),
        ("class P(Base): pass\nP.post = lambda self, output, dest, clone: output + 1", "2"),
    ],
    ids=["plain", "duck", "mixin", "super", "two-old", "old-on-new", "own-names", "star", "static", "monkeypatch"],
)
def test_upstreams_call_reaches_an_old_override(lib, plugin, expected):
    program = f"{HEAD}{plugin}\nprint(run(P(), default=1))"
    assert "TypeError" in lib.failure(program)
    assert lib.output(program, PATCH) == expected


def test_old_override_is_reached_without_callers_and_by_old_calls(lib):
    program = f"{HEAD}class P(Base):\n {OLD}: return output\nprint(run(P(), default=1), P().post(2, 0), P().post(output=3, dest=0))"
    assert lib.output(program, PATCH.replace("callers: [lib.caller]", "")) == "1 2 3"


def test_class_that_inherits_nothing_and_mixins_other_users_are_left_alone(lib):
    program = f"""{HEAD}
class Mixin:
    {OLD}: return output
class Plugin(Mixin, Base): pass
class Duck(Mixin): pass
print(run(Plugin(), default=1), run(Duck(), default=2), Duck().post({{"default": 3}}, 0))
"""
    assert lib.output(program, PATCH) == "1 2 {'default': 3}"


def test_argument_with_nowhere_to_go_raises(lib):
    program = f"{HEAD}class P(Base):\n {OLD}: return output\nprint(run(P(), default=1, local=2))"
    assert "no place for the argument 'local'" in lib.failure(program, PATCH)
    assert lib.output(program, PATCH + "  drop: [local]") == "1"


ENGINE = """
engine:
  signature: lib.args:Args
  old: (..., disable_log=None, swap=None, gone=7)
  to_new: {enable_log: not disable_log}
  drop: [swap]
"""


@pytest.mark.parametrize(
    "header",
    [
        "import dataclasses\n@dataclasses.dataclass\nclass Args:",
        "import pydantic\nclass Args(pydantic.BaseModel, extra='forbid'):",
        "import pydantic\n@pydantic.dataclasses.dataclass(config={'extra': 'forbid'})\nclass Args:",
        "import msgspec\nclass Args(msgspec.Struct):",
    ],
    ids=["dataclass", "pydantic", "pydantic-dataclass", "msgspec"],
)
def test_generated_constructor_takes_old_arguments(upstream, header):
    upstream.write("lib/args.py", header + "\n    model: str = ''\n    enable_log: bool = False")
    program = f"""
        import dataclasses, pydantic
        from lib.args import Args
        {header.splitlines()[1] if "@" in header else ""}
        class Child(Args):
            extra: int = 0
        print(Args(model="m", disable_log=False).enable_log, Args(swap=4, gone=7).enable_log, Args().enable_log)
        child = Child(disable_log=False, extra=1)
        print(child.enable_log, child.extra)
        for arguments in ({{"gone": 8}}, {{"disable_log": True, "enable_log": True}}):
            try:
                Args(**arguments)
            except TypeError as error:
                print("no place" in str(error), "both" in str(error))
    """
    assert "disable_log" in upstream.failure(program)
    assert upstream.output(program, ENGINE) == "True False False\nTrue 1\nTrue False\nFalse True"


def test_constructor_that_a_base_generates_for_each_subclass(upstream):
    source = """
        import dataclasses
        @dataclasses.dataclass
        class Base:
            def __init_subclass__(cls): dataclasses.dataclass(cls)
        class Args(Base):
            size: int = 0
    """
    upstream.write("lib/args.py", source)
    manifest = "a: {signature: 'lib.args:Args', old: '(..., width=None)', to_new: {size: width}}"
    assert upstream.output("from lib.args import Args; print(Args(width=2))", manifest) == "Args(size=2)"


def test_old_keyword_is_caught_before_kwargs_swallows_it(upstream):
    upstream.write("lib/args.py", "class Args:\n def __init__(self, model, **kwargs): print(model, kwargs)")
    program = "from lib.args import Args; Args('m', swap=1, disable_log=True, x=2, gone=7); Args('m', x=2)"
    assert upstream.output(program, ENGINE) == "m {'x': 2, 'enable_log': False}\nm {'x': 2}"


def test_constructor_that_was_deleted(upstream):
    upstream.write("lib/data.py", "import typing\nclass Sampler(typing.Generic[typing.AnyStr]): pass")
    program = """
        from lib.data import Sampler
        class Other:
            def __init__(self, size): print("other", size)
        class Both(Sampler, Other): pass
        Both(3)
        class Mine(Sampler):
            def __init__(self, data): super().__init__(data); print("mine", data)
        Mine([1]); Sampler(data_source=1); Sampler()
    """
    assert "TypeError" in upstream.failure(program)
    manifest = "a: {signature: 'lib.data:Sampler', old: '(self, data_source=None)', drop: data_source}"
    assert upstream.output(program, manifest) == "other 3\nmine [1]"


def test_old_constructor_of_a_subclass_and_unrelated_ones(upstream):
    upstream.write("lib/impl.py", "class Impl:\n def __init__(self, heads, config): self.seen = heads, config")
    program = """
        from lib.impl import Impl
        class Old(Impl):
            def __init__(self, heads, scale): super().__init__(heads, scale=scale * 2)
        class Unrelated(Impl):
            def __init__(self, name, size): self.seen = name, size
        print(Old(1, config={"scale": 2}).seen, Unrelated("a", {"scale": 2}).seen)
    """
    manifest = """
        a:
          signature: lib.impl:Impl.__init__
          old: (self, heads, scale)
          to_new: {config: dict(scale=scale)}
          to_old:
            scale: config["scale"]
    """
    assert "TypeError" in upstream.failure(program)
    assert upstream.output(program, manifest) == "(1, {'scale': 4}) ('a', {'scale': 2})"


def test_every_kind_of_callable_stays_its_kind(upstream):
    source = """
        async def coroutine(new): return new
        def generator(new): return (yield new)
        async def stream(new): yield (yield new)
        class K:
            @classmethod
            def made(cls, new): return cls.__name__, new
            @staticmethod
            def static(new): return new
    """
    upstream.write("lib/kinds.py", source)
    names = ["coroutine", "generator", "stream", "K.made", "K.static"]
    manifest = "\n".join(
        f"{name}: {{signature: 'lib.kinds:{name}', old: (old), to_new: {{new: old + 1}}}}" for name in names
    )
    program = """
        import asyncio, inspect, pickle
        from lib.kinds import *
        class Sub(K):
            @classmethod
            def made(cls, old): return super().made(old=old)
        async def main():
            items = stream(old=1)
            return await coroutine(old=1), await items.__anext__(), await items.asend("sent")
        print(*asyncio.run(main()), next(generator(old=1)), K().static(old=1), *Sub.made(old=1))
        print(inspect.iscoroutinefunction(coroutine), inspect.isgeneratorfunction(generator))
        print(inspect.isasyncgenfunction(stream), inspect.signature(K.made), pickle.loads(pickle.dumps(stream)) is stream)
    """
    assert "unexpected keyword argument 'old'" in upstream.failure(program)
    assert upstream.output(program, manifest) == "2 2 sent 2 2 Sub 2\nTrue True\nTrue (new) True"


def test_new_parameter_is_kept_from_an_override_that_lacks_it(upstream):
    upstream.write("lib/platform.py", "class P:\n @classmethod\n def backend(cls, name, heads=None): ...")
    program = """
        from lib.platform import P
        class Mine(P):
            @classmethod
            def backend(cls, name): return name
        print(Mine.backend("a", heads=None), Mine.backend("b", heads=8))
    """
    manifest = "a: {signature: 'lib.platform:P.backend', old: '(cls, name)'%s}"
    assert "no place for the argument 'heads'" in upstream.failure(program, manifest % "")
    assert upstream.output(program, manifest % ", drop: [heads]") == "a b"


def test_outcomes(upstream):
    upstream.write("lib/f.py", "\n".join(f"def {name}(a, b=1): ..." for name in "fghijk"))
    manifest = """
        same: {signature: 'lib.f:f', old: '(a, b=1)'}
        older: {signature: 'lib.f:g', old: '(a, b=1, c=2)', to_new: {z: a}}
        still-there: {signature: 'lib.f:h', old: '(..., b=1)', drop: b}
        gone: {signature: 'lib.f:absent', old: (a)}
        no-source: {signature: 'lib.f:i', old: (x)}
        typo: {signature: 'lib.f:j', old: (x), to_new: {a: y}}
        no-call: {signature: 'lib.f:k', old: '(a, b, c)', callers: lib}
    """
    assert list(upstream.states(manifest).values()) == ["obsolete"] * 3 + ["broken"] * 4


def test_mapping_may_subscript_a_parameter_whose_default_is_none(upstream):
    upstream.write("lib/m.py", "def f(a, size): return size")
    patch = (
        "p:\n  signature: lib.m:f\n  old: (a, *, options=None)\n  to_new:\n    size: options['size'] if options else 8"
    )
    assert upstream.output("from lib.m import f; print(f(0), f(0, options={'size': 2}))", patch) == "8 2"


def test_mappings_are_evaluated_as_written(upstream):
    upstream.write("lib/m.py", "def f(rest, size): return rest, size")
    patch = (
        "p:\n  signature: lib.m:f\n  old: (options)\n  to_new:\n    size: options.pop('size')\n    rest: dict(options)"
    )
    assert upstream.output("from lib.m import f; print(f({'size': 2, 'x': 1}))", patch) == "({'x': 1}, 2)"


def test_mapping_reads_a_global_of_any_name(upstream):
    upstream.write("lib/m.py", "adapted = 5\ndef f(a, size): return size")
    patch = "p: {signature: 'lib.m:f', old: (a), to_new: {size: a + adapted}}"
    assert upstream.output("from lib.m import f; print(f(1))", patch) == "6"


@pytest.mark.parametrize("more", ["", ", *rest"])
@pytest.mark.parametrize("bases", ["class P(Base):", "class M:"])
def test_a_plugins_own_names_do_not_reach_into_an_adapter(lib, bases, more):
    program = f"""{HEAD}{bases}
 def post(self, output, dest, clone=False{more}): return output
if "M" in globals():
 class P(M, Base): pass
isinstance = dict = len = min = type = None
print(P().post({{"default": 1}}, "dest"), P().post(2, "dest"))"""
    assert lib.output(program, PATCH) == "1 2"


BUFFER = """
buffer:
  signature: lib.buffer:Buffer
  old: (..., {listed}kilobytes=None)
  to_new:
    size: size if kilobytes is None else kilobytes * 1024
"""


@pytest.mark.parametrize(
    ("listed", "call"),
    [("", "Buffer(0, kilobytes=2)"), ("size=None, ", "Buffer(kilobytes=2)")],
    ids=["given", "listed"],
)
def test_mapping_reads_the_required_parameter_that_it_makes(upstream, listed, call):
    upstream.write("lib/buffer.py", "class Buffer:\n    def __init__(self, size): self.size = size")
    program = f"from lib.buffer import Buffer\nprint({call}.size, Buffer(3).size)"

    assert "unexpected keyword argument 'kilobytes'" in upstream.failure(program)
    assert upstream.output(program, BUFFER.format(listed=listed)) == "2048 3"


def test_subclass_that_lacks_what_a_mapping_reads_refuses_the_old_argument(upstream):
    upstream.write("lib/buffer.py", "class Buffer:\n    def __init__(self, size=1): self.size = size")
    program = """from lib.buffer import Buffer
class Page(Buffer):
    def __init__(self): super().__init__(kilobytes=4)
"""
    manifest = BUFFER.format(listed="") + "  old_call_if: size < 0"

    assert upstream.output(program + "print(Page().size)", manifest) == "4096"
    assert "no place for the argument 'kilobytes'" in upstream.failure(program + "Page(kilobytes=1)", manifest)


def test_mapping_reads_a_current_parameter_that_no_source_shows(upstream):
    source = "def base():\n    class Base:\n        def __init__(self, size=1): self.size = size\n    return Base\n"
    upstream.write("lib/buffer.py", source + "class Buffer(base()): pass")
    program = "from lib.buffer import Buffer\nprint(Buffer(kilobytes=2).size, Buffer(3, kilobytes=None).size)"

    assert upstream.output(program, BUFFER.format(listed="")) == "2048 3"
