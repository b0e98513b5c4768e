"""Applied diffs call the runtime's helpers by name."""

import pytest

from patchkit import runtime

RELEASED = """
    Change Succession Wrap adaptable alias alias_member alias_module alias_static alias_submodule before_decorators
    catch_up conceal extend forwarded_by function_of has in_place_of lacks lazy once optional publish reach rebind
    show_on_stand_in struct_metaclass unless_wrapper
"""


def test_every_released_helper_is_there():
    assert [name for name in RELEASED.split() if not callable(getattr(runtime, name, None))] == []


def test_unknown_helper_is_an_attribute_error():
    with pytest.raises(AttributeError, match="has no attribute 'absent'"):
        _ = runtime.absent
