import pytest

from patchkit.patches.clause_syntax import parse_clause


def holding(upstream, *clauses, **options):
    manifest = "\n".join(f"p{n}: {{add: 'lib:x{n}', code: '1', when: '{each}'}}" for n, each in enumerate(clauses))
    states = upstream.states(manifest, **options).values()
    return [clause for clause, state in zip(clauses, states, strict=True) if state == "applies"]


def metadata(upstream, name, version, files=""):
    upstream.write(f"{name}-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}")
    upstream.write(f"{name}-{version}.dist-info/RECORD", files)


def test_only_the_release_number_is_compared(upstream):
    upstream.write("lib/version.py", "__version__ = '2.10.0.dev1+hpu_1.22'")
    clauses = ["lib>=2.10", "lib==2.10", "lib>2.9,<2.11", "lib+hpu*", "lib", "python>=3.10"]
    assert holding(upstream, *clauses, "lib<2.10", "lib==2.1", "lib+cu*", "absent>=1") == clauses


def test_version_is_that_of_the_code_and_not_of_the_first_metadata(upstream):
    upstream.write("lib/_version.py", "__version__ = version = '2.0'")
    metadata(upstream, "lib", "1.0")
    assert holding(upstream, "lib==1.0", "lib==2.0") == ["lib==2.0"]


def test_metadata_gives_the_local_label_and_finds_a_renamed_distribution(upstream):
    upstream.write("lib/__init__.py")
    metadata(upstream, "lib_fork", "3.1+rocm", "lib/__init__.py,,")
    assert holding(upstream, "lib==3.1", "lib+rocm", "lib-fork>3") == ["lib==3.1", "lib+rocm", "lib-fork>3"]


def test_checkout_is_numbered_from_its_nearest_tag(upstream):
    upstream.write("lib/__init__.py")
    assert upstream.states("a: {add: 'lib:x', code: '1', when: lib>1}") == {"a": "broken"}
    git = ["git", "-C", upstream.site, "-c", "user.name=t", "-c", "user.email=t@example.invalid"]
    commit = ["commit", "--allow-empty", "-m", "."]
    for step in (["init"], commit, ["tag", "v0.27.1"], commit):
        upstream.call(*git, *step, check=True)
    assert holding(upstream, "lib==0.27.1", "lib==0.27.2") == ["lib==0.27.2"]


def test_probes_read_the_unpatched_source_and_import_nothing(upstream):
    upstream.write("lib/__init__.py", "class K:\n def __init__(self): self.size = 1\nprint('imported')")
    clauses = ["has lib:K.size", "lacks lib:x0", "lacks lib.gone", "has lib"]
    assert holding(upstream, *clauses, "has lib:K.other", "lacks lib:K") == clauses


@pytest.mark.parametrize("manifest", ["a: {add: 'lib:x', code: '1', when: env MODE=on}"])
def test_switch_is_read_at_every_start(upstream, manifest):
    upstream.write("lib/__init__.py")
    program = "import lib; print(hasattr(lib, 'x'))"
    seen = [upstream.output(program, manifest, env={"MODE": mode}) for mode in ("on", "off", "on")]
    assert seen == ["True", "False", "True"]


def test_when_on_the_whole_file(upstream):
    upstream.write("lib/__init__.py")
    (upstream.folder / "m.yaml").write_text("patchkit: 1\nwhen: absent\npatches: {a: {add: 'lib.gone:x', code: 1}}")
    done = upstream.cli("lint", "m.yaml")
    assert done.returncode == 0 and "inactive" in done.stdout


@pytest.mark.parametrize(
    ("clause", "named"),
    [
        ("env A=1 or env B=1", "has `or`"),
        ("env A=fast OR B=1", "has `OR`"),
        ("env A=1 or 2", "has `or`"),
        ("env A=1 or", "has `or`"),
        ("env A=1||env B=1", "has `||`"),
        ("env A=x or (torch>=2.9)", "has `or`"),
        ("env A=x or not has lib:f", "has `or`"),
        ("env A=1 and torch", "at `and`"),
        ("env A=x && torch+hpu*", "at `&&`"),
        ("env A=x, env B=y", "two conditions"),
        ("env A=x lacks lib.m:f", "two conditions"),
        ("env A=1 B=2", "two conditions"),
        ("env A=1, torch>=2", "two conditions"),
        ("env A==1", "`==` is not understood"),
        ("env A != 1", "`!=` is not understood"),
        ("env A", "env NAME=value"),
        ("env not A=1", "has `not`"),
        ("not not torch", "one `not`"),
        ("NOT torch", "has `NOT`"),
        ("not", "has `not`"),
        ("not torch or vllm", "as `any: [first, second]`"),
        ("path /dev/a or /dev/b", "as `any: [first, second]`"),
        ("path /dev/a or torch", "has `or`"),
        ("path /dev/a and env A=1", "as a list"),
        ("path /dev/a, path /dev/b", "two conditions"),
        ("path /dev/a /dev/b", "two conditions"),
        ("path dev/accel0", "starts with `/`"),
        ("path /sys/**/vendor", "one `*` a level"),
        ("!torch", "has `!`"),
        ("or", "has `or`"),
        ("torch or vllm", "has `or`"),
        ("torch>=2.9 and torch<3", "at `and`"),
        ("torch>=2.9 please", "`>=2.9 please`"),
        ("torch+hpu* only", "not a condition"),
        ("has lib:f or has lib:g", "has `or`"),
        ("has lib:f lib:g", "one target"),
        ("lacks", "one target"),
    ],
)
def test_condition_that_cannot_be_read_is_refused_by_name(clause, named):
    with pytest.raises(ValueError) as refusal:
        parse_clause(clause)
    assert named in str(refusal.value)


def test_alternatives_stop_the_program_and_are_not_skipped_in_silence(upstream):
    upstream.write("lib/__init__.py")
    manifest = "a: {add: 'lib:x', code: '1', when: env A=1 or env B=1}"
    assert "patches.yaml:3: error: `env A=1 or env B=1` has `or`" in upstream.failure("import lib", manifest)


def test_value_may_hold_spaces_and_any_word(upstream):
    upstream.write("lib/__init__.py")
    values = ["Tesla T4", "-O2 -DA=1 -DB=2", "rock and roll", "a=1 b=2", "0, 1", "do not", "x|y", "it has legs"]
    clauses = [f"env V{index}={value}" for index, value in enumerate(values)]
    assert holding(upstream, *clauses, env={f"V{index}": value for index, value in enumerate(values)}) == clauses


def test_lint_says_how_a_doubtful_condition_is_read(upstream):
    upstream.write("lib/__init__.py", "__version__ = '2.0'")
    clauses = ["env A=fast or slow", 'env A="1"', "lib>2.0rc1", "lib-2.0", "env A=Tesla T4", "lib>=2.0rc1"]
    rows = upstream.lint("\n".join(f"p{n}: {{add: 'lib:x{n}', code: '1', when: '{c}'}}" for n, c in enumerate(clauses)))
    assert [bool(row["warning"]) for row in rows.values()] == [True, True, True, True, False, False]
    assert "exactly `fast or slow`" in rows["p0"]["warning"] and "counts as `>2.0`" in rows["p2"]["warning"]
