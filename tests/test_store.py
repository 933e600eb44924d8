import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from pages import product, story

from unstencil import Page, Store, UnstencilError, extract_content, learn_templates
from unstencil.store import Collection, schema
from unstencil.store.database import Database
from unstencil.templates import hosts, profile


def named(make, numbers):
    return [Page(make(number), source=f"{make.__name__}/{number}") for number in numbers]


def state(store):
    return [(each.id, each.pages, list(each.members), len(each.samples)) for each in store.templates()]


def execute(location, statement):
    with Database(location)._engine.connect() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def test_stored_templates_work_as_fresh_ones_do(location):
    pages = [*named(product, range(6)), *named(story, range(5))]
    Store(location).learn(pages)
    stored, fresh = Store(location).templates(), learn_templates(pages)
    assert [(each.id, tuple(each.members), each.skeleton) for each in stored] == [
        (each.id, each.members, each.skeleton) for each in fresh
    ]
    assert stored.parts == fresh.parts
    assert extract_content(story(9), stored).row() == extract_content(story(9), fresh).row()
    assert pickle.loads(pickle.dumps(stored))[0].slots == fresh[0].slots


def test_learning_more_extends_the_store_and_keeps_ids(location):
    (store := Store(location)).learn([*named(product, range(3)), *named(story, [0])])
    [first], parts = store.templates(), {part.id for part in store.templates().parts}
    store.learn([*named(product, range(2, 30)), *named(story, range(1, 3))])
    assert [(name == first.id, pages, len(members)) for name, pages, members, _ in state(store)] == [
        (True, 30, 30),
        (False, 3, 3),
    ]
    assert parts <= {part.id for part in store.templates().parts}
    before = state(store)
    store.learn(named(product, range(30)))
    assert state(store) == before


def test_hosts_are_learned_apart_and_in_rounds(location, monkeypatch):
    monkeypatch.setattr(hosts, "ROUND", 30_000)
    sites = ("a.example", "www.a.example", "b.example")
    (store := Store(location)).learn(Page(product(n), f"https://{sites[n % 3]}/{n}") for n in range(12))
    assert [each.pages for each in store.templates()] == [8, 4]


def test_remove(location):
    (store := Store(location)).learn([*named(product, range(4)), *named(story, range(3))])
    gone, kept = store.templates()
    assert store.remove(gone.id[:5]) == gone.id
    assert list(store.templates()) == [kept]
    assert execute(location, "SELECT DISTINCT template FROM members") == [(kept.id,)]


def test_pages_come_back_as_they_were_saved(location):
    pages = [Page("<p>é" * 999, "https://a.example/'; --"), Page("<p>я".encode("cp1251"), None, "cp1251", source="b")]
    (store := Store(location)).save([*pages, pages[1]], Collection("c", "Two pages"))
    assert [page.__getstate__() for page in store.pages()] == [page.__getstate__() for page in pages]
    assert execute(location, "SELECT max(length(html)) < 200 FROM pages") == [(True,)]
    assert [(each.name, each.pages) for each in store.collections()] == [("Two pages", 2)]


