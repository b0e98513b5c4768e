"""Plugins that patch a module which only a string names, or only where a test finds the name."""

import pytest

POOLS = "class Pool:\n def {0}(self, count{1}): return 'theirs'\ndef boot(): return Pool().{0}(1{1})"
OLD = {"pools": POOLS.format("take", "")}
WIDER = {"pools": "owner = 0\n" + POOLS.format("take", ", owner")}
RENAMED = {"pools": POOLS.format("acquire", "")}
PRELUDE = """
import importlib, types
def when_imported(name): return lambda hook: hook(importlib.import_module(name))
def register_post_import_hook(hook, name): when_imported(name)(hook)
def take(self, count): return 'ours'
"""
MUST_BE_OURS = "\nimport lib.pools\nassert lib.pools.boot() == 'ours'"
PATCH_CLASS = (
    "class Patch:\n target_module = 'lib.pools'\n"
    " def find(self, module): return vars(module)['Pool']\n"
    " def apply(self, {}):\n  {}\n"
    "Patch().apply({})"
)
MODULE = "importlib.import_module(Patch.target_module)"
HOOKS = {
    "a decorator": "@when_imported('lib.pools')\ndef hook(module): module.Pool.take = take",
    "a registration": "def hook(m): m.Pool.take = take\nregister_post_import_hook(hook, 'lib.pools')",
    "a decorator that is called": "def hook(m): setattr(m.Pool, 'take', take)\nwhen_imported('lib.pools')(hook)",
    "a class's module": PATCH_CLASS.format("pools: types.ModuleType", "pools.Pool.take = take", MODULE),
    "a variable": PATCH_CLASS.format("pools", "Pool = self.find(pools)\n  Pool.take = take", MODULE),
    "a parameter": PATCH_CLASS.format("Pool", "Pool.take = take", f"{MODULE}.Pool"),
}


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize(
    ("new", "outcome"),
    [(WIDER, (False, ["error stale-override"])), (RENAMED, (False, ["error dead-monkeypatch"])), (OLD, (True, []))],
)
def test_a_hook_is_followed_into_its_module(upgrade, hook, new, outcome):
    assert upgrade(OLD, new, PRELUDE + HOOKS[hook] + MUST_BE_OURS) == outcome


def test_a_string_that_is_no_hooks_gives_no_module(upgrade):
    plugin = "def log(name): return lambda f: f\n@log('lib.pools')\ndef hook(module): module.Pool.take = 1"
    assert upgrade(OLD, RENAMED, plugin) == (True, [])


def test_a_variable_that_is_named_after_no_class_of_the_module_is_no_loss(check):
    source = "@when_imported('lib')\ndef hook(module):\n MadeHere = make()\n MadeHere.size = MadeHere().size"
    assert check(source) == []


IMPORT = PRELUDE + "from lib.pools import Pool\n"


@pytest.mark.parametrize(
    "patch",
    [
        "if hasattr(Pool, 'take'): Pool.take = take",
        "def apply():\n if not hasattr(Pool, 'take'): return False\n setattr(Pool, 'take', take)\napply()",
    ],
)
def test_a_patch_that_its_test_now_skips_is_a_warning(upgrade, patch):
    assert upgrade(OLD, RENAMED, IMPORT + patch + MUST_BE_OURS) == (False, ["warning dead-monkeypatch"])
    assert "so this test skips its patch" in upgrade.findings[0]["message"]
    assert "acquire" in upgrade.findings[0]["suggestion"]


@pytest.mark.parametrize("otherwise", ["else: Pool.acquire = take", "if hasattr(Pool, 'acquire'): Pool.acquire = take"])
def test_a_patch_for_each_release_is_no_finding(upgrade, otherwise):
    plugin = f"{IMPORT}if hasattr(Pool, 'take'): Pool.take = take\n{otherwise}{MUST_BE_OURS}"
    assert upgrade(OLD, RENAMED, plugin) == (True, [])
