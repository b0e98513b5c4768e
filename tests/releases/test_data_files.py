"""Files that are no Python source are read from every kind of release, and only when asked for."""

import io
import random
import tarfile

import pytest

from patchkit.errors import InputError
from patchkit.releases import bytes_fetched, open_source
from tests.support.loopback_index import index_fixture  # noqa: F401

FILES = {"lib/__init__.py": b"X = 1", "lib/a-b/E=8,N=1.json": b"[8]", "lib/table.bin": b"\0\xff"}


def contents(source, **options):
    [tree] = open_source(source, ["lib"], **options)
    return {path: tree.read(path) for path in FILES if tree.has(path)}


def test_an_sdists_data_costs_one_more_download_and_is_then_kept(index, tmp_path):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for path, data in (FILES | {"docs/logo.png": random.Random(0).randbytes(20_000)}).items():
            info = tarfile.TarInfo(f"lib-1.0/{path}")
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    index.files["lib-1.0.tar.gz"] = buffer.getvalue()

    def kept():
        return {path.read_bytes() for path in (tmp_path / "cache/releases/files").iterdir()}

    assert dict(open_source("lib==1.0")[0].sources()) == {"lib/__init__.py": b"X = 1"}
    assert kept() == {b"X = 1"}
    with pytest.raises(InputError, match="offline"):
        contents("lib==1.0", offline=True)
    before = bytes_fetched()
    assert contents("lib==1.0") == contents("lib==1.0", offline=True) == FILES
    assert bytes_fetched() - before < 2 * len(buffer.getvalue()) and kept() == set(FILES.values())


def test_a_wheels_data_is_fetched_file_by_file(index):
    index.publish("1.0", FILES | {"lib/_C.so": bytes(500_000)})
    before = bytes_fetched()
    assert contents("lib==1.0") == contents("lib==1.0", offline=True) == FILES
    assert bytes_fetched() - before < 50_000
