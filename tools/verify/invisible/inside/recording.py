"""A pytest plugin that writes how each of vLLM's tests ended to ENDINGS_FILE."""

import json
import os
from typing import Any

from counting_hooks import count_bodies  # type: ignore[import-not-found]

count_bodies()
_endings: dict[str, str] = {}


def pytest_collection_modifyitems(items: list[Any]) -> None:
    """vLLM frees a GPU's memory after each test that lacks this mark, which takes longer than most
    tests do.
    """
    for item in items:
        item.add_marker("skip_global_cleanup")


def pytest_runtest_setup() -> None:
    count_bodies()


def pytest_runtest_logreport(report: Any) -> None:
    if report.when == "call" or not report.passed:
        _endings.setdefault(report.nodeid, report.outcome)


def pytest_sessionfinish() -> None:
    with open(os.environ["ENDINGS_FILE"], "w", encoding="utf-8") as file:
        json.dump(_endings, file)
