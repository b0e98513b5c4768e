"""pip's ways to reach an index, each against a server on loopback."""

import base64
import shutil
import ssl
import subprocess
import sys

import pytest

from patchkit.errors import InputError
from patchkit.releases import index_settings, network, open_source
from tests.support.loopback_index import Index, index_fixture  # noqa: F401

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


@pytest.mark.parametrize("setting", ["PIP_CERT", "SSL_CERT_FILE", "system", "PIP_TRUSTED_HOST", "UV_INSECURE_HOST"])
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
    if setting == "system":
        monkeypatch.setattr(network, "_SYSTEM_BUNDLES", [str(pem)])
    else:
        hosts = {"PIP_TRUSTED_HOST": "127.0.0.1", "UV_INSECURE_HOST": f"https://{index.address}/"}
        monkeypatch.setenv(setting, hosts.get(setting, str(pem)))
    assert read() == SOURCE


@pytest.mark.parametrize(
    ("site", "chosen", "variable", "expected"),
    [
        ("", None, "", "/user"),
        ("", "[global]\nretries = 1", "", "/shared"),  # a chosen file takes the place of the user's
        ("[global]\nindex-url = /site", "[global]\nindex_url = /chosen", "", "/chosen"),
        ("[install]\nindex-url = /site", "[global]\nindex-url = /chosen", "", "/site"),
        ("[install]\nindex-url = /install\n[download]\nindex-url = /download", None, "", "/install"),
        ("[install]\nindex-url = /site", "[install]\nindex-url = /chosen", "/variable", "/variable"),
        ("[global]\nindex-url =", None, "", ""),
        ("[install]\nindex-url =", None, "", "/user"),
    ],
)
def test_order_of_pips_configuration(index, monkeypatch, tmp_path, site, chosen, variable, expected):
    for name, setting in (("shared", "XDG_CONFIG_DIRS"), ("user", "XDG_CONFIG_HOME")):
        (tmp_path / name / "pip").mkdir(parents=True)
        (tmp_path / name / "pip/pip.conf").write_text(f"[global]\nindex-url = /{name}")
        monkeypatch.setenv(setting, str(tmp_path / name))
    (tmp_path / "pip.conf").write_text(site)
    if chosen:
        (tmp_path / "chosen.conf").write_text(chosen)
    files = index_settings._pip_files
    monkeypatch.setattr(index_settings, "_pip_files", lambda: [each for each in files() if str(tmp_path) in each])
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "chosen.conf"))
    monkeypatch.setenv("PIP_INDEX_URL", variable)
    assert [each.url for each in index_settings.load(False).locations] == [expected]


@pytest.mark.parametrize("direct", [False, True])
def test_no_index_still_follows_find_links(index, monkeypatch, direct):
    name = index.publish("1.0")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", f"http://{index.address}/{name if direct else 'links'}")
    with pytest.raises(InputError, match="offline"):
        open_source("lib==1.0", offline=True)
    assert read() == SOURCE


def test_a_dead_extra_index_is_only_a_warning(index, monkeypatch, capsys):
    with Index() as dead:
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"http://{dead.address}/simple")
    with pytest.raises(InputError, match=f"from {dead.address}: the connection failed"):
        read()
    index.publish("1.0")
    assert read() == SOURCE and f"{dead.address}: the connection failed; going on" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("strategy", "text", "expected"),
    [
        ("first-index", "lib>=0.1", ["0.5"]),
        ("unsafe-first-match", "lib>=0.1", ["0.5"]),
        ("unsafe-first-match", "lib>=1", ["1.0"]),
        ("unsafe-best-match", "lib>=0.1", ["0.5", "1.0"]),
    ],
)
def test_uvs_strategies(index, monkeypatch, strategy, text, expected):
    with Index() as first:
        first.publish("0.5"), index.publish("1.0")
        monkeypatch.setenv("UV_INDEX", f"http://{first.address}/simple")
        monkeypatch.setenv("UV_INDEX_STRATEGY", strategy)
        assert [str(tree.version) for tree in open_source(text)] == expected


def test_no_index_stands_in_for_one_of_uvs_that_refuses(index, monkeypatch):
    index.publish("1.0")
    with Index() as first:
        first.failures = [403, 403]
        monkeypatch.setenv("UV_INDEX", f"http://{first.address}/simple")
        with pytest.raises(InputError, match="HTTP 403"):
            read()
        assert index.seen == []
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"http://{first.address}/simple")
        monkeypatch.delenv("UV_INDEX")
        assert read() == SOURCE


def test_uvs_named_default_index_beside_pips_extra_one(index, monkeypatch, tmp_path):
    index.publish("1.0")
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", tmp_path.as_uri())
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"own=http://old:stale@{index.address}/simple")
    monkeypatch.setenv("UV_INDEX_OWN_USERNAME", "me")
    monkeypatch.setenv("UV_INDEX_OWN_PASSWORD", "secret")
    assert read() == SOURCE and set(index.seen) == {"Basic " + base64.b64encode(b"me:secret").decode()}


@pytest.mark.parametrize(
    ("url", "user"),
    [
        ("http://index.invalid/7/files/a.whl", b"seven"),
        ("http://index.invalid/77/files/a.whl", b"other"),
        ("https://index.invalid/7/simple/lib/", b"seven"),
        ("http://index.invalid:81/7/simple/lib/", None),
        ("http://secure.invalid/simple/lib/", None),
    ],
)
def test_which_index_lends_its_credentials(index, monkeypatch, url, user):
    extra = "http://seven:x@index.invalid/7/simple http://other:x@index.invalid/77/simple https://s:x@secure.invalid"
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", extra)
    chosen = network.Client(index_settings.load(False))._credentials(index_settings.locate(url))
    assert (chosen and chosen.username) == user


def test_folder_with_several_packages(tmp_path):
    for name in ("one", "two", "tests"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").touch()
    assert sorted(tree.package for tree in open_source(str(tmp_path), ["one", "two", "absent"])) == ["one", "two"]
