"""Report what eager Python, Dynamo, TorchScript and Triton make of the package `traced`."""

import json
import linecache
import sys

import torch
from torch._dynamo.testing import CompileCounter
from traced import kernels, lib, names


class OldOverride(lib.Model):
    def advance(self, x, step):
        return x + step

    def lookup(self, x):
        return x + 6


class OldOverrideWithSuper(lib.Model):
    def lookup(self, x):
        return super().lookup(x) + 5


class Unrelated(torch.nn.Module):
    def advance(self, x, step):
        return x + step


class Plain:
    def advance(self, x, step):
        return x + step


class Second:
    def advance(self, x, step):
        return x + 2 * step


class Third:
    def advance(self, x, step):
        return x + 3 * step


class Breaking:
    def advance(self, x, step):
        torch._dynamo.graph_break()
        return x + step


def through_old_module(x):
    from traced.old import current_name

    return current_name(x)


methods, model, override, unrelated, plain = (lib.Methods(), lib.Model(), OldOverride(), Unrelated(), Plain())
second, third = Second(), Third()
sequence = torch.nn.Sequential(lib.Wrapped(), lib.Replaced())
CASES = {
    "replace": lambda x: lib.replaced(x),
    "edit": lambda x: lib.edited(x),
    "replace, inline": lambda x: lib.replaced_inline(x),
    "wrap": lambda x: lib.wrapped(x, step=1),
    "wrap, as the entry": lib.wrapped,
    "wrap, inline": lambda x: lib.wrapped_inline(x),
    "wrap, twice": lambda x: lib.wrapped_twice(x),
    "wrap an import": lambda x: names.imported(x),
    "edit a method": lambda x: methods.edited(x),
    "replace a method": lambda x: methods.replaced(x),
    "wrap a method": lambda x: methods.wrapped(x),
    "wrap a static method": lambda x: methods.static(x),
    "wrap a class method": lambda x: methods.of_class(x),
    "wrap a property": lambda x: x + methods.step,
    "edit forward": lib.Edited(),
    "replace forward": lib.Replaced(),
    "wrap forward": lib.Wrapped(),
    "wrap forward, inline": lib.WrappedInline(),
    "submodules": sequence,
    "old call": lambda x: lib.resigned(x, 1),
    "old keyword": lambda x: lib.resigned(x, step=1),
    "current call": lambda x: lib.resigned(x, {"default": 1}),
    "old call of a method": lambda x: model.advance(x, 1),
    "old override": lambda x: override.advance(x, steps={"default": 1}),
    "listed caller, current model": lambda x: lib.drive(model, x),
    "listed caller, old override": lambda x: lib.drive(override, x),
    "listed caller, unrelated module": lambda x: lib.drive(unrelated, x),
    "listed caller, unrelated object": lambda x: lib.drive(plain, x),
    "listed caller, two models in one graph": lambda x: lib.drive(second, lib.drive(third, x)),
    "old name": lambda x: names.old_name(x),
    "old module": through_old_module,
    "old method": lambda x: methods.lookup(x),
    "old method of a module": lambda x: model.lookup(x),
    "override of an old method": override,
    "old field": lambda x: x + model.width,
}


def attempt(function):
    try:
        return function()
    except Exception as error:
        return f"{type(error).__name__}: {error}"[:600]


def compiled(function):
    """The compiler makes the first call, so it meets whatever is done lazily."""
    torch._dynamo.reset()
    counter = CompileCounter()
    fast = torch.compile(function, backend=counter, fullgraph=True)
    values = {each(torch.ones(1)).item() for each in (fast, fast, function, fast)}
    return {"values": sorted(values), "compilations": counter.frame_count}


def scripted(subject):
    linecache.clearcache()
    return torch.jit.script(subject)(torch.ones(1)).item()


def triton_source(function):
    import triton

    linecache.clearcache()
    return triton.jit(function).src


SCRIPTED = {
    "edit": lib.edited,
    "edit forward": lib.Edited(),
    "replace, inline": lib.replaced_inline,
    "replace": lib.replaced,
    "replace forward": lib.Replaced(),
    "wrap": lib.wrapped_inline,
    "wrap forward": lib.Wrapped(),
    "wrap an import": names.imported,
}
report = {"hooks imported early": "traced_hooks" in sys.modules}
if "dynamo" in sys.argv:
    report["dynamo"] = {name: attempt(lambda case=case: compiled(case)) for name, case in CASES.items()}
    torch._dynamo.reset()
    drive = torch.compile(lib.drive, backend="eager", fullgraph=True)
    report["models in turn"] = attempt(lambda: [drive(each, torch.ones(1)).item() for each in (second, third, model)])
    report["old super"] = attempt(lambda: compiled(OldOverrideWithSuper()))
    torch._dynamo.reset()
    report["old super, with breaks"] = torch.compile(OldOverrideWithSuper(), backend="eager")(torch.ones(1)).item()
    report["caller with a break"] = torch.compile(lib.drive, backend="eager")(Breaking(), torch.ones(1)).item()
report["script"] = {name: attempt(lambda case=case: scripted(case)) for name, case in SCRIPTED.items()}
report["triton"] = {
    "source": kernels.shift.src,
    "caller's key": kernels.kernel.cache_key,
    "compiled later": attempt(lambda: triton_source(kernels.compiled_later)),
}
print("REPORT", json.dumps(report))
