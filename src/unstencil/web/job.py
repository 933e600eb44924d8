"""A saved job: what the user gave, what they chose, and the pages that each run read.

A table is never stored. It is worked out from one run's pages and the job's choices, so a correction holds for every
page and every run, and old pages cannot mix with new ones.
"""

import secrets
import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from unstencil.columns.choice import Choice
from unstencil.columns.corrections import Correction, correction_as_json, correction_from_json

RECORDS = "records"  # the name of the table of the job's list
GRANULARITY = 8


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Options:
    """What a run downloads."""

    pages: int | None = 1  # of the list; None for all
    details: bool = False
    render: bool = False
    site_pages: int = 0  # how many pages a crawl of the site fills the run up to

    def covers(self, wanted: "Options") -> bool:
        """Whether a run with these options has every page that `wanted` needs."""
        has_pages = self.pages is None or (wanted.pages is not None and wanted.pages <= self.pages)
        return has_pages and self.details >= wanted.details and self.render == wanted.render


@dataclass(frozen=True)
class Guidance:
    """What the user has said about where a table's rows and columns are."""

    number: int | None = None  # of the list on the page; None for the main one
    examples: tuple[tuple[str, str], ...] = ()  # a column's name, and a value of it
    all_columns: bool = False
    only: str = ""  # of many files, those to read: the id of a template's group, or one page's source

    @property
    def choice(self) -> Choice:
        return Choice(examples=self.examples, all_columns=self.all_columns)

    @classmethod
    def from_json(cls, written: dict[str, Any]) -> Self:
        return replace(cls(**written), examples=tuple(map(tuple, written["examples"])))


@dataclass(frozen=True)
class Edits:
    """All that the user has done to one table."""

    guidance: Guidance = Guidance()
    corrections: tuple[Correction, ...] = ()
    widths: dict[str, int] = field(default_factory=dict)  # pixels, by column

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"corrections": list(map(correction_as_json, self.corrections))}

    @classmethod
    def from_json(cls, written: dict[str, Any]) -> Self:
        corrections = tuple(map(correction_from_json, written["corrections"]))
        return cls(Guidance.from_json(written["guidance"]), corrections, written["widths"])


@dataclass(frozen=True)
class Run:
    """The pages that were read at one time. They are in the collection with this id, the job's own inputs first."""

    id: str = field(default_factory=new_id)
    started: float = field(default_factory=time.time)
    options: Options = Options()
    inputs: int = 1
    files: str = ""  # the run that has the inputs as they were uploaded
    is_complete: bool = False
    answers: dict[str, str] = field(default_factory=dict)  # from a request to its page's source, where they differ
    failures: dict[str, str] = field(default_factory=dict)  # from a request to why it gave no page
    problems: tuple[str, ...] = ()  # of the upload, or of the crawl
    wrapper: str = ""  # as JSON: it reads the pages, so that the run has the columns of the one before
    guidance: Guidance = Guidance()  # under which the wrapper was made; under any other it does not apply

    @classmethod
    def from_json(cls, written: dict[str, Any]) -> Self:
        options, guidance = Options(**written["options"]), Guidance.from_json(written["guidance"])
        return replace(cls(**written), options=options, guidance=guidance, problems=tuple(written["problems"]))


@dataclass(frozen=True)
class Job:
    name: str
    address: str = ""  # empty for a job on files; never with a password
    id: str = field(default_factory=new_id)
    options: Options = Options()
    header_names: tuple[str, ...] = ()  # their values are secrets, and stay out of the store
    edits: dict[str, Edits] = field(default_factory=dict)  # by the table's name
    granularity: int = GRANULARITY
    remote: bool = False  # whether a page is shown with its site's styles and pictures
    shown: str = ""  # a run's id
    runs: tuple[Run, ...] = ()  # the latest first

    @property
    def run(self) -> Run:
        """The one that every screen shows."""
        return next(each for each in self.runs if each.id == self.shown)

    def edits_of(self, table: str) -> Edits:
        return self.edits.get(table, Edits())

    def with_edits(self, table: str, **changes: Any) -> Self:
        return replace(self, edits=self.edits | {table: replace(self.edits_of(table), **changes)})

    def with_guidance(self, table: str, **changes: Any) -> Self:
        return self.with_edits(table, guidance=replace(self.edits_of(table).guidance, **changes))

    def with_run(self, run: Run) -> Self:
        return replace(self, runs=_latest_first([run, *(each for each in self.runs if each.id != run.id)]))

    def showing(self, run: Run) -> Self:
        return replace(self.with_run(run), shown=run.id, options=run.options)

    def wrapper_for(self, run: Run) -> str:
        return run.wrapper if run.guidance == self.edits_of(RECORDS).guidance else ""

    def as_json(self) -> dict[str, Any]:
        """Without its runs, which are stored apart."""
        written = asdict(replace(self, edits={}, runs=()))
        del written["runs"]
        return written | {"edits": {table: each.as_json() for table, each in self.edits.items()}}

    @classmethod
    def from_json(cls, written: dict[str, Any], runs: list[dict[str, Any]]) -> Self:
        inner: dict[str, Any] = {
            "options": Options(**written["options"]),
            "header_names": tuple(written["header_names"]),
            "edits": {table: Edits.from_json(each) for table, each in written["edits"].items()},
        }
        return cls(**written | inner, runs=_latest_first(list(map(Run.from_json, runs))))


def _latest_first(runs: list[Run]) -> tuple[Run, ...]:
    return tuple(sorted(runs, key=lambda run: -run.started))
