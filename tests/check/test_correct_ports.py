"""Code that is right for the new release is quiet, and its stale twin is not. Each is run on the new release."""

import pytest

MODES = """
class Mode(enum.Enum): FAST = "fast"
class Layer:
    def __init__(self): self.mode: {0} = {1}
    @property
    def preferred(self) -> {0}: return self.mode
def default() -> {0}: return {1}
def run(mode: {0} | None): assert mode in (None, {1})
"""
RETYPED = MODES.format("str", "'fast'"), MODES.format("Mode", "Mode.FAST")
HOLDER = "class Mine:\n def __init__(self, x): self.mode = {}\n def go(self): lib.run(self.mode)\nMine('fast').go()"

PORTED_ARGUMENTS = {
    "a member of the enum": "lib.run(lib.Mode.FAST)",
    "a call of the class": "lib.run(mode=lib.Mode('fast'))",
    "a field that changed in step": "lib.run(lib.Layer().mode)",
    "a property that did": "lib.run(lib.Layer().preferred)",
    "a result that did": "mode = lib.default()\nlib.run(mode)",
    "a parameter with the new annotation": "def f(mode: 'lib.Mode'): lib.run(mode)\nf(lib.Mode.FAST)",
    "a field of the plugin's": HOLDER.format("lib.Mode(x)"),
    "a choice": "lib.run(lib.Mode.FAST if lib.run else None)",
    "None": "lib.run(None)",
}
STALE_ARGUMENTS = {
    "one of no known type": "def f(modes): lib.run(modes[0])\nf(['fast'])",
    "a field of that kind": HOLDER.format("x.lower()"),
}


@pytest.mark.parametrize("name", PORTED_ARGUMENTS)
def test_an_argument_of_the_new_type_is_no_finding(snippets, name):
    assert snippets(*RETYPED, PORTED_ARGUMENTS[name], is_ported=True) == (True, [])


@pytest.mark.parametrize("name", STALE_ARGUMENTS)
def test_any_other_is_still_a_warning(snippets, name):
    assert snippets(*RETYPED, STALE_ARGUMENTS[name]) == (False, ["warning changed-type"])


def test_a_class_that_can_be_iterated_suits_an_iterable(snippets):
    queue = "class Queue:\n def __iter__(self): return iter(())\ndef drain(items: {}): list(items)"
    plugin = "def f(queues): lib.drain(queues[0])\nf([lib.Queue()])"
    assert snippets(queue.format("Queue"), queue.format("typing.Iterable[int]"), plugin) == (True, [])


def test_pydantics_mark_changes_no_type(snippets):
    model = "from pydantic import BaseModel, SerializeAsAny\nclass Text(BaseModel): pass\nclass C(BaseModel): text: {}"
    releases = model.format("Text"), model.format("SerializeAsAny[Text]")
    plugin = "def f(texts): lib.C(text=texts[0])\nf([lib.Text()])"
    assert snippets(*releases, plugin, libraries=["pydantic"]) == (True, [])


@pytest.mark.parametrize(
    ("arguments", "findings"),
    [("num_tokens_in_batch, all_tokens_across_ranks", []), ("metadata, num_tokens_in_batch", ["error bad-call"])],
)
def test_the_names_of_arguments_tell_whether_they_were_shifted(snippets, arguments, findings):
    old = "def make(metadata, num_tokens, tokens_across_ranks_cpu=None): pass"
    new = "def make(num_tokens, tokens_across_ranks_cpu): assert (num_tokens, tokens_across_ranks_cpu) == (1, 2)"
    plugin = f"metadata, num_tokens_in_batch, all_tokens_across_ranks = range(3)\nlib.make({arguments})"
    assert snippets(old, new, plugin) == (not findings, findings)


def test_an_override_that_ends_by_raising_owes_no_result(snippets):
    base = "class C:\n def go(self) -> {}: ..."
    plugin = "class Mine(lib.C):\n def go(self):\n  assert self\n  raise NotImplementedError"
    assert snippets(base.format("None"), base.format("int"), plugin) == (True, [])


@pytest.mark.parametrize(
    ("own_body", "findings"), [("pass", []), ("def fuse(self): pass", ["warning new-abstract-method"])]
)
def test_a_method_that_upstreams_own_heirs_do_without_is_optional(snippets, own_body, findings):
    heirs = "".join(f"\nclass {name}(Base):\n    {own_body}" for name in "ABC")
    new = "class Base:\n    def fuse(self): raise NotImplementedError\ndef run(one): one.fuse()" + heirs
    assert snippets("class Base: pass", new, "class Mine(lib.Base): pass") == (True, findings)


@pytest.mark.parametrize(("name", "findings"), [("Executor", []), ("MyClient", ["error stale-override"])])
def test_a_copy_of_a_class_that_only_resembles_an_interface_is_not_held_to_it(snippets, name, findings):
    methods = "\n    def sleep(self, level{}): pass\n    def wake(self, tags): pass\n"
    library = "class Client(abc.ABC):{}class Executor:{}def rest(client): client.sleep(1{})"
    old = library.format(methods.format(""), methods.format(""), "")
    new = library.format(methods.format(", mode"), methods.format(""), ", 2")
    assert snippets(old, new, f"class {name}:{methods.format('')}") == (True, findings)


