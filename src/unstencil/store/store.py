"""What a store can be asked."""

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, true

from unstencil.page import Page, PageLike, as_pages
from unstencil.store import schema
from unstencil.store.database import WAIT, Database
from unstencil.store.extending import extend, in_batches, parts_of, remove
from unstencil.store.rows import key_of, page_of, page_row, storable, template_of
from unstencil.store.runs import Jobs
from unstencil.store.saved_jobs import SavedJobs
from unstencil.templates import Learner, Templates
from unstencil.templates.hosts import by_host, in_rounds, together

FEW_TEMPLATES = 1000
PAGES_AT_ONCE = 100


class Collection(NamedTuple):
    """Saved pages that belong together."""

    id: str
    name: str
    address: str = ""  # where they were downloaded from
    created: float = 0
    pages: int = 0


class Store:
    """A SQLite file, or a PostgreSQL database by URL. The first write makes it. A writer waits `wait` seconds."""

    def __init__(self, location: str | os.PathLike[str] = "unstencil.db", *, wait: float = WAIT) -> None:
        self._database = Database(os.fspath(location), wait)
        self.name = self._database.name  # without the password
        self.jobs = Jobs(self._database)
        self.saved_jobs = SavedJobs(self._database)

    def __repr__(self) -> str:
        return f"<Store {self.name!r}>"

    def create(self) -> None:
        """Make it or migrate it now, or fail now if that cannot be done."""
        if not self._database.is_current:
            with self._database.writing():
                pass

    def learn(self, pages: Iterable[PageLike]) -> None:
        """Add these pages' templates. Those already here keep their ids. If it is stopped, nothing has changed."""
        self.extend(by_host([page]) for page in as_pages(pages))

    def extend(self, learned: Iterable[dict[str, Learner]]) -> None:
        with self._database.writing() as connection:
            for learners in in_rounds(learned):
                for host in sorted(learners):
                    extend(connection, host, learners.pop(host))

    def templates(self, hosts: Iterable[str] | None = None) -> Templates:
        """Given `hosts`, a large store leaves out the templates that it learned from other hosts."""
        table = schema.templates
        query = select(table).where(table.c.pages > 1)
        with self._database.reading() as connection:
            if hosts is not None and connection.execute(query.offset(FEW_TEMPLATES).limit(1)).first():
                queries = [query.where(table.c.host.in_(some)) for some in in_batches(sorted({*hosts, ""}))]
                return Templates(
                    template_of(row, self._database) for each in queries for row in connection.execute(each)
                )
            found = [template_of(row, self._database) for row in connection.execute(query).all()]
            sites = connection.execute(select(schema.hosts).order_by(schema.hosts.c.host)).all()
        ids = {template.id for template in found}
        parts = (part for site in sites for part in parts_of(site.parts))
        left = [replace(part, templates=tuple(filter(ids.__contains__, part.templates))) for part in parts]
        return Templates(found, together([site.lengths for site in sites]), [part for part in left if part.templates])

    def templates_version(self) -> str:
        """It differs once a template has been added, removed or learned from more pages."""
        table, version = schema.templates, blake2b(digest_size=16)
        with self._database.reading() as connection:
            for row in connection.execute(
                select(table.c.id, table.c.pages).where(table.c.pages > 1).order_by(table.c.id)
            ):
                version.update(f"{row.id} {row.pages} ".encode())
        return version.hexdigest()

    def template_count(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.count()).where(schema.templates.c.pages > 1)) or 0

    def remove(self, template: str) -> str:
        """Forget the template whose id is, or starts with, this. Returns its whole id."""
        whole = self.templates().get(template).id
        with self._database.writing() as connection:
            remove(connection, [whole])
        return whole

    def save(self, pages: Iterable[Page], collection: Collection) -> None:
        """Keep pages in a collection, which is made if need be. One from the same source gives way."""
        with self._database.writing() as connection:
            if not connection.scalar(select(schema.collections.c.id).where(schema.collections.c.id == collection.id)):
                row = {"id": collection.id, "name": storable(collection.name), "address": collection.address}
                connection.execute(insert(schema.collections), row | {"created": time.time()})
            for page in pages:
                key = key_of(collection.id, page.source)
                connection.execute(delete(schema.pages).where(schema.pages.c.key == key))
                connection.execute(insert(schema.pages), page_row(page) | {"key": key, "collection": collection.id})

    def collections(self) -> list[Collection]:
        """Each crawl and each upload, the latest first."""
        table, pages = schema.collections, schema.pages
        count = select(func.count()).where(pages.c.collection == table.c.id).scalar_subquery()
        with self._database.reading() as connection:
            return [
                Collection(*row) for row in connection.execute(select(table, count).order_by(table.c.created.desc()))
            ]

    def sizes(self) -> dict[str, int]:
        """The bytes that each collection's pages take."""
        pages = schema.pages
        query = select(pages.c.collection, func.sum(func.length(pages.c.html))).group_by(pages.c.collection)
        with self._database.reading() as connection:
            return {collection: int(size) for collection, size in connection.execute(query)}

    def discard(self, collection: str) -> None:
        with self._database.writing() as connection:
            for column in (schema.collections.c.id, schema.pages.c.collection):
                connection.execute(delete(column.table).where(column == collection))

    def sources(self, collection: str | None = None) -> dict[int, str]:
        """The number and source of each saved page, in the order of saving."""
        table = schema.pages
        query = select(table.c.id, table.c.source).where(
            true() if collection is None else table.c.collection == collection
        )
        with self._database.reading() as connection:
            return {row.id: row.source for row in connection.execute(query.order_by(table.c.id))}

    def pages(self, numbers: list[int] | None = None) -> Iterator[Page]:
        """The saved pages, or those with these numbers."""
        numbers = list(self.sources()) if numbers is None else numbers
        for start in range(0, len(numbers), PAGES_AT_ONCE):
            some = numbers[start : start + PAGES_AT_ONCE]
            with self._database.reading() as connection:
                rows = connection.execute(select(schema.pages).where(schema.pages.c.id.in_(some)))
                found = {row.id: page_of(row) for row in rows}
            yield from (found[number] for number in some if number in found)
