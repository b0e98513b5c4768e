import io
import subprocess
import tarfile

import pytest
from loopback_index import Index, index_fixture  # noqa: F401

from patchkit.errors import InputError
from patchkit.releases import bytes_fetched, limits, open_source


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
    index.ranges, index.cut, index.failures = ranges, fault == "interrupted", [503, 503] * (fault == "HTTP 503")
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
