"""`fix --from`: upstream's change goes into the plugin's copy, which is then run; or the copy is left."""

import textwrap
from types import SimpleNamespace

import pytest

from tests.support.plugin_model import write_files

OLD = """\
class Runner:
    def __init__(self):
        self.offset = 0

    def finish(self, shared, routed, scale):
        routed = [each * scale for each in routed]
        total = [a + b for a, b in zip(shared, routed)]
        largest = max(total)
        return [round(each / largest, 3) for each in total]
"""
METHOD = OLD[OLD.index("    def finish") :].replace(", 3)", ", 1)")
HEIR = "from lib.ops import Runner\n\n\nclass Mine(Runner):\n" + METHOD
STRANGER = "class Mine:\n" + METHOD
ASSIGNED = (
    "from lib.ops import Runner as Mine\n\n\n"
    + textwrap.dedent(METHOD).replace("finish", "mine")
    + "\n\nMine.finish = mine\n"
)
PROGRAM = "from plugin.main import Mine; print(Mine().finish([1, 1], [1, 3], 2))"


@pytest.fixture
def merge(upstream, command, monkeypatch):
    """Fix a plugin, twice. Returns the status, what was listed, and the plugin's text."""

    def run(plugin, new, old=OLD, **others):
        write_files(upstream.folder / "old/lib", {"__init__.py": "", "ops.py": old})
        for name, text in {"__init__": "", "ops": new, **others}.items():
            upstream.write(f"lib/{name}.py", text)
        file = upstream.write("plugin/main.py")
        file.write_bytes(plugin.encode())
        monkeypatch.chdir(upstream.folder)
        arguments = ["fix", "site/plugin", "--from", "old", "--against", "site/lib"]
        status, _, errors = command(*arguments)
        assert command(*arguments, "--diff")[:2] == (status, "")
        return status, errors, file.read_bytes().decode()

    return run


@pytest.mark.parametrize("plugin", [HEIR, STRANGER, ASSIGNED, HEIR.replace("\n", "\r\n")], ids=range(4))
def test_the_copy_gets_upstreams_change_and_keeps_its_own(upstream, merge, plugin):
    assert merge(plugin, OLD.replace("a + b", "a + 2 * b")) == (0, "", plugin.replace("a + b", "a + 2 * b"))
    assert upstream.output(PROGRAM) == "[0.4, 1.0]"


def test_new_names_are_imported_and_no_module_is_loaded_earlier(upstream, merge):
    new = "import math\nfrom .slow import BIAS\ndef top(values): return max(values)\n"
    new += OLD.replace("max(total)", "math.floor(top(total) + BIAS + self.offset)")
    status, _, text = merge(HEIR, new, slow="BIAS = int('3')")
    assert status == 0
    assert text.startswith(
        "from lib.ops import Runner\nfrom lib.ops import top\nfrom lib.slow import BIAS\nimport math\n"
    )
    assert upstream.output(PROGRAM) == "[0.3, 0.7]"

    assert merge(STRANGER, new.replace(" + self.offset", ""), slow="BIAS = int('3')")[0] == 0
    assert upstream.output("import plugin.main, sys; print('lib' in sys.modules)") == "False"
    assert upstream.output(PROGRAM) == "[0.3, 0.7]"


def test_the_import_of_a_helper_that_is_gone_goes_with_its_last_use(upstream, merge):
    old = "def top(values): return max(values)\n" + OLD.replace("max(total)", "top(total)")
    plugin = HEIR.replace("import Runner", "import Runner, top").replace("max(total)", "top(total)")
    assert merge(plugin, OLD, old) == (0, "", HEIR)
    assert upstream.output(PROGRAM) == "[0.4, 1.0]"


def changed(before, after, head=""):
    return head + OLD.replace(before, after)


def noting(code, verb):
    return code.replace("        largest =", f"        self.seen.{verb}(len(total))\n        largest =")


