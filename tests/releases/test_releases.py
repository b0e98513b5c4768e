import gzip
import hashlib
import io
import json
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib

import pytest

from patchkit.errors import InputError
from patchkit.releases import bytes_fetched, limits, open_source
from patchkit.releases.store import digest
from tests.support.loopback_index import Index, index_fixture  # noqa: F401


def read(text, **options):
    return [tree.read("lib/__init__.py").decode() for tree in open_source(text, **options)]


@pytest.mark.parametrize("form", ["json", "html"])
def test_pins_ranges_and_yanked_releases(index, form):
    index.form, index.failures = form, [503]
    index.yanked = {[index.publish(each) for each in ("1.10.0", "1.2.0", "2.0rc1", "1.11.0")][-1]}
    before = bytes_fetched()
    assert read("lib>=1") == ["X = '1.2.0'", "X = '1.10.0'"]
    assert read("lib==1.11") == ["X = '1.11.0'"]
    assert bytes_fetched() - before < 50_000
    with pytest.raises(InputError, match=r"nearest are 1\.2\.0, 1\.10\.0"):
        read("lib==1.3")
    index.seen.clear()
    assert read("lib==1.10") == read("lib@latest", offline=True) == ["X = '1.10.0'"]
    with pytest.raises(InputError, match="not in the cache"):
        read("lib==2.0rc1", offline=True)
    assert not index.seen


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("fault", ["HTTP 503", "interrupted", "corrupt", "RECORD", "too large"])
def test_a_fault_is_named_and_leaves_the_cache_sound(index, monkeypatch, tmp_path, fault, ranges):
    name = index.publish("1.0")
    good = index.files[name]
    index.ranges, index.cut, index.failures = (ranges, fault == "interrupted", [503, 503] * (fault == "HTTP 503"))
    index.files[name] = {"corrupt": good[:-99], "RECORD": good.replace(b"X =", b"Y =")}.get(fault, good)
    with monkeypatch.context() as patch, pytest.raises(InputError, match=fault) as caught:
        patch.setattr(limits, "FILE", 1000 if fault == "too large" else limits.FILE)
        read("lib@latest")
    assert "hunter2" not in str(caught.value) and not list(tmp_path.rglob("*.tmp"))
    index.files[name], index.cut = good, False
    assert read("lib@latest") == ["X = '1.0'"]


def test_a_dead_index(index):
    index.__exit__()
    with pytest.raises(InputError, match=f"from {index.address}: the connection failed"):
        read("lib==1.0")


