"""The web app's jobs. Each has a snapshot for each run, whose pages are the collection with the same id."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, true

from unstencil.store import schema
from unstencil.store.database import Database

Content = dict[str, Any]  # what JSON can hold, with an `id`


class SavedJob(NamedTuple):
    content: Content
    snapshots: list[Content]


class SavedJobs:
    """What a job holds is the app's business, so the store keeps it as JSON."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, id: str | None = None) -> list[SavedJob]:
        """The job with this id, or else all."""
        jobs, snapshots, by_job = schema.saved_jobs, schema.snapshots, defaultdict(list)
        with self._database.reading() as connection:
            if not self._database.has(connection, jobs):
                return []
            for row in connection.execute(select(snapshots).where(true() if id is None else snapshots.c.job == id)):
                by_job[row.job].append(row.content)
            rows = connection.execute(select(jobs).where(true() if id is None else jobs.c.id == id))
            return [SavedJob(row.content, by_job[row.id]) for row in rows]

    def save(self, job: Content, snapshots: Iterable[Content] = ()) -> None:
        """Write the job and these of its snapshots at once. Its other snapshots stay."""
        rows = [(schema.saved_jobs, {"id": job["id"], "content": job})]
        rows += [(schema.snapshots, {"id": each["id"], "job": job["id"], "content": each}) for each in snapshots]
        with self._database.writing() as connection:
            for table, row in rows:
                connection.execute(delete(table).where(table.c.id == row["id"]))
                connection.execute(insert(table), row)

    def remove(self, snapshots: Iterable[str], job: str | None = None) -> None:
        """Remove these snapshots with their pages, and the job too if one is named."""
        with self._database.writing() as connection:
            for snapshot in snapshots:
                for column in (schema.snapshots.c.id, schema.collections.c.id, schema.pages.c.collection):
                    connection.execute(delete(column.table).where(column == snapshot))
            connection.execute(delete(schema.saved_jobs).where(schema.saved_jobs.c.id == job))