SKIPPING = HEIR.replace("(Runner):\n", "(Runner):\n    def __init__(self): pass\n")
REFUSALS = {
    "conflicts with yours": (HEIR, changed(", 3)", ", 4)")),
    "`digits`, which nothing sets": (
        HEIR.replace("largest, 1", "largest, digits").replace(
            "        largest =", "        digits = 1\n        largest ="
        ),
        OLD,
        changed("        largest =", "        digits = 1\n        largest ="),
    ),
    "upstream's `top`, which may be something else": (HEIR + "top = 1\n", changed("max(", "top(", "top = max\n")),
    "`top`, which lib.ops does not always have": (HEIR, changed("max(", "top(", "if input():\n    top = max\n")),
    "sets anew as it runs": (HEIR, changed("max(", "top(", "top = max\ndef set_up():\n    global top\n")),
    "`self.offset`, which may not be here": (STRANGER, changed("max(total)", "max(total) + self.offset")),
    "`self.offset`, which you do not set": (SKIPPING, changed("max(total)", "max(total) + self.offset")),
    "which you do not set": (
        "from argparse import Namespace\n" + SKIPPING.replace(": pass", ": Namespace.__init__(self)"),
        changed("max(total)", "max(total) + self.offset"),
    ),
    "your own `shared.top`": (
        HEIR.replace("max(", "shared.top(") + "class Shared:\n    def top(self, values): pass\n",
        changed("max(total)", "shared.top(total, key=abs)"),
        changed("max(", "shared.top("),
    ),
    "other arguments to your own `top`": (
        HEIR.replace("max(", "top(") + "def top(values): return max(values)\n",
        changed("max(total)", "top(total, key=abs)", "top = max\n"),
        changed("max(", "top(", "top = max\n"),
    ),
    "`.bias` of an object that may be yours": (
        STRANGER,
        changed("max(total)", "max(total) + shared.bias", "class Shared:\n    bias = 0\n"),
    ),
    "`self.mine`, which is yours alone": (
        HEIR.replace("        largest =", "        self.mine = dict(size=len(total), kind=int)\n        largest ="),
        changed("        largest =", "        self.seen = dict(size=len(total), kind=int, low=0)\n        largest ="),
        changed("        largest =", "        self.seen = dict(size=len(total), kind=int)\n        largest ="),
    ),
    "site/plugin/main.py calls it": (
        HEIR + "Mine().finish([1], [1], 1)\n",
        changed("        largest =", "        if not total:\n            return [], 0\n        largest ="),
    ),
    "`super().top`": (HEIR, changed("max(", "super().top(")),
    "its parameters or its result": (HEIR + "Mine().finish([1], [1], 1)\n", changed("scale):", "scale, bias):")),
    "stops setting `self.seen`": (
        HEIR.replace("        largest =", "        self.seen = total\n        largest =") + "print(Mine().seen)\n",
        OLD,
        changed("        largest =", "        self.seen = total\n        largest ="),
    ),
    "add that where it is safe": (STRANGER, changed("scale):", "scale=SCALE):", "SCALE = int(input())\n")),
    "no line for the imports": (
        STRANGER.replace("        routed = [", '        "Add them up."; routed = ['),
        changed("round(each /", "round(top(each) /", "top = eval(input())\n").replace(", 3)", ", 1)"),
        changed(", 3)", ", 1)"),
    ),
    "may be by chance": (
        STRANGER.replace("finish", "wrap_up").replace("largest", "most"),
        changed("a + b", "a - b"),
    ),
    "alters argument 1 of your own `top`": (
        HEIR.replace("max(", "top(") + "def top(values): return max(values)\n",
        changed("max(", "top(", "top = max\n").replace("a + b", "(a, b)"),
        changed("max(", "top(", "top = max\n"),
    ),
    "`LIMITS[...]`, and you set `LIMITS` yourself": (
        HEIR.replace("max(total", "max(*total, *LIMITS") + "LIMITS = [1]\n",
        changed("max(total", "max(*total, *LIMITS[scale]", "LIMITS = {2: [1]}\n"),
        changed("max(total", "max(*total, *LIMITS", "LIMITS = [1]\n"),
    ),
    "`self.seen.add`, and you set `self.seen` yourself": (
        noting(HEIR, "append") + "    def __init__(self): self.seen = []\n",
        noting(OLD, "add"),
        noting(OLD, "append"),
    ),
    "may as well be one of": (
        STRANGER,
        changed("a + b", "a - b") + OLD.replace("Runner", "Twin"),
        OLD + OLD.replace("Runner", "Twin"),
    ),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_copy_that_cannot_be_merged_safely_is_left_and_listed(merge, cause):
    plugin, *releases = REFUSALS[cause]
    status, errors, text = merge(plugin, *releases)
    assert (status, text) == (1, plugin)
    assert "` is a stale copy of lib.ops:Runner.finish, and " in errors and cause in errors


FAULTY_MERGES = {"would not compile": "def finish(:\n", "all of upstream's change": textwrap.dedent(METHOD)}


@pytest.mark.parametrize("cause", FAULTY_MERGES)
def test_a_faulty_merge_is_not_written(merge, monkeypatch, cause):
    merged = SimpleNamespace(text=FAULTY_MERGES[cause], conflicts=[])
    monkeypatch.setattr("patchkit.fix.copies.merges._merge_texts", lambda *_: merged)
    status, errors, text = merge(HEIR, changed("a + b", "a - b"))
    assert (status, text) == (1, HEIR) and cause in errors


@pytest.mark.parametrize("line", ["from plugin.helpers import top", "from plugin import helpers"])
def test_a_new_argument_is_passed_to_a_helper_in_another_file_only_if_that_takes_it(upstream, merge, line):
    callee = "top" if "top" in line else "helpers.top"
    head = f"{line.replace('plugin', 'lib')}\n"
    old, new = changed("max(", f"{callee}(", head), changed("max(total", f"{callee}(total, least=14", head)
    plugin = f"{line}\n" + HEIR.replace("max(", f"{callee}(")
    upstream.write("plugin/helpers.py", "def top(values): return max(values)")
    status, errors, text = merge(plugin, new, old)
    assert (status, text) == (1, plugin) and f"other arguments to your own `{callee}`" in errors

    upstream.write("plugin/helpers.py", "def top(values, least=0): return max(*values, least)")
    assert merge(plugin, new, old, helpers="top = max")[0] == 0
    assert upstream.output(PROGRAM) == "[0.2, 0.5]"


def test_an_object_that_the_plugin_only_hands_on_is_upstreams(upstream, merge):
    plugin = noting(HEIR, "append") + "    def __init__(self, seen): self.seen = seen\n"
    assert merge(plugin, noting(OLD, "add"), noting(OLD, "append"))[0] == 0
    assert upstream.output(PROGRAM.replace("Mine()", "Mine(set())")) == "[0.4, 1.0]"


def test_a_copy_follows_the_copy_that_it_calls(upstream, merge):
    top = """\
def top(values):
    sizes = [abs(each) for each in values if each is not None]
    return max(sizes, default=1) + min(sizes, default=0) * 0
"""
    old = top + changed("max(total", "top(total")
    new = old.replace("a + b", "str(a + b)").replace("abs(each)", "int(each)").replace("(each /", "(int(each) /")
    assert merge(HEIR.replace("max(", "top(") + top, new, old)[0] == 0
    assert upstream.output(PROGRAM) == "[0.4, 1.0]"


def test_a_constructor_that_another_class_calls_by_name_keeps_its_parameters(merge):
    old = OLD.replace("def __init__(self):\n        self.offset = 0\n\n    ", "").replace("finish", "__init__")
    plugin = old.replace("Runner", "Mine") + "class Other:\n    def set_up(self): Mine.__init__(self, [1], [1], 1)\n"
    status, errors, text = merge(plugin, old.replace("routed, scale):", "routed, bias, scale):"), old)
    assert (status, text) == (1, plugin) and "main.py calls it" in errors


def test_an_ignored_copy_stays(merge):
    plugin = HEIR.replace("scale):", "scale):  # patchkit: ignore[stale-copy]")
    assert merge(plugin, changed("a + b", "a - b")) == (0, "", plugin)


def test_what_every_object_has_is_there_in_a_stranger_too(upstream, merge):
    new = changed("max(total)", "max(total) + len(self.__class__.__name__)")
    assert merge(STRANGER, new)[:2] == (0, "")
    assert upstream.output(PROGRAM) == "[0.3, 0.6]"


def test_a_method_that_is_left_is_named_with_its_class(merge):
    assert "`Mine.finish` is a stale copy of lib.ops:Runner.finish" in merge(HEIR, changed(", 3)", ", 4)"))[1]
