"""A large plugin is checked in several processes, whose fate changes no finding."""

import os
import shutil
import threading

import pytest

from patchkit.check import background
from patchkit.check.turns import Turns
from patchkit.plugin.files import Plugin
from tests.support.plugin_model import write_files

MAIN = "from lib.core import moved\nmoved()"
COPIED = "def total(items, rate):\n" + "".join(f"    amount_{n} = items[{n}] * rate + {n}\n" for n in range(8))
FINDINGS = [("stale-copy", "lib.sums:total"), ("missing-name", "lib.core:moved")]


@pytest.fixture
def check_large(check, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # xdist's workers have a thread of their own
    write_files(tmp_path, {"old/lib/sums.py": COPIED, "new/lib/sums.py": COPIED.replace("rate + 3", "rate - 3")})
    return lambda: check(MAIN, "--from", "old", copy=COPIED, **{f"empty{n}": "" for n in range(100)})


def test_several_processes_give_the_findings_of_one(check, check_large, tmp_path, monkeypatch):
    assert check(MAIN, "--from", "old", copy=COPIED) == FINDINGS
    alone = check.findings
    shutil.rmtree(tmp_path / "cache/checks")
    forks, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: forks.append(1) or fork())
    check_large()
    assert check.findings == alone and len(forks) == 2


def test_the_child_that_a_busy_machine_starves_is_not_waited_for(check_large, monkeypatch):
    def starve_the_nicest(niceness):
        if niceness == background._NICE_TO_WORK_AHEAD:
            threading.Event().wait()

    monkeypatch.setattr(os, "nice", starve_the_nicest)
    assert check_large() == FINDINGS


@pytest.mark.parametrize("niceness", [background._NICE_TO_ANSWER, background._NICE_TO_WORK_AHEAD])
def test_the_work_of_a_child_that_dies_is_done_by_the_parent(check_large, monkeypatch, niceness):
    monkeypatch.setattr(os, "nice", lambda asked: asked == niceness and os._exit(1))
    assert check_large() == FINDINGS


def test_no_thread_is_needed(check_large, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert check_large() == FINDINGS


def test_work_goes_on_while_one_piece_waits_and_each_keeps_its_own_record():
    plugin = Plugin([])
    turns, all_have_begun = Turns(plugin), threading.Barrier(3, timeout=60)

    def work(name):
        with plugin.recording() as consulted:
            plugin.consulted.whole.add(f"{name} before")
            with turns.waiting():
                all_have_begun.wait()
            plugin.consulted.whole.add(f"{name} after")
        return consulted.whole

    assert turns.each(work, "abc") == [{f"{name} before", f"{name} after"} for name in "abc"]


def test_an_error_in_one_piece_is_raised_and_the_turn_comes_back():
    turns = Turns(Plugin([]))
    with pytest.raises(ZeroDivisionError):
        turns.each(lambda number: 1 / number, [1, 0, 2])
    assert turns.each(str, [1, 2]) == ["1", "2"]
