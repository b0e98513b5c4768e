"""Making a finding safe to paste in public."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from patchkit.output.findings import Finding

_PATTERNS = [
    (r"(?<=://)[^/\s]+@", "***@"),
    (r"\b(?:hf_|sk-|gh[pousr]_|github_pat_|glpat-|xox[bp]-|AKIA|eyJ)[\w.-]{12,}", "***"),
    (
        r"(?i)((?:token|secret|password|api[_-]?key|signature|authorization)"
        r"[\"']?(?:=|: (?:Bearer|Basic) |[\"']: )[\"']?)[^\s&\"']+",
        r"\1***",
    ),
    (r"(?i)\b(Bearer |--api-key )\S{6,}", r"\1***"),
    (r"(?<![\w.~])/(?:home|Users)/[^/\s]+", "~"),
    (r"(?<![\w.=+-])(?!0\.|127\.)\d{1,3}(?:\.\d{1,3}){3}(?=:\d|/)", "***"),
    (r"[\w.+-]+@[\w-]+\.[a-z]{2,}\b", "***"),
]


def _clean(text: str) -> str:
    for name, value in os.environ.items():
        if len(value) >= 8 and re.search("TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY", name.upper()) and value[0] != "/":
            text = text.replace(value, "***")
    if len(home := os.path.expanduser("~").rstrip("/")) > 1:
        text = re.sub(rf"(?<![\w.]){re.escape(home)}(?![\w.-])", "~", text)
    for pattern, replacement in _PATTERNS:
        text = re.sub(pattern, replacement, text)
    return text


def redacted(finding: Finding) -> Finding:
    target, file, message, suggestion = map(_clean, (finding.target, finding.file, finding.message, finding.suggestion))
    return replace(finding, target=target, file=file, message=message, suggestion=suggestion)
