"""Packages that put a lazy stand-in in `sys.modules`, as transformers does."""

import pytest

from patchkit.infer import Inference
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld

STAND_IN = """
import types
class Lazy(types.ModuleType):
    def __getattr__(self, name):
        if name.endswith("Fast"):
            return getattr(self, name[:-4])
"""
PACKAGE = """
import sys
from typing import TYPE_CHECKING
from lib.lazy import Lazy
TABLE = {{"trainer": ["OnlyInTable"]}}
if TYPE_CHECKING:
    {declarations}
else:
    sys.modules[__name__] = Lazy(__name__)
"""
MODELS = [f"m{number}" for number in range(30)]


def release(folder, classes_of_m7=("M7", "Old")):
    files = {
        "lazy.py": STAND_IN,
        "trainer.py": "class Trainer: ...",
        "__init__.py": PACKAGE.format(declarations="from .trainer import Trainer\n    from .models import *"),
        "models/__init__.py": PACKAGE.format(declarations="\n    ".join(f"from .{name} import *" for name in MODELS)),
        "models/forgotten.py": "class Forgotten: ...\n__all__ = ['Forgotten']",
    }
    for model in MODELS:
        classes = list(classes_of_m7) if model == "m7" else [model.upper()]
        files[f"models/{model}/__init__.py"] = PACKAGE.format(declarations="from .modeling import *")
        definitions = "".join(f"class {name}: ...\n" for name in classes)
        files[f"models/{model}/modeling.py"] = f"{definitions}class Helper: ...\n__all__ = {classes}"
    for path, source in files.items():
        (folder / "lib" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "lib" / path).write_text(source + "\n")
    return FolderTree("lib", str(folder / "lib"))


@pytest.mark.parametrize(("name", "home"), [("Trainer", "lib.trainer"), ("M7", "lib.models.m7.modeling")])
def test_declared_name_leads_to_its_definition_and_other_models_stay_unparsed(tmp_path, name, home):
    surface = Surface(GivenWorld(release(tmp_path)))

    found = surface.find(Target("lib", (name,)))

    assert found.exists and found.definition.target == Target(home, (name,))
    assert len(surface.parsed) < 6


@pytest.mark.parametrize("name", ["Missing", "Helper"])
def test_name_that_nothing_declares_is_absent(tmp_path, name):
    assert Surface(GivenWorld(release(tmp_path))).find(Target("lib", (name,))).presence is Presence.ABSENT


@pytest.mark.parametrize("name", ["OnlyInTable", "Forgotten", "M7Fast"])
def test_name_that_the_stand_in_may_serve_undeclared_is_unknown(tmp_path, name):
    assert Surface(GivenWorld(release(tmp_path))).find(Target("lib", (name,))).presence is Presence.UNKNOWN


def test_infer_reports_a_lost_name_under_each_package_that_served_it(tmp_path):
    inference = Inference(release(tmp_path / "old"), release(tmp_path / "new", classes_of_m7=["M7"]))

    lost = {str(difference.target) for difference in inference.everything()}

    assert lost == {"lib:Old", "lib.models:Old", "lib.models.m7:Old", "lib.models.m7.modeling:Old"}
