import os
import subprocess
import sys
import uuid

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from server import Site

from unstencil.sources.browser import Browser, find_browser

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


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
def browser():
    if find_browser() is None:
        stop = pytest.fail if os.environ.get("UNSTENCIL_TEST_BROWSER") else pytest.skip
        stop("needs Chrome or Chromium, on PATH or named in UNSTENCIL_BROWSER")
    with Browser() as started:
        yield started


@pytest.fixture
def tab(browser):
    """A tab in a browser that, unlike the one for rendering, can reach servers on loopback."""
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with browser._browser.browser_type.launch(executable_path=find_browser(), args=flags) as plain:
        yield plain.new_page()


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    yield (started := Site())
    started.close()


@pytest.fixture(params=["sqlite", "postgresql"])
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
