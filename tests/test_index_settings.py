"""pip's ways to reach an index, each against a server on loopback."""

import base64
import shutil
import ssl
import subprocess

import pytest
from loopback_index import Index, index_fixture  # noqa: F401

from patchkit.errors import InputError
from patchkit.releases import open_source

SOURCE = b"X = '1.0'"


def read():
    return open_source("lib==1.0")[0].read("lib/__init__.py")


def test_proxy(index, monkeypatch):
    with Index() as proxy:
        name = proxy.publish("1.0")
        proxy.files[f"http://{index.address}/{name}"[1:]] = proxy.files[name]  # a proxy is asked for whole URLs
        monkeypatch.setenv("PIP_PROXY", f"http://{proxy.address}")
        assert read() == SOURCE and index.seen == []


def test_netrc(index, monkeypatch, tmp_path):
    index.publish("1.0")
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("PIP_INDEX_URL", f"http://{index.address}/simple")
    assert read() == SOURCE and set(index.seen) == {"Basic " + base64.b64encode(b"me:secret").decode()}


def test_index_in_a_folder(index, monkeypatch, tmp_path):
    name = index.publish("1.0")
    (tmp_path / "simple/lib").mkdir(parents=True)
    (tmp_path / "simple/lib" / name).write_bytes(index.files[name])
    (tmp_path / "simple/lib/index.html").write_text(f'<a href="{name}">{name}</a>')
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "simple").as_uri())
    assert read() == SOURCE and index.seen == []


@pytest.mark.parametrize("setting", ["PIP_CERT", "PIP_TRUSTED_HOST"])
def test_certificates(index, monkeypatch, tmp_path, setting):
    pem = tmp_path / "both.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-keyout", "-", "-out", "-"]
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    pem.write_bytes(subprocess.run([shutil.which("openssl"), *request, *names], capture_output=True, check=True).stdout)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    context.load_verify_locations(pem)
    context.verify_mode = ssl.CERT_REQUIRED
    index.socket = context.wrap_socket(index.socket, server_side=True)
    index.publish("1.0")
    monkeypatch.setenv("PIP_INDEX_URL", f"https://{index.address}/simple")
    monkeypatch.setenv("PIP_CLIENT_CERT", str(pem))
    with pytest.raises(InputError, match="certificate"):
        read()
    monkeypatch.setenv(setting, str(pem) if setting == "PIP_CERT" else "127.0.0.1")
    assert read() == SOURCE


def test_folder_with_several_packages(tmp_path):
    for name in ("one", "two", "tests"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").touch()
    assert sorted(tree.package for tree in open_source(str(tmp_path), ["one", "two", "absent"])) == ["one", "two"]
