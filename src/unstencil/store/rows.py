"""Pages and templates as rows, and back."""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from hashlib import blake2b
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, select

from unstencil.page import Page
from unstencil.store import schema
from unstencil.store.database import Database
from unstencil.templates import Template
from unstencil.templates.profile import Profile
from unstencil.templates.template import Member

Item = TypeVar("Item")


def key_of(*parts: str) -> str:
    return blake2b(repr(parts).encode(), digest_size=16).hexdigest()


def storable(text: str) -> str:
    """A file's name may hold bytes that are no text, and PostgreSQL takes no NUL."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "")


def page_row(page: Page) -> dict[str, object]:
    html = page.html.encode(errors="replace") if isinstance(page.html, str) else page.html
    described = {"source": storable(page.source), "url": page.given_url and storable(page.given_url)}
    return described | {"encoding": page.encoding, "is_text": isinstance(page.html, str), "html": zlib.compress(html)}


def page_of(row: Row[Any]) -> Page:
    html = zlib.decompress(row.html)
    return Page(html.decode() if row.is_text else html, row.url, row.encoding, source=row.source)


def samples_of(template: str, connection: Connection) -> list[Page]:
    query = select(schema.samples).where(schema.samples.c.template == template).order_by(schema.samples.c.place)
    return list(map(page_of, connection.execute(query)))


def members_of(template: str, connection: Connection) -> list[Member]:
    query = select(schema.members.c.digest, schema.members.c.source).where(schema.members.c.template == template)
    return sorted(Member(*row) for row in connection.execute(query))


def template_of(row: Row[Any], source: Database | Connection, members: Sequence[Member] | None = None) -> Template:
    samples = _Later(partial(samples_of, row.id), source)
    members = _Later(partial(members_of, row.id), source) if members is None else members
    return Template(row.id, row.pages, members, samples, Profile.from_json(row.profile, samples, row.pages))


class _Later(Sequence[Item]):
    """Rows that are read when first needed. Matching a page needs none of them."""

    def __init__(self, load: Callable[[Connection], list[Item]], source: Database | Connection) -> None:
        self._load, self._source = load, source

    @cached_property
    def _items(self) -> list[Item]:
        if isinstance(self._source, Connection):
            return self._load(self._source)
        with self._source.reading() as connection:
            return self._load(connection)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, place: Any) -> Any:
        return self._items[place]
