"""The reference's examples of inherited methods and of `only_if`."""

import re
from pathlib import Path

import pytest

REFERENCE = Path(__file__).parents[2] / "docs/manifests.md"


@pytest.mark.parametrize("heading", ["Inherited methods", "only_if"])
def test_before_and_after(upstream, heading):
    section = REFERENCE.read_text("utf-8").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    for name, source in re.findall(r"(?ms)^```python\n# (\S+)\n(.*?)^```$", section):
        upstream.write(name, source)
    [patches] = re.findall(r"(?ms)^```yaml\npatchkit: 1\npatches:\n(.*?)^```$", section)
    expressions, before, after = zip(*re.findall(r"(?m)^\| `(shop.*)` \| `(.*)` \| `(.*)` \|$", section), strict=True)
    program = "import shop\n" + "".join(f"print(repr({expression}))\n" for expression in expressions)

    assert upstream.output(program).splitlines() == list(before)
    assert upstream.output(program, patches).splitlines() == list(after)
