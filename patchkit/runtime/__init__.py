"""The helpers that generated code calls. Each is loaded when first used, and needs the standard library alone.

Layer: hook
"""

_HOMES = {
    "alias": "names",
    "alias_submodule": "names",
    "has": "names",
    "alias_module": "module_aliases",
    "alias_member": "members",
    "alias_static": "members",
    "extend": "classes",
    "struct_metaclass": "constructors",
    "Change": "signatures",
    "reach": "signatures",
    "adaptable": "shells",
    "optional": "catalogued",
    "conceal": "catalogued",
    "function_of": "forwarding",
    "in_place_of": "forwarding",
    "lazy": "forwarding",
    "once": "forwarding",
    "rebind": "forwarding",
    "catch_up": "swaps",
    "show_on_stand_in": "additions",
    "lacks": "additions",
    "publish": "additions",
    "Wrap": "wraps",
    "forwarded_by": "gates",
    "unless_wrapper": "decorators",
    "Succession": "succession",
    "before_decorators": "succession",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = helper = getattr(__import__(f"{__name__}.{_HOMES[name]}", fromlist=[name]), name)
    return helper
