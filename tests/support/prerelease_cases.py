"""Which releases a requirement stands for. tests/real/test_source_oracles.py holds pip to the last of each list."""

NIGHTLY = "0.36.0rc2.dev10+g1234abc.cu130"
PUBLISHED = ["0.35.0", NIGHTLY, "0.36.0rc1", "0.34.0", "0.36.0rc2.dev10+g1234abc.cpu", "0.36.0rc2.dev9+gfff", "0.35.0rc1"]  # fmt: skip
UPCOMING = ["0.36.0rc1", "0.36.0rc2.dev9+gfff", NIGHTLY]

# A source, pip's variables, and the releases.
CASES = [
    ("lib@latest", {}, ["0.35.0"]),
    ("lib>=0.34", {}, ["0.34.0", "0.35.0"]),
    ("lib>=0.36.0.dev0", {}, UPCOMING),
    ("lib>=0.35.0rc1", {}, ["0.35.0rc1", "0.35.0", *UPCOMING]),
    ("lib>=0.35,<0.36.0rc2", {}, ["0.35.0", *UPCOMING]),
    ("lib>=0.35,!=0.36.0rc1", {}, ["0.35.0"]),
    ("lib>0.35.0", {}, UPCOMING),
    ("lib==0.36.*", {}, UPCOMING),
    ("lib==0.36.0rc1", {}, ["0.36.0rc1"]),
    ("lib==0.36.0rc2.dev10", {}, [NIGHTLY]),
    ("lib==0.36.0rc2.dev10+g1234abc.cpu", {}, ["0.36.0rc2.dev10+g1234abc.cpu"]),
    ("lib>=0.36", {}, []),
    ("lib@latest", {"PIP_PRE": "1"}, [NIGHTLY]),
    ("lib@latest", {"PIP_PRE": "no"}, ["0.35.0"]),
    ("lib>=0.34,<0.36", {"PIP_PRE": "true"}, ["0.34.0", "0.35.0rc1", "0.35.0"]),
    ("lib@latest", {"PIP_ALL_RELEASES": "other,Lib"}, [NIGHTLY]),
    ("lib@latest", {"PIP_ALL_RELEASES": "other"}, ["0.35.0"]),
    ("lib>0.35.0", {"PIP_ONLY_FINAL": ":all:"}, []),
    ("lib>=0.35.0rc1", {"PIP_ONLY_FINAL": "lib"}, ["0.35.0"]),
]
