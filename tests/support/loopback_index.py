"""`index`: a package index on loopback, which is the only one that patchkit is told of."""

import hashlib
import io
import json
import os
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from patchkit.releases.store import digest


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        index, status, headers = self.server, 200, {}
        index.seen.append(self.headers.get("Authorization"))
        body = index.files.get(self.path[1:], index.files.get(unquote(self.path[1:])))
        if index.failures:
            status, body = index.failures.pop(), b""
        elif self.path in index.pages:
            kind, page = index.pages[self.path]
            body, headers = page.encode(), {"Content-Type": kind}
        elif body is None:
            rows = [
                {
                    "filename": name,
                    "url": f"{index.files_at}/{name}",
                    "hashes": {"sha256": hashlib.sha256(data).hexdigest()},
                    "yanked": name in index.yanked,
                }
                for name, data in index.files.items()
            ]
            page = "".join(
                f'<a href="{row["url"]}" {"data-yanked" * row["yanked"]}>{row["filename"]}</a>' for row in rows
            )
            if index.form == "json":
                page = json.dumps({"meta": {"api-version": "1.0"}, "name": "lib", "files": rows})
            body, headers = page.encode(), {"Content-Type": f"application/vnd.pypi.simple.v1+{index.form}"}
        elif index.ranges and "Range" in self.headers:
            start, end = map(int, self.headers["Range"][6:].split("-"))
            status, headers, body = 206, {"Content-Range": f"bytes {start}-{end}/{len(body)}"}, body[start : end + 1]
        headers |= index.labels if self.path[1:] in index.files else {}
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if index.cut and self.path[1:] in index.files else body)


class Index(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.yanked, self.seen, self.failures = {}, set(), [], []
        self.form, self.ranges, self.cut, self.files_at = "json", True, False, ""
        self.pages, self.labels = {}, {}  # path -> (type, text) in place of the usual page; more headers for files
        self.address = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def publish(self, version, files=None, build="", hashed=lambda data: f"sha256={digest(data)}"):
        files = files or {"lib/__init__.py": f"X = '{version}'".encode(), "lib/_C.so": bytes(500_000)}
        record = "".join(f'"{path}",{hashed(data)},{len(data)}\n' for path, data in files.items())
        buffer, name = io.BytesIO(), f"lib-{version}{build}-py3-none-any.whl"
        with zipfile.ZipFile(buffer, "w") as wheel:
            for path, data in (files | {f"lib-{version}.dist-info/RECORD": record}).items():
                wheel.writestr(path, data)
        self.files[name] = buffer.getvalue()
        return name


@pytest.fixture(name="index")
def index_fixture(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_", "PATCHKIT_", "SSL_")) or name.lower().endswith(("_proxy", "_ca_bundle")):
            monkeypatch.delenv(name)
    with Index() as index:
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("NETRC", os.devnull)
        monkeypatch.setenv("PIP_RETRIES", "1")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://me:hunter2@{index.address}/simple")
        monkeypatch.setenv("PATCHKIT_CACHE_DIR", str(tmp_path / "cache"))
        yield index
