"""For generated histories of a package, each name that a thing ever had is that very thing, in every release."""

import itertools
import json
import random
import shutil
import sys

import pytest

PROGRAM = """
import faulthandler, importlib.util, json, os, pickle, random, sys, threading, traceback

def module_by(name, dice):
    parent, _, child = name.rpartition(".")
    spellings = [f"it = importlib.import_module({name!r})", *[f"from {parent} import {child} as it"] * bool(parent)]
    if threads == 1:  # CPython itself may return from these before another thread has bound a package in its parent
        spellings += [f"import {name}; it = {name}", f"import {name} as it"]
    return dice.choice(spellings)

def statement(target, dice):
    module, _, qualified = target.partition(":")
    name, dot, member = qualified.partition(".")
    if not name:
        return module_by(module, dice)
    pickled = f"c{module}\\n{name}\\n.".encode()
    spellings = [
        f"{module_by(module, dice)}; it = it.{name}",
        f"from {module} import {name} as it",
        f"from {module} import *; it = {name}",
        f"it = pickle.loads({pickled})",
    ]
    return dice.choice(spellings) + f"; it = it{dot}{member}"

def look(targets, dice, found):
    for thing, target in targets:
        code, scope = statement(target, dice), {"importlib": importlib, "pickle": pickle, "__name__": "plugin"}
        try:
            exec(code, scope)
            found.append((thing, code, scope["it"]))
        except BaseException:
            print(code, traceback.format_exc(), file=sys.stderr)
            return

def trial(targets, dice, threads):
    faulthandler.dump_traceback_later(30, exit=True)
    # Threads take turns where they sleep, read or wait. Between any two steps, CPython's own imports would fail.
    sys.setswitchinterval(10)
    sys.threads, found = threads, []
    jobs = [(dice.sample(targets, len(targets)), random.Random(dice.random()), found) for _ in range(threads)]
    workers = [threading.Thread(target=look, args=job) for job in jobs]
    for each in workers: each.start()
    for each in workers: each.join()
    first = {}
    for thing, code, value in found:
        assert value is first.setdefault(thing, value) and value.__doc__ == thing, (code, value, thing)
    assert len(sys.ran) == len(set(sys.ran)), sys.ran
    for name, module in list(sys.modules.items()):
        if name.startswith("lib"):
            assert module.__spec__.name == module.__name__, name

sys.ran = []
for package, targets in json.load(open("targets.json")).items():
    importlib.util.find_spec(package)  # the plan is made once, and no generated module runs
    for index, threads in enumerate(map(int, sys.argv[1:])):
        if not os.fork():
            try:
                trial(targets, random.Random(index), threads)
            except BaseException:
                traceback.print_exc()
            os._exit(0)
        os.wait()
"""


