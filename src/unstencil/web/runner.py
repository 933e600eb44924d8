"""Do a job's runs in the background, one at a time for each job."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from unstencil.errors import CancelledError, InputError, UsageError
from unstencil.page import Page
from unstencil.sources.browser import Browser
from unstencil.sources.crawling import crawl
from unstencil.sources.web import Web
from unstencil.store import Collection
from unstencil.web import example
from unstencil.web.job import RECORDS, Job, Options, Run
from unstencil.web.library import Library
from unstencil.web.listing import scraper_for
from unstencil.web.recording import Recorder, digest_of
from unstencil.web.tasks import Task, Tasks
from unstencil.web.uploads import Files, read_files

MORE_PAGES = 40
FRESH_FOR = 3600  # seconds in which more of a site's pages may join a run


@dataclass(frozen=True)
class Login:
    """What opens a site. It is kept in memory only."""

    address: str  # as typed, perhaps with a password
    headers: dict[str, str]


@dataclass
class Attempt:
    """A job's latest run in this process."""

    task: Task
    options: Options


class Runner:
    def __init__(self, library: Library, tasks: Tasks, delay: float) -> None:
        self._library, self._tasks, self._delay = library, tasks, delay
        self.logins: dict[str, Login] = {}  # by job, as is the next
        self.attempts: dict[str, Attempt] = {}

    def under_way(self, job: Job) -> Attempt | None:
        attempt = self.attempts.get(job.id)
        return attempt if attempt and not attempt.task.done.is_set() else None

    def lacks_login(self, job: Job) -> bool:
        return bool(job.header_names) and job.id not in self.logins

    def start(self, job: Job, options: Options, wrapper: Callable[[Task], str]) -> None:
        """Begin a run, in place of any that is under way."""
        self._begin(job, options, lambda task: self.run(job, options, wrapper(task), task))

    def fetch_more(self, job: Job, wrapper: Callable[[Task], str]) -> None:
        """More of the site's pages join a recent run. An older run's pages are all downloaded again with them."""
        wanted = len(self._library.snapshot(job.run)) + MORE_PAGES
        options = replace(job.options, site_pages=wanted)
        if time.time() - job.run.started > FRESH_FOR:
            return self.start(job, options, wrapper)

        def extend(task: Task) -> None:
            with self._web(job, options, task) as (web, _):
                run = self._crawl(job, replace(job.run, options=replace(job.run.options, site_pages=wanted)), web, task)
            self._library.change(job.id, partial(_extended, run))

        return self._begin(job, options, extend)

    def stop(self, job: Job) -> None:
        """End the run that is under way, and keep nothing of it."""
        if attempt := self.attempts.pop(job.id, None):
            attempt.task.abandon()
            attempt.task.done.wait()

    def _begin(self, job: Job, options: Options, work: Callable[[Task], None]) -> None:
        self._check_login(job)
        self.stop(job)
        self.attempts[job.id] = Attempt(self._tasks.start(work), options)

    def _check_login(self, job: Job) -> None:
        if self.lacks_login(job):
            names = ", ".join(job.header_names)
            raise UsageError(f"This job sends {names}, which is never saved. Give it again under Settings.")

    def upload(self, job: Job, files: Files, wrapper: str, task: Task) -> None:
        """A run of these files. If the job renders or follows links, a second run does that to them."""
        run, problems = Run(is_complete=True, wrapper=wrapper, guidance=job.edits_of(RECORDS).guidance), list[str]()
        self._library.store.save(read_files(files, problems, task), Collection(run.id, job.name))
        run = replace(run, inputs=len(self._library.snapshot(run)), files=run.id, problems=tuple(problems))
        uploaded = self._library.keep(job, lambda job: job.showing(run))
        if not run.options.covers(job.options):
            self.start(uploaded, job.options, lambda _: wrapper)

    def run(self, job: Job, options: Options, wrapper: str, task: Task) -> None:
        """Read every page afresh. If not even the first can be read, the job stays as it was."""
        run = Run(options=options, wrapper=wrapper, guidance=job.edits_of(RECORDS).guidance)
        try:
            with self._web(job, options, task) as (web, browser):
                problems = list[str]()
                inputs = self._download(job, web, task) if job.address else self._files(job, browser, problems, task)
                run = self._read(job, run, inputs, web, task)
            if task.is_abandoned:
                raise CancelledError("Another run took this one's place.")
        except Exception:
            self._library.forget(job, run)
            raise
        run = replace(run, problems=(*problems, *run.problems))
        self._library.change(job.id, lambda job: job.showing(run))

    def _read(self, job: Job, run: Run, inputs: Iterable[Page], web: Web, task: Task) -> Run:
        collection, versions = Collection(run.id, job.name, job.address), defaultdict[str, dict[str, str]](dict)

        def keep(page: Page) -> str:
            """A page that has an earlier one's address, and other content, is stored with a number."""
            known = versions[page.source]
            if (digest := digest_of(page)) not in known:
                stored = page.unparsed()
                stored.source = known[digest] = page.source + f" ({len(known) + 1})" * bool(known)
                self._library.store.save([stored], collection)
            return known[digest]

        for page in inputs:
            keep(page)
        run = replace(run, inputs=len(versions), files="" if job.address else job.run.files)
        # From here on, a run that is cut off by a crash is still in the store.
        self._library.keep(job, lambda job: job.with_run(run) if job.runs else job.showing(run))
        with suppress(CancelledError):
            if run.options.pages != 1 or run.options.details:
                scraper = scraper_for(Recorder(web, run, keep), job, run, run.options)
                for state in scraper.steps(self._library.snapshot(run).pages()):
                    task.report(state.capitalize())
            run = replace(run, is_complete=True)
        return self._crawl(job, run, web, task) if run.is_complete and run.options.site_pages else run

    def _download(self, job: Job, web: Web, task: Task) -> Iterator[Page]:
        task.report(f"Downloading {job.address}")
        yield web.get(self.login(job).address)

    def _files(self, job: Job, browser: Browser | None, problems: list[str], task: Task) -> Iterator[Page]:
        files = next(run for run in job.runs if run.id == job.run.files)
        problems += files.problems
        for count, page in enumerate(self._library.snapshot(files).pages(range(files.inputs))):
            task.report(f"{count:,} of {files.inputs:,} pages read", count / files.inputs)
            try:
                yield browser.render(page) if browser else page
            except InputError as error:
                problems.append(str(error))
                yield page

    def _crawl(self, job: Job, run: Run, web: Web, task: Task) -> Run:
        problems: list[object] = []
        before, wanted = len(self._library.snapshot(run)), run.options.site_pages

        def report(saved: int, _: int) -> None:
            task.report(f"{saved:,} pages saved", (saved - before) / max(wanted - before, 1))

        start = partial(crawl, self.login(job).address, self._library.store, collection=run.id, web=web)
        try:
            start(max_pages=wanted, on_error=problems.append, on_progress=report)
        except CancelledError:
            pass
        except InputError as error:  # the pages that failed before were not tried again
            problems += [error, *run.problems]
        return replace(run, problems=tuple(dict.fromkeys(map(str, problems))))

    def login(self, job: Job) -> Login:
        return self.logins.get(job.id) or Login(job.address, {})

    @contextmanager
    def _web(self, job: Job, options: Options, task: Task) -> Iterator[tuple[Web, Browser | None]]:
        if job.id == example.JOB:
            yield example.ExampleWeb(), None
            return
        with ExitStack() as stack:
            browser = stack.enter_context(Browser()) if options.render else None
            yield (
                stack.enter_context(
                    Web(self.login(job).headers, delay=self._delay, browser=browser, cancelled=task.cancelled)
                ),
                browser,
            )


def _extended(run: Run, job: Job) -> Job:
    return replace(job.with_run(run), options=replace(job.options, site_pages=run.options.site_pages))