METADATA = "class Base: {}\nclass Mamba(Base): size = 1\ndef get(cls) -> Base | None: return cls()"
ASSERTED = """
def f():
    data = lib.get(lib.{})
    if {}:
        data = [data].pop()
        assert isinstance(data, lib.Mamba)
    return data.size
f()
"""


def test_what_is_asserted_of_all_but_none_holds_afterwards(snippets):
    releases = METADATA.format("size = 0"), METADATA.format("pass")
    assert snippets(*releases, ASSERTED.format("Mamba", "data is not None")) == (True, [])
    assert snippets(*releases, ASSERTED.format("Base", "not f")) == (False, ["error missing-member"])


DRAFTERS = "class Ngram:\n def propose(self, ids{}): pass\nclass Eagle:\n def propose(self, ids{}): pass\n {} = 1"
OLD_DRAFTERS = DRAFTERS.format("", "", "depth")
FIRST_CHANGED, SECOND_CHANGED = DRAFTERS.format(", k", "", "depth"), DRAFTERS.format("", ", k", "layers")
RUNNER = """
class Runner:
    def __init__(self, is_ngram):
        self.is_ngram = is_ngram
        if is_ngram:
            self.drafter = lib.Ngram()
        else:
            self.drafter = lib.Eagle()
            {}
    def go(self):
        {}
Runner({}).go()
"""
FOR_EAGLE = "if not self.is_ngram: self.drafter."

# The new release, the parts of the plugin, whether it runs, and the findings.
OF_SEVERAL_CLASSES = {
    "just stored": (FIRST_CHANGED, ("self.drafter.propose(1)", "pass", False), True, []),
    "just stored, and changed": (SECOND_CHANGED, ("self.drafter.propose(1)", "pass", False), False, ["error bad-call"]),
    "chosen by a test": (FIRST_CHANGED, ("", FOR_EAGLE + "propose(1)", False), True, ["warning bad-call"]),
    "called whichever it is": (FIRST_CHANGED, ("", "self.drafter.propose(1)", True), False, ["error bad-call"]),
    "the second is": (SECOND_CHANGED, ("", "self.drafter.propose(1)", False), False, ["error bad-call"]),
    "only the second had it": (SECOND_CHANGED, ("", FOR_EAGLE + "depth", False), False, ["error missing-member"]),
}


@pytest.mark.parametrize("name", OF_SEVERAL_CLASSES)
def test_a_field_of_several_classes_is_judged_for_each(snippets, name):
    new, parts, runs, findings = OF_SEVERAL_CLASSES[name]
    assert snippets(OLD_DRAFTERS, new, RUNNER.format(*parts)) == (runs, findings)


@pytest.mark.parametrize(
    ("holder", "findings"), [("model_runner", ["warning missing-member"]), ("processor", []), ("self", [])]
)
def test_a_file_that_never_names_upstream_is_judged_only_by_upstreams_own_spelling(upgrade, holder, findings):
    runner = "class Runner:\n    def {0}(self): pass\ndef boot(model_runner): model_runner.{0}()"
    releases = runner.format("reload_weights"), runner.format("reset")
    assert upgrade(*releases, f"def never({holder}): {holder}.reload_weights()") == (True, findings)


@pytest.mark.parametrize(
    ("caller", "claim"), [("pass", "so upstream never calls it"), ("getattr(one, 'parse')()", "still uses the name")]
)
def test_a_dropped_method_is_said_to_be_uncalled_only_if_it_is(snippets, caller, claim):
    old = "class Base:\n    def parse(self): pass\ndef run(one): one.parse()"
    snippets(old, f"class Base: pass\ndef run(one): {caller}", "class Mine(lib.Base):\n def parse(self): pass")
    [finding] = snippets.findings
    assert claim in finding["message"]


def test_a_result_that_serves_for_none_of_them_stays_an_error(snippets):
    drafters = "class Ngram:\n def propose(self) -> tuple[{}]: return {}\nclass Eagle(Ngram): pass"
    releases = drafters.format("int, int", "1, 2"), drafters.format("int, int, int", "1, 2, 3")
    plugin = RUNNER.format("", "if self.is_ngram: a, b = self.drafter.propose()", True)
    assert snippets(*releases, plugin) == (False, ["error changed-type"])


def test_an_abstract_method_owes_no_result(snippets):
    base = "class C:\n def go(self) -> {}: ..."
    plugin = "class Mine(lib.C):\n @abc.abstractmethod\n def go(self): pass"
    assert snippets(base.format("None"), base.format("int"), plugin) == (True, [])


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("self._set_up(); self.flags", (True, [])),
        ("self.flags; self._set_up()", (False, ["error missing-initialisation"])),
    ],
)
def test_an_attribute_that_upstream_sets_just_in_time_is_not_missed(snippets, body, result):
    old = "class C:\n    def __init__(self): pass\n    def go(self): pass"
    new = (
        "class C:\n    def __init__(self): self.flags = []\n"
        f"    def _set_up(self): self.flags = []\n    def go(self): {body}"
    )
    assert snippets(old, new, "class Mine(lib.C):\n def __init__(self): pass\nMine().go()") == result


def test_so_does_a_call_that_only_an_override_still_suits(snippets):
    heir = "class Mine(lib.Ngram):\n def propose(self, ids): pass"
    plugin = heir + RUNNER.replace("lib.Eagle", "Mine").format("", "if self: self.drafter.propose(1)", True)
    assert snippets(OLD_DRAFTERS, FIRST_CHANGED, plugin) == (False, ["error stale-override", "error bad-call"])