class History:
    """Things are modules, classes and methods. `names` has each one's target in the latest release."""

    def __init__(self, dice, package):
        self.dice, self.package, self.serial = dice, package, itertools.count()
        self.names, self.moves, self.gone, self.moved = {"module root": package}, [], set(), set()
        for _ in range(dice.randint(3, 7)):
            self.names[self.fresh("module ")] = f"{dice.choice(self.modules())}.{self.fresh('m')}"
        for module in self.modules():
            for _ in range(dice.randint(0, 2)):
                cls = self.names[self.fresh("class ")] = f"{module}:{self.fresh('C')}"
                self.names[self.fresh("method ")] = f"{cls}.{self.fresh('f')}"
        self.releases = [dict(self.names)]
        for _ in range(dice.randint(1, 8)):
            dice.choice([self.move_module, self.move_module, self.move_class, self.rename_method, *[self.split] * 2])()
            self.releases.append(dict(self.names))

    def fresh(self, prefix):
        return f"{prefix}{next(self.serial)}"

    def of_kind(self, kind):
        return [name for thing, name in self.names.items() if thing.startswith(kind)]

    def modules(self):
        return self.of_kind("module")

    def move(self, old, new):
        self.moves.append((old, new))
        for thing, name in self.names.items():
            if name == old or name.startswith((f"{old}.", f"{old}:")):
                self.names[thing] = new + name[len(old) :]

    def move_module(self):
        # A move of a module that some release lacks under all its names would rightly be broken there.
        lasting = [name for thing, name in self.names.items() if thing.startswith("module") and thing not in self.gone]
        if old := self.dice.choice(lasting[1:] or [None]):
            self.moved.update(thing for thing, name in self.names.items() if name == old)
            parent = self.dice.choice([each for each in self.modules() if not f"{each}.".startswith(f"{old}.")])
            self.move(old, parent + f".{self.fresh('p')}" * self.dice.randint(0, 1) + f".{self.fresh('m')}")

    def move_class(self, old=None, home=None):
        if old := old or self.dice.choice(self.of_kind("class") or [None]):
            new = f"{home or self.dice.choice(self.modules())}:{self.dice.choice([old.partition(':')[2], self.fresh('C')])}"
            if all(new not in release.values() for release in self.releases) and new != old:
                self.move(old, new)

    def rename_method(self):
        if old := self.dice.choice(self.of_kind("method") or [None]):
            self.move(old, f"{old.rpartition('.')[0]}.{self.fresh('f')}")

    def split(self):
        """A module's classes go to new modules beside or under it. In the former case it vanishes."""
        thing = self.dice.choice([each for each in self.names if each.startswith("module")])
        old = self.names[thing]
        vanishes = old != self.package and not any(each.startswith(f"{old}.") for each in self.modules())
        vanishes = vanishes and thing not in self.moved and self.dice.random() < 0.5
        for cls in [each for each in self.of_kind("class") if each.startswith(f"{old}:")]:
            home = f"{old.rpartition('.')[0] if vanishes else old}.{self.fresh('m')}"
            self.names[born := self.fresh("module ")] = home
            self.gone.add(born)
            self.move_class(cls, home)
        if vanishes:
            self.gone.add(thing)
            del self.names[thing]

    def write(self, upstream):
        """One of the releases. Its modules import one another."""
        names = self.dice.choice(self.releases)
        modules = {name: thing for thing, name in names.items() if thing.startswith("module")}
        earlier = []
        for module, thing in modules.items():
            is_package = module == self.package or any(each.startswith(f"{module}.") for each in modules)
            lines = [repr(thing), "import sys, time", "sys.ran.append(__name__)", "time.sleep(0.0002)"]
            if not is_package:
                lines += [f"import {each}" for each in self.dice.sample(earlier, min(len(earlier), 1))]
                earlier.append(module)
            children = [each for each in modules if each.rpartition(".")[0] == module and self.dice.random() < 0.3]
            # Between threads, a package that imports its children is a cycle that CPython alone may fail on.
            lines += [f"if sys.threads == 1: __import__({each!r})" for each in children]
            classes = {name.partition(":")[2]: each for each, name in names.items() if name.startswith(f"{module}:")}
            for name, each in classes.items():
                if "." not in name:
                    [(method, doc)] = [item for item in classes.items() if item[0].startswith(f"{name}.")]
                    lines.append(f"class {name}:\n {each!r}\n def {method.partition('.')[2]}(self): {doc!r}")
            lines += [f"__all__ = {[name for name in classes if '.' not in name]}"] * self.dice.randint(0, 1)
            upstream.write(module.replace(".", "/") + ("/__init__.py" if is_package else ".py"), "\n".join(lines))

    def targets(self):
        return sorted({item for release in self.releases for item in release.items() if item[0] not in self.gone})


@pytest.mark.parametrize("seed", range(2))
def test_every_name_is_the_very_object(upstream, seed):
    dice = random.Random(seed)
    histories = [History(dice, f"lib.h{index}") for index in range(10)]
    for history in histories:
        history.write(upstream)
    moves = [move for history in histories for move in history.moves]
    dice.shuffle(moves)
    patches = {f"p{index}": {"moved": old, "to": new} for index, (old, new) in enumerate(moves)}
    (upstream.folder / "m.yaml").write_text(json.dumps({"patchkit": 1, "patches": patches}, indent=1))
    (upstream.folder / "targets.json").write_text(json.dumps({each.package: each.targets() for each in histories}))

    done = upstream.cli("run", "-m", "m.yaml", "--", sys.executable, "-c", PROGRAM, 1, 1, 8, 8)
    assert (done.returncode, done.stderr) == (0, "")

    if shutil.which("patch"):  # the same moves, written into the tree
        assert (
            upstream.call("patch", "-p1", input=upstream.cli("diff", "m.yaml").stdout, cwd=upstream.site).returncode
            == 0
        )
        done = upstream.call(sys.executable, "-c", PROGRAM, 1)
        assert (done.returncode, done.stderr) == (0, "")
