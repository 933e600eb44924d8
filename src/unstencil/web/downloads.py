"""The requests for files. The browser fetches each from its task, once it is whole."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from unstencil.columns.corrections import as_choice
from unstencil.columns.table import Row
from unstencil.columns.table.writers import FORMATS, as_json, write_stream
from unstencil.errors import UsageError
from unstencil.web.commands import stem_of, wrapper_name
from unstencil.web.job import RECORDS
from unstencil.web.requests import UNKNOWN, Answer, Requests
from unstencil.web.results import FIELDS, REPORT, Results
from unstencil.wrappers import Wrapper


class Downloads(Requests):
    def table_file(self, job: str, table: str, format: str) -> Answer:
        """The table as the screen has it, in its order."""
        results = self._settled(job)
        template = results.group(table).template if table.startswith(FIELDS) else None
        stem = stem_of(template.name if template else results.job.name + f" {table.split()[0]}" * (table != RECORDS))
        if format == "wrapper" and table == RECORDS:
            return _file(wrapper_name(results.job), _corrected_wrapper(results).as_json())
        if format == "skeleton" and template:
            return _file(f"{stem}.html.j2", template.skeleton)
        if format == "skeletons":
            return _file(f"{stem_of(results.job.name)}-skeletons.zip", _zipped(results.templates().skeletons().items()))
        if format == "html" and table == REPORT:
            return _file(f"{stem}.html", results.report().html)
        if format not in FORMATS:
            raise UsageError(UNKNOWN)
        write_stream(results.corrected(table).table, stream := BytesIO(), format, raw=False, is_file=True)
        return _file(f"{stem}.{format}", stream.getvalue())

    def content_file(self, job: str, format: str, page: int = 0) -> Answer:
        """One page's Markdown, or all the pages as a zip or as JSON Lines."""
        results = self._settled(job)
        if format == "markdown":
            row: Row = {**results.content(page).row()}
            return _file(f"{stem_of(str(row['source']))}.md", _markdown(row))
        if format not in {"zip", "jsonl"}:
            raise UsageError(UNKNOWN)
        rows = results.batch().content()
        data = _zipped(_named(rows)) if format == "zip" else "".join(f"{as_json(row)}\n" for row in rows)
        return _file(f"{stem_of(results.job.name)}.{format}", data)

    def _settled(self, job: str) -> Results:
        if self._runner.under_way((results := self._results(job)).job):
            raise UsageError("A run is under way. Wait until it ends, or cancel it, and then download.")
        return results


def _corrected_wrapper(results: Results) -> Wrapper:
    """Where the corrections only choose columns, its rules do that, which is easier to read and to edit."""
    scrape, corrections = results.listing().scrape, results.job.edits_of(RECORDS).corrections
    if corrections and (choice := as_choice(scrape.table.names, corrections)):
        return scrape.wrapper.select(choice)
    return replace(scrape.wrapper, corrections=corrections)


def _file(name: str, data: str | bytes) -> Answer:
    return {"file": name, "document": data}


def _markdown(row: Row) -> str:
    return str(row["markdown"]).strip("\n") + "\n"


def _named(rows: Iterable[Row]) -> Iterator[tuple[str, str]]:
    """Each page's Markdown, under a name of its own."""
    seen = Counter[str]()
    for row in rows:
        stem = stem_of(str(row["source"]))
        seen[key := stem.casefold()] += 1  # as most file systems compare names
        yield f"{stem} ({seen[key]}).md" if seen[key] > 1 else f"{stem}.md", _markdown(row)


def _zipped(files: Iterable[tuple[str, str]]) -> bytes:
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files:
            archive.writestr(name, text.encode(errors="replace"))
    return stream.getvalue()
