"""The draft of a plan, in an interpreter of its own, as the child makes it."""

import json

PROGRAM = """
    import json, sys
    from patchkit.engine.child import draft
    from patchkit.hook.file_facts import FileFacts
    from patchkit.manifests.discovery import given

    plan = draft("lib", given(["patches.yaml"]), FileFacts())
    states = [row["state"] for row in plan["rows"]]
    print(json.dumps({"states": states, "imports": plan["imports"], "has_libcst": "libcst" in sys.modules}))
"""


def drafted(upstream, patches):
    upstream.write("lib/m.py", "def f(size): ...\nclass K:\n    size = 1")
    upstream.manifest(patches)
    return json.loads(upstream.output(PROGRAM))


def test_what_is_only_appended_needs_no_libcst(upstream):
    plan = drafted(
        upstream,
        """
        module: {moved: lib.old, to: lib.m}
        symbol: {moved: 'lib.m:g', to: 'lib.m:f'}
        member: {moved: 'lib.m:K.length', to: 'lib.m:K.size'}
        name: {add: 'lib.m:NEW', code: '1'}
        method: {add: 'lib.m:K.run', code: 'def run(self): ...'}
        """,
    )
    assert plan["states"] == ["applies"] * 5 and not plan["has_libcst"]


def test_package_that_a_mapping_imports_counts_as_the_patchs_code(upstream):
    mapping = "__import__('importlib').import_module('units').to_bytes(kilobytes)"
    plan = drafted(upstream, f"p:\n  signature: lib.m:f\n  old: (kilobytes)\n  to_new:\n    size: {mapping}\n")
    assert plan["states"] == ["applies"] and plan["imports"] == ["units"]
