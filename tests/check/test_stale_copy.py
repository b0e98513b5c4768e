"""`stale-copy`: which functions count as copies, and when the warning ends."""

import json

import pytest

from tests.support.plugin_model import write_files

OLD = """\
def finish(shared, routed, scale):
    routed = [each * scale for each in routed]
    total = [a + b for a, b in zip(shared, routed)]
    if not total:
        raise ValueError("there is nothing to finish")
    largest = max(total, key=abs)
    return [round(each / largest, 3) for each in total]
"""
SCALING = "    routed = [each * scale for each in routed]\n"
COPY = OLD.replace("finish(", "wrap_up(").replace(", 3)", ", 2)")
CHANGES = {
    "a line is deleted": (SCALING, ""),
    "a line is added": (SCALING, SCALING + "    shared = sorted(shared)\n"),
    "a token is replaced": ("a + b", "a - b"),
    "an argument is dropped": (", key=abs", ""),
    "a parameter is added": ("scale):", "scale, bias=0):"),
    "a line is indented": ("    largest =", "        largest ="),
    "another error is raised": ("ValueError", "LookupError"),
    "a parameter is renamed": ("scale", "factor"),
    "a decorator is added": ("def ", "@staticmethod\ndef "),
}


@pytest.fixture
def copies(tmp_path, command, monkeypatch):
    def run(plugin, new, old=OLD, since=("--from", "old")):
        for side, files in {"old": old, "new": new}.items():
            files = {"ops.py": files} if isinstance(files, str) else files
            write_files(tmp_path / side / "lib", {"__init__.py": "", **files})
        write_files(tmp_path / "plugin", {"__init__.py": plugin})
        monkeypatch.chdir(tmp_path)
        status, output, _ = command("check", "plugin", "--against", "new", *since, "--json")
        assert status == 0
        return [finding for finding in json.loads(output)["findings"] if finding["code"] == "stale-copy"]

    return run


@pytest.mark.parametrize(
    "new",
    [
        OLD,
        OLD.replace("scale):\n", 'scale: float) -> list:\n    """Add them up."""\n    # Scale first.\n'),
        OLD.replace("max(total, key=abs)", "(max(\n        total,\n        key=abs,\n    ))").replace('"', "'"),
        "",
        OLD.replace("largest", "most"),
        OLD.replace("there is nothing", "nothing is left"),
    ],
    ids=["unchanged", "described", "reformatted", "removed", "a variable renamed", "a message reworded"],
)
def test_no_warning_unless_the_code_changed(copies, new):
    assert copies(COPY, new) == []


def test_the_docstring_of_an_inner_class_does_not_count(copies):
    old = OLD.replace(SCALING, SCALING + "    class Key:\n        size = 1\n")
    assert copies(old, old.replace("Key:\n", 'Key:\n        """A key."""\n'), old) == []


def test_no_warning_without_an_old_release_or_once_ignored(copies):
    new = OLD.replace(SCALING, "")
    assert copies(COPY, new, since=()) == []
    assert copies(COPY.replace("scale):", "scale):  # patchkit: ignore[stale-copy]"), new) == []


def test_a_short_function_or_one_with_only_the_same_parameters_is_no_copy(copies):
    short = "def double(values):\n    return [each * 2 for each in values]\n"
    assert copies(short, short.replace("2", "3"), short) == []
    header = f"def run({', '.join(f'argument_{number}' for number in range(30))}):\n"
    old = header + SCALING
    assert copies(header + "    raise NotImplementedError(0)\n", old.replace("_29", "_30"), old) == []


def test_a_change_to_a_part_that_the_copy_left_out_is_none_of_its_business(copies):
    extra = "    first = load(1)\n    second = store(first, 2)\n    third = send(second, 3)\n"
    old = OLD.replace(SCALING, extra + SCALING)
    assert copies(COPY, old.replace("store(", "keep("), old) == []


@pytest.mark.parametrize(("before", "after"), CHANGES.values(), ids=CHANGES)
def test_a_copy_is_stale_until_it_has_the_change(copies, before, after):
    new = OLD.replace(before, after)
    [finding] = copies(COPY, new)
    assert (finding["severity"], finding["target"], finding["line"]) == ("warning", "lib.ops:finish", 1)
    assert copies(COPY.replace(before, after), new) == []


def test_the_warning_has_upstreams_diff_even_where_the_copy_differs(copies):
    [finding] = copies(COPY, OLD.replace(", 3)", ", 4)"))
    assert finding["message"].splitlines()[-2:] == [
        "-    return [round(each / largest, 3) for each in total]",
        "+    return [round(each / largest, 4) for each in total]",
    ]


@pytest.mark.parametrize("place", ["lib.math:finish", "lib.ops:complete"])
def test_the_original_is_followed(copies, place):
    module, name = place.removeprefix("lib.").split(":")
    [finding] = copies(COPY, {f"{module}.py": OLD.replace("a + b", "a - b").replace("finish(", f"{name}(")})
    assert f"where it is {place}" in finding["message"]


def test_of_two_look_alikes_the_nearer_is_the_original(copies):
    twin = OLD.replace("max(total, key=abs)", "sum(total)")
    old = {"ops.py": OLD, "twin.py": twin}
    assert copies(COPY, old | {"twin.py": twin.replace("a + b", "a - b")}, old) == []


def test_a_slight_likeness_to_several_functions_counts_only_if_the_file_names_the_one_that_changed(copies):
    old = {"ops.py": OLD, "twin.py": OLD}
    new = {**old, "ops.py": OLD.replace("a + b", "a - b")}
    plugin = COPY.replace("largest", "most").replace("ValueError", "OSError")
    assert copies(plugin, new, old) == []
    assert len(copies("from lib import ops\n" + plugin, new, old)) == 1


def test_a_doubt_about_a_copy_stays_out_of_its_diff(copies):
    new = OLD.replace("a + b", "a - b")
    [plain], [doubted] = (
        copies(COPY, new),
        copies(
            f"import lib\nif hasattr(lib, 'extra'): raise OSError\n{COPY}", {"ops.py": new, "__init__.py": "extra = 1"}
        ),
    )
    assert doubted["message"] == f"It runs only once the plugin's own test lets this release in. {plain['message']}"
