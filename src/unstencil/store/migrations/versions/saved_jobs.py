"""The web app's jobs, and the pages that each of their runs read."""

from alembic import op
from sqlalchemy import JSON, Column, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table("saved_jobs", Column("id", Text, primary_key=True), Column("content", JSON, nullable=False))
    op.create_table(
        "snapshots",
        Column("id", Text, primary_key=True),
        Column("job", Text, nullable=False, index=True),
        Column("content", JSON, nullable=False),
    )
