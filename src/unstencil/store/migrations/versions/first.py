"""The first tables."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, Integer, LargeBinary, String, Text
from sqlalchemy.schema import SchemaItem

revision = "1"
down_revision = None


def upgrade() -> None:
    def required(**types: object) -> list[SchemaItem]:
        return [Column(name, kind, nullable=False) for name, kind in types.items()]  # type: ignore[arg-type]

    def page() -> list[SchemaItem]:
        return [
            *required(source=Text, is_text=Boolean, html=LargeBinary),
            Column("url", Text),
            Column("encoding", Text),
        ]

    key = String(32)
    op.create_table("templates", Column("id", key, primary_key=True), *required(host=Text, pages=Integer, profile=JSON))
    place = Column("place", Integer, primary_key=True, autoincrement=False)
    op.create_table("samples", Column("template", key, primary_key=True), place, *page())
    op.create_table("members", Column("key", key, primary_key=True), *required(template=key, digest=key, source=Text))
    op.create_table("hosts", Column("host", Text, primary_key=True), *required(parts=JSON, lengths=JSON))
    unique_key = Column("key", key, nullable=False, unique=True)
    op.create_table("pages", Column("id", Integer, primary_key=True), unique_key, *required(collection=Text), *page())
    described = required(name=Text, address=Text, created=Double)
    op.create_table("collections", Column("id", Text, primary_key=True), *described)
    for table, column in (
        ("templates", "host"),
        ("members", "template"),
        ("members", "digest"),
        ("pages", "collection"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
