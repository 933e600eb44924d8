"""The runs of jobs."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, Integer, LargeBinary, String, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "runs",
        Column("id", Integer, primary_key=True),
        Column("job_key", String(32), nullable=False, index=True),
        Column("job", Text, nullable=False),
        Column("date", Double, nullable=False),
        Column("rows", Integer, nullable=False),
        Column("pages", Integer, nullable=False),
        Column("has_more", Boolean, nullable=False),
        Column("is_complete", Boolean, nullable=False),
        Column("problems", JSON, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
