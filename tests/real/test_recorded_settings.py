"""The settings that were read from vLLM's source, against those that vLLM has when it runs."""

import pytest
from packaging.version import Version

from patchkit.catalogue import settings
from patchkit.catalogue.settings import Kind, State
from tools.releases import release_tree
from tools.settings import timeline
from tools.stacks import release

# The parser rewrites these before argparse sees them.
REWRITTEN = {"-O", "-O.KEY"}


def recorded(version, kind):
    every = settings.of("vllm").values()
    return {s.name for s in every if s.kind is kind and s.state_in(Version(version)) is not State.ABSENT}


def of_shared_classes(fields, others):
    classes = {name.partition(".")[0] for name in others}
    return {name for name in fields if name.partition(".")[0] in classes and not name.endswith("[]")}


@pytest.mark.parametrize("version", ["0.9.2", "0.27.1"])
def test_the_record_is_what_the_running_release_has(on_cpu, version):
    live = on_cpu(release("vllm", version)).report("live_settings.py")

    flags = recorded(version, Kind.FLAG)
    assert {name for name in flags if "=" not in name} - REWRITTEN == live["flags"].keys() - REWRITTEN
    listed = {f"{name}={choice}" for name, flag in live["flags"].items() for choice in flag["choices"]}
    assert (listed & settings.of("vllm").keys()) - flags == set(), "a choice that works is recorded as lost"
    assert len(listed & flags) > 50
    assert set(live["variables"]) - recorded(version, Kind.VARIABLE) == set()
    for kind in (Kind.CONFIG, Kind.REQUEST):
        shared = of_shared_classes(recorded(version, kind), live[kind.value])
        assert shared == of_shared_classes(live[kind.value], shared)
        assert len(shared) > 150


def test_the_generator_still_gives_the_shipped_record():
    [(_, snapshot)] = timeline.snapshots([("0.11.0", release_tree("vllm", "0.11.0"))])

    for kind in Kind:
        declared = {name for name, setting in snapshot.items() if setting.kind is kind}
        known = settings.of("vllm")
        unlisted = {name for name in known if known[name].state_in(Version("0.11.0")) is State.UNLISTED}
        assert declared == recorded("0.11.0", kind) - unlisted