@pytest.mark.slow
def test_a_kill_leaves_the_earlier_state(location):
    (store := Store(location)).learn(named(product, range(4)))
    before = state(store)
    program = f"""
import os, pages, unstencil.templates.hosts
unstencil.templates.hosts.ROUND = 0
def stream():
    yield from map(pages.story, range(5))
    yield from map(pages.product, range(4, 9))
    os.kill(os.getpid(), 9)
unstencil.Store({location!r}).learn(stream())
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parent).returncode == -signal.SIGKILL
    assert state(store) == before
    store.learn(named(story, range(2)))
    assert len(state(store)) == 2


def test_during_a_write_readers_work_and_writers_wait(location, monkeypatch):
    monkeypatch.setattr(hosts, "ROUND", 0)
    (store := Store(location)).learn(named(product, range(4)))
    before, waiting = state(store), threading.Thread(target=Store(location).learn, args=[named(product, [8])])

    def stream():
        yield from named(story, range(3))
        assert state(Store(location)) == before
        with pytest.raises(UnstencilError, match="another program is writing"):
            Store(location, wait=0.1).learn(named(product, [7]))
        waiting.start()

    store.learn(stream())
    waiting.join()
    assert [pages for _, pages, _, _ in state(store)] == [5, 3]


@pytest.mark.parametrize(
    ("statements", "cause"),
    [
        (["CREATE TABLE templates (name TEXT)"], "another program"),
        (["CREATE TABLE unstencil_version (version_num TEXT)", "INSERT INTO unstencil_version VALUES ('99')"], "newer"),
    ],
)
def test_a_foreign_or_newer_database_is_refused_untouched(location, statements, cause):
    for statement in statements:
        execute(location, statement)
    before = Path(location).read_bytes() if os.path.exists(location) else None  # noqa: PTH110
    for attempt in (Store(location).templates, lambda: Store(location).learn([product(1)])):
        with pytest.raises(UnstencilError, match=cause):
            attempt()
    assert before is None or Path(location).read_bytes() == before


def test_the_migrations_give_the_schema(location):
    Store(location).create()
    with Database(location).reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert (context.get_current_revision(), compare_metadata(context, schema.metadata)) == (schema.REVISION, [])


def test_profiles_of_another_version_are_worked_out_again(location):
    (store := Store(location)).learn(named(story, range(5)))
    before = store.templates()[0].profile.as_json()
    execute(location, "UPDATE templates SET profile = '{}'")
    assert store.templates()[0].profile.as_json() == before
    assert before["version"] == profile.VERSION


def test_a_missing_or_damaged_store(tmp_path):
    path = tmp_path / "s.db"
    with pytest.raises(UnstencilError, match="no such store"):
        Store(path).templates()
    assert not path.exists()
    Store(path).learn(named(story, range(3)))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE samples SET html = x'00'")
    with pytest.raises(UnstencilError, match="damaged"):
        _ = Store(path).templates()[0].skeleton
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(UnstencilError, match="damaged"):
        Store(path).templates()
    path.write_text("name,price\n" * 99)
    with pytest.raises(UnstencilError, match="not a store"):
        Store(path).learn([story(1)])


@pytest.mark.parametrize(
    "url", ["postgresql://ann:s3cret@{}/x", "postgresql://{}/x?password=s3cret", "postgresql://ann:s3cret@{}x"]
)
def test_no_password_is_printed(cli, site, url):
    site.close()
    for arguments in (["templates", "list", "--store"], ["content"]):
        done = cli(*arguments, url.format(site.url.removeprefix("http://")))
        assert (done.returncode, "s3cret" in done.err + done.out) == (1, False)


@pytest.mark.slow
def test_a_store_in_a_read_only_folder():
    program = """
import os, sys, unstencil, sqlalchemy.dialects.sqlite
store = unstencil.Store(sys.argv[1])
if os.geteuid() == 0:  # who may write anywhere
    os.setuid(65534)
print(len(store.templates()), len(store.jobs.all()))
try:
    store.remove(store.templates()[0].id)
except unstencil.UnstencilError as error:
    print(error)
"""
    with TemporaryDirectory() as folder:
        Store(path := Path(folder, "a #1?.db")).learn(named(story, range(3)))
        path.chmod(0o444)
        path.parent.chmod(0o555)
        done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, text=True)
    assert (done.stdout[:4], "is read-only" in done.stdout) == ("1 0\n", True), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("location", ["postgresql"], indirect=True)
def test_a_database_in_another_encoding(location):
    execute(location, "CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    try:
        store = Store(f"{location.rpartition('/')[0]}/latin")
        store.save([Page("<p>日本", source="café")], Collection("c", "Café"))
        assert [(each.source, each.html) for each in store.pages()] == [("café", "<p>日本")]
        with pytest.raises(UnstencilError, match="Use one in UTF-8"):
            store.save([Page("<p>a", source="日本")], Collection("c", "Café"))
    finally:
        execute(location, "DROP DATABASE latin WITH (FORCE)")
