"""Open a database, check that it is ours, and give transactions whose errors say what to do."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from unstencil.errors import MissingExtraError, StoreError
from unstencil.store.schema import REVISION, VERSION_TABLE

WAIT = 30  # seconds, for another writer
_WRITERS_LOCK = 0x756E7374
_PRIMARY_CODE = 0xFF  # the bits of SQLite's extended error code
_LOCK_NOT_AVAILABLE, _UNTRANSLATABLE_CHARACTER = "55P03", "22P05"  # PostgreSQL's


class Database:
    def __init__(self, location: str, wait: float = WAIT) -> None:
        try:
            url = make_url(location) if "://" in location else URL.create("sqlite", database=location)
        except (ArgumentError, ValueError):
            raise StoreError(
                "The store's URL is malformed. Write it as postgresql://user:password@host/name."
            ) from None
        self._url = url.set(drivername="postgresql+psycopg") if url.drivername in {"postgres", "postgresql"} else url
        self._is_file, self._wait = self._url.get_backend_name() == "sqlite", wait
        self.name = (url.database or "") if self._is_file else url.set(query={}).render_as_string(hide_password=True)
        if self._url.get_backend_name() not in {"sqlite", "postgresql"} or self.name in {"", ":memory:"}:
            raise StoreError(f"{self.name}: a store is a SQLite file or a postgresql:// URL.")
        if self._is_file:  # a worker may have another working folder
            self._url = self._url.set(database=str(Path(self.name).absolute()))
        self._known_revision: str | None = None

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    @property
    def exists(self) -> bool:
        """Whether it holds a store. A foreign or a newer database is an error."""
        if self._known_revision is None and not (self._is_file and not Path(self._url.database or "").exists()):
            with self._transaction(writes=False) as connection:
                self._known_revision = self._revision(connection)
        return self._known_revision is not None

    @property
    def is_current(self) -> bool:
        return self.exists and self._known_revision == REVISION

    def has(self, connection: Connection, table: Table) -> bool:
        """An older store lacks the later tables until it is written to."""
        return self._known_revision == REVISION or inspect(connection).has_table(table.name)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot, which a writer neither blocks nor changes."""
        if not self.exists:
            raise StoreError(f"{self.name}: there is no such store. Make one with `unstencil learn` or `crawl`.")
        with self._transaction(writes=False) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it happens or none, and only one writer at a time."""
        with self._transaction(writes=True) as connection:
            if self._known_revision != REVISION and self._revision(connection) != REVISION:
                self._migrate(connection)
            yield connection
        self._known_revision = REVISION

    @cached_property
    def _engine(self) -> Engine:
        # The drivers' own transactions are turned off, since SQLite's would leave out the changes to tables.
        settings = {"timeout": self._wait} if self._is_file else {"connect_timeout": WAIT, "client_encoding": "utf8"}
        try:
            engine = create_engine(self._url, isolation_level="AUTOCOMMIT", poolclass=NullPool, connect_args=settings)
        except ImportError:
            raise MissingExtraError.of("A PostgreSQL store", "postgres") from None
        if self._is_file:
            event.listen(engine, "do_connect", _open_read_only_folder)
        return engine

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                for statement in self._opening(connection, writes):
                    connection.exec_driver_sql(statement)
                yield connection
                connection.exec_driver_sql("COMMIT")  # closing without it rolls back
        except (SQLAlchemyError, zlib.error, ValueError) as error:
            if isinstance(error, ValueError) and writes:
                raise
            raise self._explained(error) from None

    def _opening(self, connection: Connection, writes: bool) -> list[str]:
        if not writes:
            return ["BEGIN" if self._is_file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"]
        if self._is_file:
            is_new = self._known_revision is None and self._revision(connection) is None
            return [*["PRAGMA journal_mode = WAL"] * is_new, "PRAGMA synchronous = NORMAL", "BEGIN IMMEDIATE"]
        timeout = f"SET LOCAL lock_timeout = {int(1000 * self._wait)}"
        return ["BEGIN", timeout, f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"]

    def _revision(self, connection: Connection) -> str | None:
        if not (tables := inspect(connection).get_table_names()):
            return None
        if VERSION_TABLE not in tables:
            raise StoreError(f"{self.name}: this database belongs to another program. Name a new or empty one.")
        revision = str(connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")))
        if not revision.isdigit() or int(revision) > int(REVISION):
            raise StoreError(f"{self.name}: a newer unstencil wrote this store. Upgrade unstencil to open it.")
        return revision

    def _migrate(self, connection: Connection) -> None:
        from alembic.command import upgrade
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "unstencil.store:migrations")
        upgrade(config, "head")

    def _explained(self, error: Exception) -> StoreError:
        original = getattr(error, "orig", None) or error
        cause = (str(original).strip().splitlines() or [""])[0]
        cause = cause.replace(self._url.password, "***") if self._url.password else cause
        code = getattr(original, "sqlite_errorcode", 0) & _PRIMARY_CODE or getattr(original, "sqlstate", None)
        if code in {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, _LOCK_NOT_AVAILABLE}:
            return StoreError(f"{self.name}: another program is writing to this store. Try again when it is done.")
        if code == _UNTRANSLATABLE_CHARACTER:
            return StoreError(
                f"{self.name}: this database's encoding lacks some of the characters. "
                "Use one in UTF-8: createdb --encoding UTF8 --template template0 NAME"
            )
        if code == sqlite3.SQLITE_READONLY:
            return StoreError(f"{self.name}: this store is read-only. Copy it to a folder that you may write to.")
        if code == sqlite3.SQLITE_NOTADB:
            return StoreError(f"{self.name}: this file is not a store. Name a new file, or one that unstencil made.")
        if code == sqlite3.SQLITE_CORRUPT or not isinstance(error, SQLAlchemyError):
            return StoreError(f"{self.name}: the store is damaged ({cause}). Restore it, or learn into a new one.")
        return StoreError(f"{self.name}: {cause}. Check the store's name, its rights and the room on its disk.")


def _open_read_only_folder(_dialect: object, _record: object, arguments: list[str], settings: dict[str, Any]) -> None:
    """Even a reader makes files beside a database in WAL mode, unless it is told that nobody is writing."""
    path = Path(arguments[0])
    if path.is_file() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists():
        arguments[0], settings["uri"] = f"{path.as_uri()}?immutable=1", True
