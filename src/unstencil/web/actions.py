"""The requests that change a job."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from unstencil.columns.corrections import Correction, RemoveRow, Rename, Sort, correction_from_json
from unstencil.errors import UsageError, without_password
from unstencil.sources.names import is_url
from unstencil.web import example
from unstencil.web.job import RECORDS, Edits, Job, Options
from unstencil.web.requests import UNKNOWN, Answer, Requests, Workspace
from unstencil.web.runner import Login
from unstencil.web.tasks import Task
from unstencil.web.uploads import Files, name_of
from unstencil.wrappers import Wrapper


class JobActions(Requests):
    def open(self, address: str, render: bool = False, headers: str = "") -> Answer:
        address = address.strip() if "://" in address else f"https://{address.strip()}"
        if not is_url(address):
            raise UsageError("Give an address that starts with http:// or https://. For a saved page, drop its file.")
        login, shown = Login(address, _headers(headers)), without_password(address)
        job = Job(shown.partition("://")[2].removeprefix("www."), shown, header_names=tuple(login.headers))
        self._runner.logins[job.id] = login
        self._runner.run(job, Options(render=render), "", self._task)
        return {"job": job.id}

    def example(self) -> Answer:
        """With all its pages, so that every screen has something to show."""
        if example.JOB not in {job.id for job in self._library.jobs()}:
            job = Job(example.NAME, example.ADDRESS, example.JOB)
            self._runner.run(job, Options(site_pages=len(example.pages())), "", self._task)
        return {"job": example.JOB}

    def configure(
        self, job: str, follow: bool | None = None, details: bool | None = None, render: bool | None = None
    ) -> None:
        """If the run on screen lacks pages that are now needed, a new one reads all of them."""
        found = self._library.job(job)
        options = attempt.options if (attempt := self._runner.under_way(found)) else found.options
        given: Answer = {name: on for name, on in (("details", details), ("render", render)) if on is not None}
        given |= {} if follow is None else {"pages": None if follow else 1}
        self._reach(found, replace(options, **given))

    def _reach(self, job: Job, options: Options) -> None:
        if job.run.options.covers(options) and job.run.is_complete:
            self._runner.stop(job)
            self._library.change(job.id, lambda job: replace(job, options=options))
        else:
            self._runner.start(job, options, lambda _: job.wrapper_for(job.run))

    def run_again(self, job: str) -> None:
        found = self._library.job(job)
        self._runner.start(found, found.options, self._wrapper_of(found))

    def fetch_more(self, job: str) -> None:
        if not (found := self._library.job(job)).address:
            raise UsageError("These pages were not downloaded, so there is no site to fetch more from.")
        self._runner.fetch_more(found, self._wrapper_of(found))

    def _wrapper_of(self, job: Job) -> Callable[[Task], str]:
        return lambda task: self._workspace.results(job, task).wrapper()

    def set_headers(self, job: str, headers: str) -> None:
        parsed = _headers(headers)
        found = self._library.change(job, lambda job: replace(job, header_names=tuple(parsed)))
        self._runner.logins[job] = replace(self._runner.login(found), headers=parsed)
        if parsed:
            self.run_again(job)

    def show_run(self, job: str, run: str) -> None:
        if (chosen := next((each for each in self._library.job(job).runs if each.id == run), None)) is None:
            raise UsageError("That run is no longer in the store.")

        def show(job: Job) -> Job:
            return replace(job, shown=run) if chosen.options.covers(job.options) else job.showing(chosen)

        self._library.change(job, show)

    def load_wrapper(self, job: str, name: str, text: str) -> None:
        """Its columns and corrections take the place of the job's. It asks for downloads only of an address."""
        wrapper = Wrapper.from_json(text, name)
        edits, written = Edits(corrections=wrapper.corrections), replace(wrapper, corrections=()).as_json()

        def load(job: Job) -> Job:
            run = replace(job.run, wrapper=written, guidance=edits.guidance)
            return replace(job.with_run(run), edits=job.edits | {RECORDS: edits})

        if (found := self._library.change(job, load)).address:
            self._reach(found, replace(found.options, pages=wrapper.pages, details=bool(wrapper.details)))

    def forget_wrapper(self, job: str) -> None:
        self._library.change(job, lambda job: job.with_run(replace(job.run, wrapper="")))

    def rename(self, job: str, name: str) -> None:
        self._library.change(job, lambda job: replace(job, name=name.strip() or job.name))

    def set_view(self, job: str, granularity: int | None = None, remote: bool | None = None) -> None:
        given: Answer = {"granularity": granularity, "remote": remote}
        chosen = {name: value for name, value in given.items() if value is not None}
        self._library.change(job, lambda job: replace(job, **chosen))

    def remove_runs(self, job: str, runs: list) -> None:  # type: ignore[type-arg]
        """No run is ever removed unasked: it has the only copy of what the site showed then."""
        if self._runner.under_way(self._library.job(job)):
            raise UsageError("A run is under way. Wait for its end, or cancel it.")
        self._library.remove_runs(job, runs)

    def discard(self, job: str) -> None:
        self._runner.stop(self._library.job(job))
        self._runner.logins.pop(job, None)
        self._library.discard(job)