def test_credentials_go_only_to_their_index(index, tmp_path):
    with Index() as other:
        index.publish("1.0")
        other.files, index.files_at = index.files, f"http://{other.address}"
        assert read("lib==1.0") == ["X = '1.0'"]
    assert set(index.seen) == {"Basic bWU6aHVudGVyMg=="} and set(other.seen) == {None}
    assert not any(b"hunter2" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_an_sdist_is_read_and_never_unpacked(index, tmp_path):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name in ("setup.py", "src/lib/__init__.py", "src/lib/../../../out.py"):
            info = tarfile.TarInfo(f"lib-1.0/{name}")
            info.size = 5
            tar.addfile(info, io.BytesIO(b"X = 1"))
    index.files["lib-1.0.tar.gz"] = buffer.getvalue()
    assert read("lib==1.0") == read("lib==1.0", offline=True) == ["X = 1"]
    assert open_source("lib==1.0")[0].listing("lib") == {"__init__.py"} and not list(tmp_path.rglob("*.py"))


def test_pips_file_and_uvs_named_index(index, monkeypatch, tmp_path):
    index.publish("1.0")
    name = index.publish("2.0")
    (tmp_path / name).write_bytes(index.files.pop(name))
    (tmp_path / "pip.conf").write_text(f"[install]\nfind_links = {tmp_path.as_uri()}\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert read("lib>=1") == ["X = '1.0'", "X = '2.0'"]
    assert read(str(tmp_path / name)) == ["X = '2.0'"]
    with Index() as first:
        first.publish("0.5")
        monkeypatch.setenv("UV_INDEX", f"my-own=http://{first.address}/simple")
        monkeypatch.setenv("UV_INDEX_MY_OWN_USERNAME", "me")
        monkeypatch.setenv("UV_INDEX_MY_OWN_PASSWORD", "hunter2")
        assert read("lib<2") == ["X = '0.5'"]
    assert set(first.seen) == {"Basic bWU6aHVudGVyMg=="}


def test_a_folder_and_its_git_revision(tmp_path):
    file = tmp_path / "src/lib/__init__.py"
    file.parent.mkdir(parents=True)
    file.write_text("old")
    for words in ("init", "add .", "commit -m first", "tag v1.2"):
        subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@b", *words.split()], cwd=tmp_path, check=True)
    file.write_text("new")
    assert read(str(tmp_path)) == read(str(file.parent)) == ["new"]
    assert read(f"git+{tmp_path}@v1.2") == ["old"]
    assert str(open_source(f"git+{tmp_path}@HEAD")[0].version) == "1.2"
    with pytest.raises(InputError, match="no revision `v9`"):
        read(f"git+{tmp_path}@v9")


def sdist(mode="w:gz", **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, **options) as tar:
        for name in ("long" * 40 + ".txt", "lib/__init__.py"):
            info = tarfile.TarInfo(f"lib-1.0/{name}")
            info.size = 5
            tar.addfile(info, io.BytesIO(b"X = 1"))
    return buffer.getvalue()


@pytest.mark.parametrize("suffix", ["tar", "tar.gz", "tar.bz2", "tar.xz", "zip"])
def test_every_form_of_sdist(tmp_path, suffix):
    file = tmp_path / f"lib-1.0.{suffix}"
    if suffix == "zip":
        with zipfile.ZipFile(file, "w") as zipped:
            zipped.writestr("lib-1.0/lib/__init__.py", "X = 1")
    else:
        file.write_bytes(sdist(f"w:{suffix[4:]}", pax_headers={"comment": "a commit"}))
    assert read(str(file)) == ["X = 1"]
    file.write_bytes(file.read_bytes().replace(b"X = 1", b"Y = 1") if suffix == "zip" else file.read_bytes()[:99])
    with pytest.raises(InputError, match="corrupt"):
        read(str(file))


def test_a_damaged_header_does_not_end_a_tar_file_early(tmp_path):
    whole = header("lib-1.0/lib/__init__.py", 0) + header("lib-1.0/lib/second.py", 0) + bytes(1024)
    (tmp_path / "lib-1.0.tar").write_bytes(whole.replace(b"second", b"2econd"))
    with pytest.raises(InputError, match="corrupt"):
        read(str(tmp_path / "lib-1.0.tar"))


def test_an_html_page_is_read_as_the_standards_have_it(index, capsys):
    plain, yanked, opaque = (index.publish(version) for version in ("1.0", "1.1", "1.2"))
    index.files["get/17?a=1&b=2"] = index.files.pop(opaque)
    index.pages["/simple/lib/"] = "text/html; charset=utf-8", f"""<!DOCTYPE html><HTML><head>
        <meta name="pypi:repository-version" content="1.9"><base href="/"><base href="/ignored/"></head>
        <a name="top">top</a><!-- <a href="lib-9.0.tar.gz">lib-9.0.tar.gz</a> -->
        <A HREF={plain} data-requires-python="&gt;=3">{plain}</A><br>
        <a href='{yanked}' data-yanked="café &amp; more"></a>
        <a href="get/17?a=1&amp;b=2"> <b>{opaque}</b> </a> 12 kB"""  # fmt: skip
    assert read("lib>=1") == ["X = '1.0'", "X = '1.2'"]
    assert read("lib==1.1") == ["X = '1.1'"] and "yanked: café & more" in capsys.readouterr().err
    index.pages["/simple/lib/"] = "text/html", '<meta name="pypi:repository-version" content="2.0">'
    with pytest.raises(InputError, match="not in version 1"):
        read("lib>=1")


def test_a_listing_that_shortens_names(index):
    name = index.publish("1.0+cpu").replace("+", "%2B")
    index.files[name] = index.files.popitem()[1]
    index.pages["/simple/lib/"] = ("text/html", f'<a href="../">../</a><a href="/{name}">lib-1.0+cpu-py..&gt;</a>')
    assert read("lib==1.0") == ["X = '1.0+cpu'"]


def test_a_page_is_judged_only_by_the_fields_that_are_used(index):
    odd = {"hashes": {}, "upload-time": "", "provenance": "/relative", "core-metadata": "sha256=0"}
    files = [
        {"filename": name, "url": f"../../{name}", "yanked": yanked, **odd}
        for name, yanked in ((index.publish("1.0"), None), (index.publish("1.1"), ""), (index.publish("1.2"), "why"))
    ]
    page = {"meta": {"api-version": "1.99"}, "files": files, "project-status": {"status": "new"}}
    index.pages["/simple/lib/"] = "application/vnd.pypi.simple.v1+json", json.dumps(page)
    assert read("lib>=1") == ["X = '1.0'", "X = '1.1'"]
    index.pages["/simple/lib/"] = ("application/json", json.dumps(page | {"meta": {"api-version": "2.0"}}))
    with pytest.raises(InputError, match="not in version 1"):
        read("lib>=1")


@pytest.mark.parametrize("algorithm", ["sha256", "sha512", "md5"])
def test_a_download_is_taken_verbatim_and_checked_by_the_hash_that_is_given(index, algorithm):
    index.files["lib-1.0.tar.gz"], index.labels = sdist(), {"Content-Encoding": "gzip"}
    link = f'<a href="/lib-1.0.tar.gz#{algorithm}=%s">lib-1.0.tar.gz</a>'
    index.pages["/simple/lib/"] = "text/html", link % hashlib.new(algorithm).hexdigest()
    with pytest.raises(InputError, match="its hash is not"):
        read("lib@latest")
    index.pages["/simple/lib/"] = (
        "text/html",
        link % hashlib.new(algorithm, index.files["lib-1.0.tar.gz"]).hexdigest(),
    )
    assert read("lib@latest") == ["X = 1"]


def test_the_highest_build_of_a_release_is_taken(index):
    for build in ("", "-2", "-10", "-3"):
        index.publish("1.0", {"lib/__init__.py": build.encode()}, build)
    assert read("lib==1.0") == ["-10"]


@pytest.mark.parametrize(
    "hashed",
    [
        lambda data: f"sha256={hashlib.sha256(data).hexdigest()}",
        lambda data: f"sha256={digest(data)}=",
        lambda data: f"sha3_256={digest(data, 'sha3_256')}",
    ],
)
def test_other_spellings_of_a_hash_in_record(index, hashed):
    index.publish("1.0", hashed=hashed)
    assert read("lib==1.0") == read("lib==1.0", offline=True) == ["X = '1.0'"]


def zeros(mebibytes):
    """As a deflate stream, made by repeating one block."""
    packer = zlib.compressobj(9, wbits=-15)
    return (packer.compress(bytes(limits.MIB)) + packer.flush(zlib.Z_FULL_FLUSH)) * mebibytes + packer.flush()


def zip_of(members, copies=1):
    """From (name, method, stored bytes, the size to declare). Its table of contents lists each `copies` times."""
    body = table = b""
    for name, method, data, size in members:
        facts = struct.pack("<HHHHHIIIHH", 20, 0, method, 0, 33, 0, len(data), size, len(name), 0)
        table += b"PK\1\2\24\0" + facts + struct.pack("<HHHII", 0, 0, 0, 0, len(body)) + name.encode()
        body += b"PK\3\4" + facts + name.encode() + data
    return body + table * copies + b"PK\5\6" + struct.pack("<HHHHIIH", 0, 0, 1, 1, len(table) * copies, len(body), 0)


def wheel_of(*members):
    return zip_of([*members, ("lib-1.0.dist-info/RECORD", 0, b"", 0)])


def header(name, size, kind=tarfile.REGTYPE):
    info = tarfile.TarInfo(name)
    info.size, info.type = size, kind
    return info.tobuf(tarfile.GNU_FORMAT)


def tar_of(head, mebibytes=0):
    return gzip.compress(head, 1) + gzip.compress(bytes(limits.MIB)) * mebibytes


WHEEL, ZIP, TAR, INIT, GIB = ("lib-1.0-py3-none-any.whl", "lib-1.0.zip", "lib-1.0.tar.gz", "lib/__init__.py", 1 << 30)
BOMBS = {
    "wheel: a large file": (WHEEL, lambda: wheel_of((INIT, 8, zeros(1024), GIB)), "over 67,108,864 bytes"),
    "wheel: a false size": (WHEEL, lambda: wheel_of((INIT, 8, zeros(2048), 9)), "not of the size"),
    "wheel: much code": (WHEEL, lambda: wheel_of(*((f"lib/m{n}.py", 8, zeros(60), 60 << 20) for n in range(18))), "over 1,073,741,824 bytes"),
    "wheel: many members": (WHEEL, lambda: zip_of([("a", 0, b"", 0)], 1_300_000), "over 200,000 files"),
    "wheel: a long table": (WHEEL, lambda: zip_of([("a" * 60_000, 0, b"", 0)], 1200), "table of contents"),
    "wheel: a long RECORD": (WHEEL, lambda: zip_of([("lib-1.0.dist-info/RECORD", 0, b"," * 60_000_000, 60_000_000)]), "over 200,000 files"),
    "zip: a false size": (ZIP, lambda: zip_of([(INIT, 8, zeros(2048), 9)]), "not of the size"),
    "zip: bzip2, which has no bound": (ZIP, lambda: zip_of([(INIT, 12, b"BZh", 9)]), "neither stored nor deflated"),
    "zip: much data": (ZIP, lambda: zip_of([(name, 8, zeros(3072), 3 * GIB) for name in "ab"]), "over 4,294,967,296 bytes"),
    "zip: many members": (ZIP, lambda: zip_of([("a", 0, b"", 0)], 1_300_000), "over 200,000 files"),
    "tar: a large file": (TAR, lambda: tar_of(header(INIT, 2 * GIB), 2049), "over 67,108,864 bytes"),
    "tar: much data": (TAR, lambda: tar_of(header("data", 5 * GIB), 5121), "over 4,294,967,296 bytes"),
    "tar: a long name": (TAR, lambda: tar_of(header("a", 2 * GIB, tarfile.GNUTYPE_LONGNAME), 2049), "over 32,768 bytes"),
    "tar: a long pax header": (TAR, lambda: tar_of(header("a", 2 * GIB, tarfile.XHDTYPE), 2049), "over 32,768 bytes"),
    "tar: many long names": (TAR, lambda: tar_of(header("a" * 30_000, 0)) * 50_000, "table of contents"),
    "tar: a negative size": (TAR, lambda: tar_of(header("a", 0) + header("b", -512), 1), "corrupt"),
    "tar: many members": (TAR, lambda: tar_of(header("a", 0) * 1000) * 5000, "over 200,000 files"),
}  # fmt: skip
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
from patchkit.errors import InputError
from patchkit.releases import open_source
try:
    [tree] = open_source(sys.argv[1])
    paths = [f"lib/{name}" for name in tree.listing("lib")]
    tree.prefetch(paths)
    list(map(tree.read, paths))
except InputError as error:
    print(error.cause)
"""


@pytest.mark.parametrize("bomb", BOMBS)
def test_an_archive_past_the_limits_is_refused_in_bounded_memory_and_time(upstream, bomb):
    name, make, refusal = BOMBS[bomb]
    (upstream.folder / name).write_bytes(make())
    done = upstream.call(sys.executable, "-c", CAPPED, name)
    (upstream.folder / name).unlink()
    assert (done.returncode, done.stderr) == (0, "") and refusal in done.stdout
