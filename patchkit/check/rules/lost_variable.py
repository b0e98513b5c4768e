"""`lost-variable`: the program sets or reads an environment variable that the release lost."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.launch import mentions, programs
from patchkit.check.launch.mentions import Server
from patchkit.check.launch.verdicts import LOST_VARIABLE, Judge, Verdict
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import FileSite
from patchkit.surface.targets import Target


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    for server in mentions.servers():
        words = site.file.words if server.variable_prefix in site.file.text else ()
        names = [word for word in words if word.startswith(server.variable_prefix)]
        judge = judge_of(site, server) if names else None
        if judge and any(map(judge.lost_variable, names)):
            yield from _problems(site, judge)


def _problems(site: FileSite, judge: Judge) -> Iterator[PlacedProblem]:
    module = site.file.scopes.tree
    for node, mention in programs.settings_of_variables(module, judge.server):
        if judge.lost_variable(mention.name):
            is_read = site.run.spells(mention.name, programs.variables_read)
            if verdict := judge.of_variable(mention, is_read, site.file.text):
                yield PlacedProblem(node, problem_of(verdict))
    for node, mention in programs.readings_of_variables(module, judge.server):
        if verdict := judge.of_reading(mention):
            yield PlacedProblem(node, problem_of(verdict))


def judge_of(site: FileSite, server: Server) -> Judge | None:
    old = site.run.old.release.world if site.run.old else None
    return Judge.of(server, site.run.new.release.world, old)


def problem_of(verdict: Verdict) -> Problem:
    return Problem(Target(verdict.target), verdict.message, verdict.suggestion, verdict.severity)


RULE = Rule(LOST_VARIABLE, at_file=_at_file)
