"""Published releases as folders for PYTHONPATH, without their compiled code.

A vLLM wheel is some 400 MB and nearly all of it is GPU code, so the wanted members are read by range requests.
"""

import io
import platform
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import requests
from pypi_simple import PyPISimple
from requests.adapters import HTTPAdapter, Retry

from tools.store import cached

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

NATIVE = (".so", ".a", ".h", ".hpp", ".inl", ".cpp", ".cu", ".cuh", ".cubin")
LARGEST_DATA_FILE = 1 << 20
REQUEST_SIZE = 1 << 20
TIMEOUT = 180


class RemoteFile(io.RawIOBase):
    def __init__(self, session: requests.Session, url: str) -> None:
        response = session.head(url, allow_redirects=True, timeout=TIMEOUT)
        response.raise_for_status()
        self.session = session
        self.url = url
        self.size = int(response.headers["Content-Length"])
        self.position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        return self.position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        end = min(self.size, self.position + len(view))
        if end <= self.position:
            return 0
        response = self.session.get(self.url, headers={"Range": f"bytes={self.position}-{end - 1}"}, timeout=TIMEOUT)
        if response.status_code != requests.codes.partial_content:
            raise RuntimeError(f"{self.url} answered a range request with status {response.status_code}")
        view[: len(response.content)] = response.content
        self.position += len(response.content)
        return len(response.content)


def wheel_url(index: PyPISimple, project: str, version: str) -> str:
    platforms = (f"_{platform.machine()}.whl", "-any.whl")
    wheels = [
        package
        for package in index.get_project_page(project, timeout=TIMEOUT).packages
        if package.version == version and package.package_type == "wheel"
    ]
    if not wheels:
        raise LookupError(f"the index has no wheel of {project} {version}")
    # Only Python files are taken, so another platform's wheel serves where this one has none.
    return max(wheels, key=lambda wheel: ("linux" in wheel.filename, wheel.filename.endswith(platforms))).url


def wanted(member: zipfile.ZipInfo) -> bool:
    if member.filename.endswith((".py", ".pyi")) or ".dist-info/" in member.filename:
        return True
    return member.file_size <= LARGEST_DATA_FILE and not member.filename.endswith(NATIVE)


def release(project: str, version: str) -> Path:
    """A folder with the release's Python files, small data files and metadata. It is shared: copy it to edit it."""

    def build(folder: Path) -> None:
        with requests.Session() as session:
            session.mount("https://", HTTPAdapter(max_retries=Retry(4, backoff_factor=1, status_forcelist=[502, 503])))
            remote = RemoteFile(session, wheel_url(PyPISimple(session=session), project, version))
            with zipfile.ZipFile(io.BufferedReader(remote, REQUEST_SIZE)) as wheel:
                # In the archive's own order, so that one request brings many neighbours.
                for member in sorted(filter(wanted, wheel.infolist()), key=lambda member: member.header_offset):
                    wheel.extract(member, folder)

    return cached(f"{project}-{version}", [*NATIVE, str(LARGEST_DATA_FILE)], build)
