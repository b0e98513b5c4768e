"""Making a finding safe to paste in public."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from patchkit.output.findings import Finding

_SECRET_VARIABLE = re.compile("TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY")
_SHORTEST_SECRET = 8  # masking a shorter value would mangle ordinary words

_CREDENTIALS_IN_URL = r"(?<=://)[^/\s]+@"
_WELL_KNOWN_TOKEN = (
    r"\b(?:hf_|sk-|gh[pousr]_|github_pat_|glpat-|xox[bp]-|AKIA|eyJ)(?!\w+\.py)[\w.-]{12,}"
)
_NAMED_SECRET = (
    r"(?i)((?:token|secret|password|api[_-]?key|signature|authorization)"
    r"[\"']?(?:=|: (?:Bearer|Basic) |[\"']: )[\"']?)[^\s&\"']+"
)
_SECRET_ARGUMENT = r"(?i)\b(Bearer |--api-key )\S{6,}"
_ANY_HOME = r"(?<![\w.~])/(?:home|Users)/[^/\s]+"
# Only before a port or a path, since a version may have four numbers too.
_HOST_ADDRESS = r"(?<![\w.=+-])(?!0\.|127\.)\d{1,3}(?:\.\d{1,3}){3}(?=:\d|/)"
_EMAIL_ADDRESS = r"[\w.+-]+@[\w-]+\.[a-z]{2,}\b"
_MASKS = {
    _CREDENTIALS_IN_URL: "***@",
    _WELL_KNOWN_TOKEN: "***",
    _NAMED_SECRET: r"\1***",
    _SECRET_ARGUMENT: r"\1***",
    _ANY_HOME: "~",
    _HOST_ADDRESS: "***",
    _EMAIL_ADDRESS: "***",
}


def redacted(finding: Finding) -> Finding:
    """Return a finding with home folders, credentials and addresses masked."""
    return replace(
        finding,
        target=_masked(finding.target),
        file=_masked(finding.file),
        message=_masked(finding.message),
        suggestion=_masked(finding.suggestion),
    )


def _masked(text: str) -> str:
    for name, value in os.environ.items():
        is_path = value.startswith("/")
        if len(value) >= _SHORTEST_SECRET and _SECRET_VARIABLE.search(name.upper()) and not is_path:
            text = text.replace(value, "***")
    home = os.path.expanduser("~").rstrip("/")
    if len(home) > 1:
        text = re.sub(rf"(?<![\w.]){re.escape(home)}(?![\w.-])", "~", text)
    for pattern, mask in _MASKS.items():
        text = re.sub(pattern, mask, text)
    return text
