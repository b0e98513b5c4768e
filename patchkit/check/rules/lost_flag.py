"""`lost-flag`: a command for the server has a flag, a choice or a key that the release lost."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.launch import mentions, programs
from patchkit.check.launch.verdicts import LOST_FLAG
from patchkit.check.rule import PlacedProblem, Rule
from patchkit.check.rules.lost_variable import judge_of, problem_of
from patchkit.check.sites import FileSite


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    for server in mentions.servers():
        is_named = server.package in site.file.text.lower()
        if not is_named or server.program_words.isdisjoint(site.file.words):
            continue
        for node, mention in programs.flags(site.file.scopes.tree, server):
            judge = judge_of(site, server)
            if judge and (verdict := judge.of_flag(mention)):
                yield PlacedProblem(node, problem_of(verdict))


RULE = Rule(LOST_FLAG, at_file=_at_file)
