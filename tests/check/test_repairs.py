"""What a manifest repairs is no finding of `check`."""

import textwrap

import pytest


@pytest.mark.parametrize(("rule", "count"), [("", 1), (", old_call_if: state", 0)])
def test_call_that_binds_both_ways_is_repaired_only_by_a_patch_that_can_tell(check, tmp_path, rule, count):
    patch = "{signature: 'lib.core:init', old: '(engine, config, state)', drop: config" + rule + "}"
    (tmp_path / "m.yaml").write_text(f"patchkit: 1\npatches: {{a: {patch}}}")
    assert len(check("from lib import init; init(1, 2, 3)", "--from", "old", "-m", "m.yaml")) == count
    assert all("`old_call_if`" in finding["suggestion"] for finding in check.findings)


def test_what_a_manifest_repairs_is_no_finding(check, tmp_path):
    source = """
        import lib.gone
        from lib.core import moved, Args, Engine, Base, added
        from lib.gone import helper
        Args(swap=1), Engine(swap=1), moved(1)
        class P(Base):
            def old_name(self): ...
            def backend(self, name): ...
            def required(self): ...
    """
    manifest = """
        patchkit: 1
        patches:
          a: {moved: 'lib.core:moved', to: 'lib.home:moved'}
          b: {moved: 'lib.gone:helper', to: 'lib.home:moved'}
          c: {moved: 'lib.core:Base.old_name', to: 'lib.core:Base.new_name'}
          d: {signature: 'lib.core:Args', old: '(..., swap=0)', drop: swap}
          e: {signature: 'lib.core:Base.backend', old: '(self, name)', drop: heads}
          f: {add: 'lib.core:added', code: '1'}
    """
    (tmp_path / "m.yaml").write_text(textwrap.dedent(manifest))
    assert len(check(source, "--from", "old")) == 7
    assert check(source, "--from", "old", "--manifest", "m.yaml") == []
    assert check("from lib.gone import other; from lib import Engine; Engine(typo=1)", "-m", "m.yaml") == [
        ("bad-call", "lib:Engine"),
        ("missing-name", "lib.gone:other"),
    ]


@pytest.mark.parametrize("callee", ["Args", "Engine"])
def test_moved_field_repairs_the_constructors_keyword(check, tmp_path, callee):
    source = f"import lib; lib.{callee}(swap=1)"
    (tmp_path / "m.yaml").write_text(
        "patchkit: 1\npatches: {a: {moved: 'lib.core:Args.swap', to: 'lib.core:Args.model'}}"
    )
    assert check(source, "--from", "old") == [("bad-call", f"lib:{callee}")]
    assert check(source, "--from", "old", "-m", "m.yaml") == []


@pytest.mark.parametrize(
    "source",
    [
        "Base.old_name = lambda self: 1",
        "from unittest import mock\nmock.patch.object(Base, 'old_name')",
        "from unittest import mock\nmock.patch('lib.core.Base.old_name')",
    ],
)
def test_assignment_to_a_class_through_an_alias_is_flagged(check, tmp_path, source):
    patch = "{moved: 'lib.core:Base.old_name', to: 'lib.core:Base.required'}"
    (tmp_path / "m.yaml").write_text(f"patchkit: 1\npatches: {{a: {patch}}}")
    source = "from lib.core import Base\n" + source
    assert check(source, "-m", "m.yaml") == [("partial-monkeypatch", "lib.core:Base.old_name")]
    assert check(source.replace("old_name", "required"), "-m", "m.yaml") == []


def test_what_a_manifest_repairs_may_be_passed_on_by_another_file(check, tmp_path):
    (tmp_path / "m.yaml").write_text("patchkit: 1\npatches: {a: {moved: 'lib.core:moved', to: 'lib.home:moved'}}")
    assert (
        check("from .compat import moved", "--from", "old", "-m", "m.yaml", compat="from lib.core import moved") == []
    )
