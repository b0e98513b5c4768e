"""What a stored pickle may name in the runtime is still there.

The names and attributes are those in the pickles that cloudpickle made, under the released runtime, of patched
functions and of a program's subclasses. The pickles themselves hold bytecode, which suits one Python version only.
"""

import dataclasses
import pickle

import pytest

from patchkit import runtime
from patchkit.runtime.shapes import OMITTED

NAMES = """
    adapters:same
    class_aliases:_Listing class_aliases:_without_aliases
    classes:_visit_if_possible
    constructors:_FirstUse constructors:rename_field
    direct:_positional_count
    fields:_Forward fields:_accept_keyword
    forwarding:load
    lazy_signature:LazySignature
    members:_Mirror members:_call
    names:import_module
    probes:asking_module probes:is_hidden
    shapes:Shape
    signatures:Change signatures:Change._adapt_overrides
    usage:record
"""
ATTRIBUTES = {
    "members:_Mirror": "home name module outside_only other is_old_name only_under",
    "fields:_Forward": "home name module outside_only path steps last",
    "class_aliases:_Listing": "home own",
    "constructors:_FirstUse": "visits",
    "shapes:Shape": "parameters named positional required star_args star_kwargs",
    "signatures:Change": """patch current_at old_call_if drop to_new to_old formerly outside_only written receiver
        constructor reached signature new extras old old_only new_only""",
}


def unpickled(name):
    module, _, qualified = name.partition(":")
    return pickle.loads(b"\x80\x04c" + f"patchkit.runtime.{module}\n{qualified}\n.".encode())


@pytest.mark.parametrize("name", NAMES.split())
def test_name_can_be_unpickled(name):
    assert callable(unpickled(name))


def test_omitted_argument_stays_the_one_object():
    assert unpickled("shapes:OMITTED") is OMITTED
    assert pickle.loads(pickle.dumps(OMITTED)) is OMITTED


def test_instance_needs_no_attribute_that_a_pickle_lacks():
    @dataclasses.dataclass
    class Job:
        size: int = 0

        def run(self): ...

    runtime.alias_member(Job, "start", "run")
    runtime.alias_member(Job, "width", "size", constructs=True)
    change = runtime.Change("pickled", lambda length=0: None, to_new={"size": lambda length: length})
    change.method(Job, "__init__")

    class Unused(Job): ...

    instances = {
        "members:_Mirror": vars(Job)["start"],
        "fields:_Forward": vars(Job)["width"],
        "class_aliases:_Listing": vars(Job)["__dir__"],
        "constructors:_FirstUse": vars(Unused)["__new__"],
        "shapes:Shape": change.old,
        "signatures:Change": change,
    }
    for name, instance in instances.items():
        assert type(instance) is unpickled(name)
        assert set(vars(instance)) <= set(ATTRIBUTES[name].split()), name
