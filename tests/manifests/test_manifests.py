import pytest

from patchkit.manifests import discovery, loading

HEAD = "patchkit: 1\npatches:\n"
ADD = HEAD + "  a:\n    add: lib:x\n    code: '1'\n"
BOMB = "patchkit: 1\nx0: &x0 [a, a]\n" + "".join(f"x{n + 1}: &x{n + 1} [{f'*x{n}, ' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (ADD + "    requird: false\n", 6, "did you mean `required`"),
        (HEAD + "  a:\n    movd: lib:x\n    to: lib:y\n", 4, "did you mean `moved`"),
        ("patchkit: 1\npatchs: {}\n", 2, "did you mean `patches`"),
        (ADD + "  a:\n    add: lib:y\n", 6, "duplicate id `a`, first used on line 3"),
        (HEAD + "  a:\n\tadd: lib:x\n", 4, "a tab"),
        (HEAD + "  a:\n    add: lib:x\n\tcode: 1\n", 5, "a tab"),
        (ADD.replace("lib:x", "lib/m.py"), 4, "not a dotted name"),
        (ADD.replace("lib:x", "'lib:x; import os'"), 4, "not a dotted name"),
        (HEAD + "  a:\n    add: lib:x\n    code: |\n      x = 1\n      y = = 2\n", 7, "does not parse"),
        (ADD.replace("'1'", "y = 1"), 5, "does not define `x`"),
        (ADD.replace("'1'", "return 1"), 5, "outside function"),
        (ADD.replace("'1'", "def x(): pass"), 5, "`|`"),
        (ADD.replace("'1'", "{'a': 1}"), 5, "`|`"),
        (HEAD + "  a: {moved: 'lib:a', to: 'lib:b'}\n  b: {moved: 'lib:b', to: 'lib:a'}\n", 4, "cycle"),
        (HEAD + "  a: {moved: 'lib:a', to: 'lib:a'}\n", 3, "cycle"),
        (HEAD + "  a: {moved: 'lib:a'}\n", 3, "`to` is missing"),
        (ADD + "    moved: lib:y\n", 6, "two verbs"),
        ("patchkit: 2\nfuture: 1\n", 1, "upgrade patchkit"),
        ("patches: {}\n", 1, "`patchkit` is missing"),
        ("", 1, "empty"),
        (ADD + "    why: !!python/object/apply:os.getcwd []\n", 6, "tags"),
        (BOMB, 8, "aliases expanded"),
        ("patchkit: 1\npatches: " + "[" * 40 + "]" * 40, 2, "nested"),
        (ADD + "    when: [torch>=2.9,<2.10]\n", 6, "splits a clause at its comma"),
        (ADD + "    when: torch=>2\n", 6, "not a condition"),
        (ADD + "    required: perhaps\n", 6, "true or false"),
        (ADD + "    after: [b]\n", 3, "does not exist"),
        (ADD + "---\n" + ADD, 6, "second YAML document"),
        (ADD + "    why: \x1b[2J\n", 6, "U+001B"),
        (ADD + '    "\\e[2J": 1\n', 6, "\\x1b[2J"),
        (ADD.encode() + b"    why: caf\xe9\n", 6, "save it as UTF-8"),
        (HEAD + "  a: {signature: 'lib:f', old: 'a, b'}\n", 3, "parentheses"),
        (HEAD + "  a: {signature: 'lib:f', old: (a), to_new: {b: 'a) + (a'}}\n", 3, "does not parse"),
        (HEAD + "  a: {edit: 'lib:f', find: x, with: $Y}\n", 3, "`$Y` does not stand in `find`"),
        (HEAD + "  a: {edit: 'lib:f', find: x, with: y, count: 0}\n", 3, "from 1 up"),
        (HEAD + "  a: {moved: 'lib:\uff46', to: 'lib:g'}\n", 3, "write `lib:f`"),
        (HEAD + "  a: {edit: 'lib:f', find: x, with: \uff50ass}\n", 3, "only look like"),
        (HEAD + "  a: {wrap: 'lib:f'}\n", 3, "exactly one of"),
        (ADD + "    when: true\n", 6, "taken for a package"),
        (ADD + "    when: [lib, null]\n", 6, "taken for a package"),
        (ADD + "    after: other/b, other/c\n", 6, "as a list"),
        (ADD.replace("'1'", "|\n      x = 1\n      when: torch>=2.9"), 7, "indented as a part of `code`"),
        (ADD + "    why: |\n      A reason.\n      required: false\n", 8, "indented as a part of `why`"),
        (
            HEAD + "  a:\n    edit: lib:f\n    find: x\n    with: >\n      # now\n      y = $X\n",
            6,
            "`y = $X` in a comment",
        ),
        (ADD.replace("'1'", '"x = 1  # one\n      x += 1"'), 5, "in a comment"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_bad_manifest_is_refused_with_file_line_cause_and_remedy(command, tmp_path, text, line, words):
    file = tmp_path / "bad.yaml"
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    status, _, error = command("lint", file)
    assert status == 2
    assert error.startswith(f"{file}:{line}: error: ") and words in error and "\n  next: " in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_manifest_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = (
        HEAD
        + "  1.10:\n    add: lib:x\n    code: |\n      x = 'é'\n      y = 2\n    upstream: 2.10\n    required: no\n"
    )
    (tmp_path / "m.yaml").write_bytes(text.replace("\n", newline).encode(encoding))
    [patch] = discovery.discover(discovery.given([str(tmp_path)])).patches
    entry = patch.entry
    assert (patch.id, entry.code, entry.upstream, entry.required) == ("m/1.10", "x = 'é'\ny = 2\n", "2.10", False)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('{"patchkit_lock": 1, "manifests": {"m.yaml": {"a": {\n"knwon": {}}}}}', 2, "unknown field `knwon`"),
        ('{\n"patchkit_lock": "1"}', 2, "Expected `int`"),
        ('{\n\n<<<<<<< HEAD\n"patchkit_lock": 1}', 3, "merge conflict"),
        ("", 1, "empty"),
    ],
)
def test_damaged_lock_file_is_refused_at_its_line(command, tmp_path, text, line, words):
    (tmp_path / "m.yaml").write_text(ADD)
    (tmp_path / "patchkit.lock").write_text(text)
    status, _, error = command("lint", tmp_path / "m.yaml")
    assert status == 2 and error.startswith(f"{tmp_path}/patchkit.lock:{line}: error: ") and words in error


