"""The helpers that generated code calls in the user's process. They need the standard library only.

A patched module imports this package as `_patchkit`, and calls `_patchkit.alias(...)` and the like.
Each helper is loaded when it is first used, so a process pays only for the verbs that it meets.

One folder serves each verb, and its docstring says how. `edit` needs nothing at run time.

    moved/          old names that lead to the current ones
    signature/      adapters between an old and a current signature
    wrap_replace/   sending calls through a hook, and putting one class in the place of another
    add/            supplying a name where it is missing

`settings/` serves `--compat`: it translates or refuses lost flags, variables and fields.

The modules beside this file are what the verbs share.

    names           from `module:Qualified.name` to the object
    shapes          reading a function's parameters
    forwarders      functions that stand in for another and pass their calls on
    classes         changing a finished class, and meeting its subclasses
    constructors    the constructors of dataclasses, pydantic models and msgspec structs
    class_aliases   the base of every descriptor that gives a class one more name
    lost_options    assigning an option that a class of settings has lost
    probes          who is looking a name up: the program, or upstream, from which aliases hide
    bytecode        what an instruction calls, for `probes` and the aliases
    result_uses     what a caller does with a result, for entries on a function whose result changed
    catalogued      containing the failure of a catalogue's entry
    usage           the report that PATCHKIT_REPORT asks for

Stored files depend on this package. Applied diffs call the helpers, so those keep their names and
arguments. Pickles name some of the insides; `pickled/` says which.

Layer: hook
"""

# Modules that most patched processes load do without `typing` and `__future__`, which cost more
# than they do. So they have this constant, and quote their annotations.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patchkit.runtime import names as names
    from patchkit.runtime import probes as probes

# The absence of a value, where None is a value like any other.
MISSING: "Any" = object()

_HELPERS = {
    "alias": "moved.module_members:alias",
    "alias_submodule": "moved.module_members:alias_submodule",
    "alias_module": "moved.modules:alias_module",
    "alias_member": "moved.class_members:alias_member",
    "alias_static": "moved.class_members:alias_static",
    "Change": "signature.change:SignatureChange",
    "adaptable": "signature.shells:adaptable",
    "reach": "signature.callers:reach",
    "forwarded_by": "wrap_replace.gates:forwarded_by",
    "once": "wrap_replace.gates:once",
    "Wrap": "wrap_replace.placement:GatePlacement",
    "unless_wrapper": "wrap_replace.decorators:unless_wrapper",
    "lazy": "wrap_replace.suppliers:lazy",
    "lazy_code": "wrap_replace.suppliers:lazy_code",
    "only_if": "wrap_replace.conditions:only_if",
    "override": "wrap_replace.overrides:override",
    "Override": "wrap_replace.overrides:Override",
    "rebind": "wrap_replace.rebinding:rebind",
    "show_on_stand_in": "wrap_replace.rebinding:show_on_stand_in",
    "catch_up": "wrap_replace.import_cycles:catch_up",
    "Succession": "wrap_replace.succession:Succession",
    "before_decorators": "wrap_replace.succession:before_decorators",
    "has": "add.module_members:has",
    "publish": "add.module_members:publish",
    "lacks": "add.class_members:lacks",
    "extend": "add.class_members:extend",
    "supplied": "add.supplied:supplied",
    "conceal": "add.concealing:conceal",
    "unless_probed": "add.concealing:UnlessProbed",
    "function_of": "forwarders:function_of",
    "in_place_of": "forwarders:in_place_of",
    "struct_metaclass": "constructors:struct_metaclass",
    "lost_fields": "settings.fields:LostFields",
    "optional": "catalogued:optional",
    # Whole modules, which an alias needs only once it is touched.
    "names": "names",
    "probes": "probes",
}

__path__.append(f"{__path__[0]}/pickled")


def __getattr__(name: str) -> object:
    if name not in _HELPERS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    path, _, attribute = _HELPERS[name].partition(":")
    module = __import__(f"{__name__}.{path}", fromlist=["__name__"])
    helper = getattr(module, attribute) if attribute else module
    globals()[name] = helper
    return helper
