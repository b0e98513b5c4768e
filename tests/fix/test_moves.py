"""`fix` for `moved` patches. A fixed plugin must run on the new upstream with no patchkit."""

import pytest

from tests.support.renamed import MANIFEST


@pytest.mark.parametrize("release", [True, False])
def test_imports(repaired, release):
    output, text = repaired(
        """
        from lib.utils import (
            port,  # the port
            stays,  # what stays
            size,
        )
        from lib.attn import ops
        from lib import attn
        import lib.attn.ops as kernels
        def late():
            if True: from lib.utils import port as p, stays
            return p(), stays
        def shadow(size): return size
        print(port(), stays, f"{size()}", shadow(0), ops.kernel, attn.ops.kernel, kernels.kernel, *late())
        """,
        release=release,
    )
    assert output == "80 stays 3 0 kernel kernel kernel 80 stays"
    assert "    port,  # the port\n    length,\n)" in text and "    stays,  # what stays\n)" in text


@pytest.mark.parametrize("use", ["length = 1", "__all__ = ['size']", "x: 'list[size]'", "import plugin.other"])
def test_a_name_that_others_rely_on_is_kept(upstream, repaired, use):
    upstream.write("plugin/other.py", "from .main import size\n" if "other" in use else "")
    output, text = repaired(f"from lib.utils import size\n{use}\nprint(size())\n")
    assert output == "3" and "import length as size" in text


@pytest.mark.parametrize("release", [True, False])
def test_chains_strings_and_monkeypatches(upstream, repaired, release):
    upstream.write(
        "plugin/star.py", "from lib.utils import *\nfrom lib.attn.ops import *\nvalue = size(), stays, kernel\n"
    )
    output, text = repaired(
        """
        import importlib
        from unittest import mock
        import lib.attn.ops
        import lib.utils
        from lib.net import url
        from . import star
        def aliased():
            from lib import utils as u
            return u.size(), u.stays, getattr(u, "size")(), hasattr(u, "port")
        print(lib.attn.ops.kernel, importlib.import_module("lib.attn.ops").kernel, *aliased(), *star.value)
        with mock.patch("lib.utils.port", lambda: 1): print(url())
        with mock.patch.object(lib.utils, "port", lambda: 2): print(url())
        lib.utils.port = lambda: 3
        print(url())
        """,
        release=release,
    )
    assert output.split() == ["kernel", "kernel", "3", "stays", "3", "True", "3", "stays", "kernel", ":1", ":2", ":3"]
    assert "import lib.utils" not in text


@pytest.mark.parametrize("release", [True, False])
def test_members(upstream, repaired, release):
    upstream.write("plugin/base.py", "from lib.model import Model\nclass Middle(Model): ...\n")
    output, _ = repaired(
        """
        from lib.model import Config, Model
        from .base import Middle
        class Mine(Middle):
            def __init__(self): self.own = Config(n=4)
            def embed(self): return "mine+" + super().embed()
            def again(self): return self.embed(), self.n, self.own.n
        def count(config: "Config | None"): return config.n
        mine = Mine()
        print(mine.run()[0], *mine.again(), count(Config(n=5)), Model.embed(mine))
        """,
        release=release,
    )
    assert output == "mine+base mine+base 7 4 5 base"


def test_upstream_reached_through_the_plugins_own_module(upstream, repaired):
    upstream.write("plugin/compat.py", "from lib import attn, net\nfrom lib.attn import ops\n")
    source = "from . import compat\nprint(compat.net.port(), compat.ops.kernel)\n"
    assert repaired(source) == ("80 kernel", source)


def test_names_stay_aligned_with_their_bracket(repaired):
    text = repaired(f"from lib.utils import (port,\n{' ' * 23}size as s, stays)\n")[1]
    assert text == f"from lib.net import (port,\n{' ' * 21}length as s)\nfrom lib.utils import stays\n"


def test_the_release_picks_the_name_and_decides_conditions(upstream, fix):
    file = upstream.write("plugin/main.py", "from lib.utils import port, size\n")
    later = 'later: {moved: "lib.net:port", to: "lib.future:port"}\n'
    assert fix(manifest=MANIFEST.replace('net:length"', 'net:length", when: lacks lib.net') + later)[0] == 0
    assert file.read_text() == "from lib.net import port\nfrom lib.utils import size\n"


MODELS = """
from lib.model import Model
class Other:
    def embed(self): return "other"
models: list[Model] = [Model()]
by_name: dict[str, Model] = {"a": Model()}
"""


def test_a_renamed_method_is_followed_on_the_elements_of_a_container(repaired):
    output, _ = repaired(MODELS + "print([model.embed() for model in models], by_name['a'].embed())\n")
    assert output.strip() == "['base'] base"


def test_what_may_be_a_default_of_another_class_is_not_rewritten(upstream, fix):
    upstream.write("plugin/main.py", MODELS + "print(by_name.get('b', Other()).embed())\n")
    fix()
    assert upstream.output("import plugin.main").strip() == "other"


@pytest.mark.parametrize(
    "source",
    ["import lib.gone\nprint(lib.gone.port())\n", "def go():\n    import lib.gone\n    print(lib.gone.port())\ngo()\n"],
)
def test_the_import_of_a_lost_module_goes_with_its_last_use(upstream, repaired, source):
    upstream.write("plugin/other.py", "BACKEND = 'lib'\n")
    output, text = repaired(source, manifest='port: {moved: "lib.gone:port", to: "lib.net:port"}')
    assert (output.strip(), "gone" in text) == ("80", False)


def test_a_name_that_was_renamed_within_its_module_needs_no_import(upstream, repaired):
    upstream.write("lib/__init__.py", "from lib import net\n")
    upstream.write("lib/net.py", "print(end='')\ndef length(): return 3\n")
    source = "import lib\nif lib:\n    print(lib.net.size())\n"
    _, text = repaired(source, manifest='size: {moved: "lib.net:size", to: "lib.net:length"}')
    assert text == source.replace("size", "length")


@pytest.mark.parametrize(
    "binding",
    [
        "if typing.TYPE_CHECKING:\n    from lib import utils\nelse:\n    utils = importlib.import_module('lib.utils')",
        "if typing.TYPE_CHECKING:\n    from lib import utils\nglobals()['utils'] = importlib.import_module('lib.utils')",
        "if not typing:\n    from lib import utils\nelse:\n    utils = importlib.import_module('lib.utils')",
    ],
)
def test_a_new_import_does_not_go_beside_one_that_may_not_run(repaired, binding):
    output, _ = repaired(f"import importlib, typing\n{binding}\nprint(utils.port())\n")
    assert output.strip() == "80"
