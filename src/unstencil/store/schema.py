"""The tables as they are today. Each change to them needs a migration, and a new `REVISION`.

A store is migrated by its first write, so that one in a read-only place can still be read. A reader of a table that
revision 1 lacks therefore asks `Database.has` first.
"""

from sqlalchemy import JSON, Boolean, Column, Double, Integer, LargeBinary, MetaData, String, Table, Text
from sqlalchemy.schema import SchemaItem

REVISION = "3"
VERSION_TABLE = "unstencil_version"

metadata = MetaData()


def _page() -> list[SchemaItem]:
    return [
        Column("source", Text, nullable=False),
        Column("url", Text),
        Column("encoding", Text),
        Column("is_text", Boolean, nullable=False),  # it was a str, and is kept as UTF-8
        Column("html", LargeBinary, nullable=False),  # zlib
    ]


templates = Table(
    "templates",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("host", Text, nullable=False, index=True),
    Column("pages", Integer, nullable=False),
    Column("profile", JSON, nullable=False),
)
samples = Table(
    "samples",
    metadata,
    Column("template", String(32), primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    *_page(),
)
members = Table(
    "members",
    metadata,
    Column("key", String(32), primary_key=True),  # a hash, since a source may be too long for an index
    Column("template", String(32), nullable=False, index=True),
    Column("digest", String(32), nullable=False, index=True),
    Column("source", Text, nullable=False),
)
hosts = Table(
    "hosts",
    metadata,
    Column("host", Text, primary_key=True),
    Column("parts", JSON, nullable=False),
    Column("lengths", JSON, nullable=False),  # of the description, in the last round of learning
)
pages = Table(
    "pages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", String(32), nullable=False, unique=True),  # a hash of the collection and the source
    Column("collection", Text, nullable=False, index=True),
    *_page(),
)
collections = Table(
    "collections",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("address", Text, nullable=False),  # where its pages were downloaded from, or empty
    Column("created", Double, nullable=False),  # seconds since 1970
)
runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("job_key", String(32), nullable=False, index=True),  # a hash, since a name may be too long for an index
    Column("job", Text, nullable=False),
    Column("date", Double, nullable=False),  # seconds since 1970
    Column("rows", Integer, nullable=False),
    Column("pages", Integer, nullable=False),
    Column("has_more", Boolean, nullable=False),
    Column("is_complete", Boolean, nullable=False),
    Column("problems", JSON, nullable=False),
    Column("content", LargeBinary, nullable=False),  # the table, as JSON and then zlib
)
saved_jobs = Table(
    "saved_jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content", JSON, nullable=False),  # what the web app's user has given and chosen
)
snapshots = Table(
    "snapshots",
    metadata,
    Column("id", Text, primary_key=True),  # also of the collection that has its pages
    Column("job", Text, nullable=False, index=True),
    Column("content", JSON, nullable=False),
)