def upload(workspace: Workspace, task: Task, files: Files, job: str, *, render: bool) -> Answer:
    """A new run of that job, or else a new job."""
    found = workspace.library.job(job) if job else Job(name_of(files), options=Options(render=render))
    workspace.runner.upload(found, files, workspace.results(found, task).wrapper() if job else "", task)
    return {"job": found.id}


class TableActions(Requests):
    def correct(self, job: str, table: str, correction: dict) -> None:  # type: ignore[type-arg]
        try:
            self._add(job, table, correction_from_json(correction))
        except ValueError:
            raise UsageError(UNKNOWN) from None

    def remove_row(self, job: str, table: str, row: int) -> None:
        """It is told by the columns that it had before they were corrected, among which is its link."""
        results = self._results(job)
        if not 0 <= row < len(origins := results.corrected(table).origins):
            raise UsageError(UNKNOWN)
        removal = RemoveRow.of(results.uncorrected(table).table, origins[row])
        self._rewrite(job, table, lambda corrections: (removal, *corrections))

    def sort(self, job: str, table: str, column: str, order: str) -> None:
        added = [Sort(column, order == "descending")] * bool(order)
        self._rewrite(job, table, lambda corrections: (*_unsorted(corrections), *added))

    def _add(self, job: str, table: str, new: Correction) -> None:
        new.check(self._results(job).corrected(table).table)

        def add(corrections: Sequence[Correction]) -> Sequence[Correction]:
            """A sort follows its column to a new name."""
            sorts = [each for each in corrections if isinstance(each, Sort) and each.column == new.column]
            if isinstance(new, Rename) and sorts:
                return (*_unsorted(corrections), new, replace(sorts[0], column=new.name))
            return (*corrections, new)

        self._rewrite(job, table, add)

    def _rewrite(self, job: str, table: str, how: Callable[[Sequence[Correction]], Sequence[Correction]]) -> None:
        self._library.change(
            job, lambda job: job.with_edits(table, corrections=tuple(how(job.edits_of(table).corrections)))
        )

    def resize(self, job: str, table: str, column: str, width: int) -> None:
        self._library.change(
            job, lambda job: job.with_edits(table, widths=job.edits_of(table).widths | {column: width})
        )

    def choose_list(self, job: str, number: int) -> None:
        self._guide(job, RECORDS, number=max(number, 1), examples=())

    def keep_alike(self, job: str, page: int) -> None:
        """Read the list only from the files of this page's template, or from it alone if it has none."""
        results = self._results(job)
        group = next((each for each in results.groups() if each.template and page in each.pages), None)
        self._guide(job, RECORDS, only=group.id if group else results.snapshot.page(page).source)

    def pick_list(self, job: str, table: str, page: int, node: int) -> None:
        """The best of the page's lists that holds this node."""
        regions = self._results(job).lists(page)
        holding = (
            number for number, each in enumerate(regions, 1) if ((each.start <= node) & (node < each.stop)).any()
        )
        if (number := next(holding, None)) is None:
            raise UsageError("That text is in none of the page's lists. Click a value that each row has.")
        self.choose_list(job, number)

    def add_example(self, job: str, table: str, name: str, value: str) -> None:
        """It is kept only if it gives the table that column."""
        results = self._results(job)
        if not name or not value.strip():
            raise UsageError("Give the column a name, and keep some of the value.")
        if name in (*results.corrected(table).table.names, *results.uncorrected(table).table.names):
            raise UsageError(f"Another column is named {name}. Choose a different name.")
        examples = (*results.job.edits_of(table).guidance.examples, (name, value.strip()))
        tried = results.job.with_guidance(table, examples=examples)
        found = self._workspace.results(tried, self._task).uncorrected(table).table
        if not any(each.name == name and any(each.cells) for each in found.series):
            raise UsageError(f"No column was found with “{value}”. Try a value of another row.")
        self._guide(job, table, examples=examples)

    def put_back(self, job: str, table: str) -> None:
        self._guide(job, table, all_columns=True)

    def undo(self, job: str, table: str, key: list) -> None:  # type: ignore[type-arg]
        """`key` is one that the table came with."""
        guidance = self._library.job(job).edits_of(table).guidance
        match key:
            case ["correction", int(place)]:
                self._rewrite(job, table, lambda corrections: (*corrections[:place], *corrections[place + 1 :]))
            case ["example", str(name)]:
                self._guide(job, table, examples=tuple(each for each in guidance.examples if each[0] != name))
            case ["all_columns"]:
                self._guide(job, table, all_columns=False)
            case ["only"]:
                self._guide(job, table, only="")
            case ["number"]:
                self._guide(job, table, number=None)
            case _:
                raise UsageError(UNKNOWN)

    def _guide(self, job: str, table: str, **changes: Any) -> None:
        self._library.change(job, lambda job: job.with_guidance(table, **changes))


def _unsorted(corrections: Sequence[Correction]) -> list[Correction]:
    return [each for each in corrections if not isinstance(each, Sort)]


def _headers(typed: str) -> dict[str, str]:
    """One a line. A cookie may be pasted without its header's name."""
    lines = filter(None, map(str.strip, typed.splitlines()))
    pairs = [(f"Cookie: {line}" if "=" in line.partition(":")[0] else line).partition(":") for line in lines]
    if not all(name.strip() and colon for name, colon, _ in pairs):
        raise UsageError("Write each header as a name, a colon and a value, as in “Cookie: session=abc”.")
    return {name.strip(): value.strip() for name, _, value in pairs}