def test_folder_yields_its_manifests_and_skips_other_yaml(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/one.yml").write_text(ADD)
    (tmp_path / "config.yaml").write_text("model: gpt2")
    assert [patch.id for patch in discovery.discover(discovery.given([str(tmp_path)])).patches] == ["one/a"]


@pytest.mark.parametrize(
    ("reference", "words"), [("absent.yaml", "No such file"), ("builtin:multimodal-input", "did you")]
)
def test_missing_manifest(command, reference, words):
    status, _, error = command("lint", reference)
    assert status == 2 and error.startswith(f"{reference}: error: ") and words in error


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (">\n      x = (1 +\n      2)  # three\n", "x = (1 + 2)  # three\n"),
        (">\n      # one\n      # two\n\n      x = 1\n", "# one # two\nx = 1\n"),
        (">\n      x = '#a\n      b'\n", "x = '#a b'\n"),
        ("|\n      x = 1\n      count: int\n", "x = 1\ncount: int\n"),
    ],
)
def test_code_that_only_looks_misread_is_taken(value, code):
    [patch] = loading.load(f"{HEAD}  a:\n    add: lib:x\n    code: {value}".encode(), "m.yaml", "m")
    assert patch.entry.code == code


def test_of_several_merged_mappings_the_first_wins():
    text = HEAD + "  a: &a {add: 'lib:x', code: '1', why: a}\n  b: {<<: [{why: b}, *a], add: 'lib:y'}\n"
    entry = loading.load(text.encode(), "m.yaml", "m")[1].entry
    assert (entry.add, entry.code, entry.why) == ("lib:y", "1", "b")


def test_bad_byte_is_named_rightly_after_a_byte_order_mark(command, tmp_path):
    (tmp_path / "m.yaml").write_bytes(HEAD.encode("utf-8-sig") + b"\xff")
    assert command("lint", tmp_path / "m.yaml")[2].startswith(f"{tmp_path}/m.yaml:3: error: byte 0xff is not UTF-8")
