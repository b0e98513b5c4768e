"""Lineages across the plugin and upstream, against the interpreter's own."""

import random

import pytest
from msgspec.structs import replace

from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.value import Value
from tests.support.plugin_model import resolver_of

HOMES = ["lib/__init__.py"] * 4 + ["plug/mixins.py"] * 3 + ["plug/main.py"] * 4
HEADERS = {
    "lib/__init__.py": "",
    "plug/mixins.py": "from lib import *\n",
    "plug/main.py": "from lib import C0, C1, C2, C3\nfrom .mixins import C4, C5, C6\n",
}


def hierarchy(seed):
    """Files of classes with random bases, some of which define `run`; and those classes, made by Python."""
    chance, files, real = random.Random(seed), dict(HEADERS), {}
    for index, home in enumerate(HOMES):
        while f"C{index}" not in real:
            bases = chance.sample([f"C{earlier}" for earlier in range(index)], min(index, chance.randint(0, 3)))
            body = "def run(self): ..." if chance.random() < 0.4 else "pass"
            source = f"class C{index}({', '.join(bases)}):\n    {body}\n"
            try:
                exec(source, real)
            except TypeError:
                continue  # Python finds no order for these bases
            files[home] += source
    return files, real


@pytest.mark.parametrize("seed", range(30))
def test_order_and_member_are_pythons(tmp_path, seed):
    files, real = hierarchy(seed)
    resolver, main = resolver_of(tmp_path, files)
    for node in main.scopes.classes:
        cls, mro = Value(PluginClass(main, node)), real[node.name].__mro__[:-1]
        assert [ancestor.target.name for ancestor in resolver.lineage(cls).order] == [c.__name__ for c in mro]

        for holder, searched in ((cls, mro), (replace(cls.instance(), is_super=True), mro[1:])):
            method = resolver.member(holder, "run")
            definer = method.function.owner.target if method.function else method.target.parent
            expected = next((c.__name__ for c in searched if "run" in vars(c)), None)
            assert (None if method.absence else definer.name) == expected


def test_base_that_the_release_lacks_keeps_its_spelling(tmp_path):
    source = "from lib import Gone, Base\nclass Mixin(Base): ...\nclass P(Gone, Mixin, dict): ..."
    resolver, main = resolver_of(tmp_path, {"lib/__init__.py": "class Base: ...", "plug/main.py": source})
    lineage = resolver.lineage(resolver.of(main, main.scopes.classes[-1]))
    assert [cls and cls.target.name for cls in lineage.order] == ["P", None, "Mixin", "Base", "dict"]
    assert [cls.node.name for cls in lineage.own] == ["P", "Mixin"]
    assert sorted(map(str, lineage.foreign)) == ["lib:Base", "lib:Gone"]


def test_class_that_is_its_own_ancestor_has_a_lineage(tmp_path):
    files = {
        "plug/main.py": "from .other import B\nclass A(B): ...",
        "plug/other.py": "from .main import A\nclass B(A): ...",
    }
    resolver, main = resolver_of(tmp_path, files)
    order = resolver.lineage(resolver.of(main, main.scopes.classes[0])).order
    assert [cls and cls.target.name for cls in order] == ["A", "B", None]
