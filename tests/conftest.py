import os
import ssl
import subprocess
import sys
import uuid

import psycopg
import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings
from server import Site

from unstencil import Web
from unstencil.sources.browser import Browser, find_browser

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

_SLOW_FIXTURES = {"cli", "browser_program"}  # each starts a process


def pytest_itemcollected(item):
    if _SLOW_FIXTURES.intersection(item.fixturenames) or is_hypothesis_test(item.obj):
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def cli(tmp_path):
    """Run the real command in an empty folder. No run may end in a traceback."""

    def run(*arguments, stdin=b"", env=None):
        command = [sys.executable, "-m", "unstencil", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, env=env, check=False)
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert "Traceback" not in done.err, done.err
        return done

    return run


@pytest.fixture(scope="module")
def browser_program():
    if (program := find_browser()) is None:
        stop = pytest.fail if os.environ.get("UNSTENCIL_TEST_BROWSER") else pytest.skip
        stop("needs Chrome or Chromium, on PATH or named in UNSTENCIL_BROWSER")
    return program


@pytest.fixture(scope="module")
def browser(browser_program):
    with Browser() as started:
        yield started


@pytest.fixture
def tab(browser_program):
    """A tab in a browser that can reach only servers on loopback."""
    from playwright.sync_api import sync_playwright

    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as driver, driver.chromium.launch(executable_path=browser_program, args=flags) as plain:
        yield plain.new_page()


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    yield (started := Site())
    started.close()


@pytest.fixture
def secure_site(monkeypatch, tmp_path):
    """A site on HTTPS, whose authority is trusted through SSL_CERT_FILE."""
    import trustme

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    yield (started := Site(tls=context))
    started.close()


@pytest.fixture
def web():
    with Web(delay=0) as started:
        yield started


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def location(request, tmp_path):
    """Where a new store can be made."""
    if request.param == "sqlite":
        yield str(tmp_path / "a store.db")
        return
    if not (server := os.environ.get("UNSTENCIL_TEST_POSTGRES")):
        pytest.skip("needs a PostgreSQL server on loopback, with its URL in UNSTENCIL_TEST_POSTGRES")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
