"""Each run of a job, with its date and its table."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import starmap
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, insert, select, true

from unstencil.columns.table import Cell, Series, Source, Table
from unstencil.errors import StoreError
from unstencil.language import Type
from unstencil.store.database import Database
from unstencil.store.rows import key_of, storable
from unstencil.store.schema import runs
from unstencil.wrappers.changes import compare, with_first_column

_LINK = "\0link"  # no column of a page has this name
_DESCRIBED = [column for column in runs.c if column is not runs.c.content]


@dataclass(frozen=True)
class JobRun:
    """One run of a job. Its rows stay in the store: see `Store.jobs.table`."""

    id: int
    job: str
    date: datetime  # in UTC
    rows: int
    pages: int
    has_more: bool  # whether the list went on after the pages that the job reads
    is_complete: bool  # whether it did all that the job asks
    problems: tuple[str, ...]

    @property
    def shown_date(self) -> str:
        """In this machine's time, as a spreadsheet reads it."""
        return f"{self.date.astimezone():%Y-%m-%d %H:%M:%S}"


class Job(NamedTuple):
    """A job's name, and its runs from first to last."""

    name: str
    runs: tuple[JobRun, ...]


@dataclass(frozen=True)
class Changes:
    """How a run differs from the last complete one before it."""

    table: Table  # `change`, the job's columns, and `NAME_before` beside each that changed
    since: JobRun | None  # None for a first run, all of whose rows are new
    tells_gone: bool  # False if the run may have missed rows that are still there

    def count(self, change: str) -> int:
        return self.table.series[0].cells.count(change)

    @property
    def summary(self) -> str:
        if self.since is None:
            return f"there is no earlier complete run, so all {len(self.table):,} rows are new."
        counts = f"since {self.since.shown_date}: {self.count('new'):,} new, {self.count('changed'):,} changed"
        if self.tells_gone:
            return f"{counts}, {self.count('gone'):,} gone."
        return f"{counts}. This run did not read the whole list, so no row is reported as gone."


class Jobs:
    """The jobs of a store, as `store.jobs`. A job is a name under which runs are kept."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(
        self,
        job: str,
        table: Table,
        *,
        keys: Sequence[str] = (),
        links: Sequence[Cell] = (),
        pages: int = 1,
        has_more: bool = False,
        is_complete: bool = True,
        problems: Sequence[str] = (),
        date: datetime | None = None,
    ) -> JobRun:
        """Add a run. `keys` names the columns that identify a row, or `links` has each row's own link."""
        columns = [
            {"name": each.name, "type": each.type, "cells": list(each.cells), "values": list(each.values)}
            for each in table.series
        ]
        origin = {"language": table.language, "sources": list(table.sources)}
        content = json.dumps({**origin, "keys": list(keys), "links": list(links), "columns": columns})
        row = {"job_key": key_of(storable(job)), "job": storable(job), "date": (date or datetime.now(UTC)).timestamp()}
        row |= {"rows": len(table), "pages": pages, "has_more": has_more, "is_complete": is_complete}
        row |= {"problems": list(map(storable, problems)), "content": zlib.compress(content.encode())}
        with self._database.writing() as connection:
            return _run(connection.execute(insert(runs).returning(*_DESCRIBED), row).one())

    def all(self) -> list[Job]:
        """By name."""
        found: dict[str, list[JobRun]] = {}
        for run in self._runs(true()):
            found.setdefault(run.job, []).append(run)
        return [Job(name, tuple(found[name])) for name in sorted(found)]

    def runs(self, job: str) -> list[JobRun]:
        """From first to last; none for a job that has not run."""
        return self._runs(runs.c.job_key == key_of(storable(job)))

    def get(self, name: str) -> Job:
        """The job whose name is, or starts with, this."""
        jobs = self.all()
        found = [job for job in jobs if job.name == name] or [job for job in jobs if job.name.startswith(name)]
        if len(found) != 1:
            cause = f"{len(found)} jobs start with {name!r}" if found else f"there is no job {name!r}"
            raise StoreError(f"{self._database.name}: {cause}. See the names with `unstencil jobs list`.")
        return found[0]

    def table(self, run: JobRun) -> Table:
        table, _ = self._content(run)
        return _without_link(table)

    def changes(self, run: JobRun) -> Changes:
        """A run that failed, or read less of the list than the earlier one, reports no row as gone."""
        earlier = [each for each in self.runs(run.job) if (each.date, each.id) < (run.date, run.id)]
        since = next((each for each in reversed(earlier) if each.is_complete), None)
        read_as_far = not run.has_more or bool(since and since.has_more and run.pages >= since.pages)
        after, keys = self._content(run)
        before = self._content(since)[0] if since else Table()
        table = compare(before, after, keys=keys, with_gone=read_as_far, is_complete=run.is_complete)
        return Changes(_without_link(table), since, run.is_complete and read_as_far)

    def history(self, job: str) -> Table:
        """The rows of all its runs, each with its `run_date`, and `run_complete` if any run was not."""
        found = [run for run in self.get(job).runs if run.rows]
        table = Table.stack([self.table(run) for run in found]) if found else Table(reason="no run has any rows")
        each_row = [run for run in found for _ in range(run.rows)]
        if not all(run.is_complete for run in found):
            table = with_first_column(table, "run_complete", ["yes" if run.is_complete else "no" for run in each_row])
        dates = {run.id: run.shown_date for run in found}
        return with_first_column(table, "run_date", [dates[run.id] for run in each_row], Type.DATETIME)

    def remove(self, job: str) -> None:
        """Forget all the runs of the job with exactly this name."""
        with self._database.writing() as connection:
            connection.execute(delete(runs).where(runs.c.job_key == key_of(storable(job))))

    def remove_run(self, run: JobRun) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(runs).where(runs.c.id == run.id))

    def _runs(self, condition: ColumnElement[bool]) -> list[JobRun]:
        with self._database.reading() as connection:
            query = select(*_DESCRIBED).where(condition).order_by(runs.c.date, runs.c.id)
            return list(map(_run, connection.execute(query))) if self._database.has(connection, runs) else []

    def _content(self, run: JobRun) -> tuple[Table, list[str]]:
        with self._database.reading() as connection:
            if (packed := connection.scalar(select(runs.c.content).where(runs.c.id == run.id))) is None:
                raise StoreError(f"{self._database.name}: the run of {run.shown_date} has been removed.")
            content = json.loads(zlib.decompress(packed))
        columns = (
            Series(each["name"], Type(each["type"]), tuple(each["cells"]), values=tuple(each.get("values", ())))
            for each in content["columns"]
        )
        table = Table(
            tuple(columns), language=content["language"], sources=tuple(starmap(Source, content.get("sources", ())))
        )
        if links := content.get("links"):
            return table.with_column(_LINK, links, Type.URL), [_LINK, *content["keys"]]
        return table, content["keys"]


def _without_link(table: Table) -> Table:
    return replace(table, series=tuple(each for each in table.series if not each.name.startswith(_LINK)))


def _run(row: Row[Any]) -> JobRun:
    date = datetime.fromtimestamp(row.date, UTC)
    return JobRun(row.id, row.job, date, row.rows, row.pages, row.has_more, row.is_complete, tuple(row.problems))
