"""The jobs in the store, and the pages of their runs."""

import threading
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import asdict, replace

from unstencil.errors import UsageError
from unstencil.page import Page
from unstencil.store import Collection, Store
from unstencil.web.job import Job, Options, Run

_GONE = "That is no longer in the store. Start again from the home screen."


class Snapshot:
    """One run's pages, each at its place in the order of reading."""

    def __init__(self, store: Store, run: str) -> None:
        saved = store.sources(run)
        self._store, self._numbers = store, list(saved)
        self.sources = list(saved.values())
        self.place_of = {source: place for place, source in enumerate(self.sources)}
        self.key = run, len(saved)  # a run's pages are only ever added to

    def __len__(self) -> int:
        return len(self.sources)

    def page(self, place: int) -> Page:
        if not 0 <= place < len(self):
            raise UsageError(_GONE)
        return next(self.pages([place]))

    def pages(self, places: Iterable[int] | None = None) -> Iterator[Page]:
        return self._store.pages(self._numbers if places is None else [self._numbers[place] for place in places])


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock = threading.RLock()

    def jobs(self) -> list[Job]:
        """The latest first. Pages that no job has, as from `unstencil crawl`, become jobs of their own."""
        saved = [Job.from_json(*each) for each in self.store.saved_jobs.find()]
        used = {run.id for job in saved for run in job.runs}
        others = [_job_of(each) for each in self.store.collections() if each.id not in used and each.pages]
        return sorted([*saved, *others], key=lambda job: -job.runs[0].started)

    def job(self, id: str) -> Job:
        if saved := self.store.saved_jobs.find(id):
            return Job.from_json(*saved[0])
        if job := next((each for each in self.jobs() if each.id == id), None):
            return job
        raise UsageError(_GONE)

    def change(self, id: str, how: Callable[[Job], Job]) -> Job:
        """A run in the background and the user may both be changing the job."""
        with self._lock:
            return self._save(self.job(id), how)

    def keep(self, job: Job, how: Callable[[Job], Job]) -> Job:
        """As `change`, for a job that may be new. A job is stored together with its first run."""
        return self.change(job.id, how) if job.runs else self._save(job, how)

    def _save(self, before: Job, how: Callable[[Job], Job]) -> Job:
        after = how(before)
        runs = [run for run in after.runs if run not in before.runs or run.id == after.shown]
        self.store.saved_jobs.save(after.as_json(), map(asdict, runs))
        return after

    def forget(self, job: Job, run: Run) -> None:
        """Remove a run that came to nothing, and a new job with it."""
        with self._lock:
            self.store.saved_jobs.remove([run.id], None if job.runs else job.id)

    def discard(self, id: str) -> None:
        with self._lock:
            self.store.saved_jobs.remove([run.id for run in self.job(id).runs], id)

    def remove_runs(self, id: str, runs: Container[str]) -> None:
        """With their pages. If the one on screen goes, the latest that is left takes its place."""
        with self._lock:
            job = self.job(id)
            if not (kept := [run for run in job.runs if run.id not in runs]):
                raise UsageError("A job needs a run. To remove the whole job, go to the home screen.")
            if any(run.files in runs for run in kept):
                raise UsageError("A later run was made from this one's files. Remove that first.")
            if job.shown in runs:
                self._save(job, lambda job: job.showing(kept[0]))
            self.store.saved_jobs.remove(run.id for run in job.runs if run.id in runs)

    def snapshot(self, run: Run) -> Snapshot:
        return Snapshot(self.store, run.id)

    def page_counts(self) -> dict[str, int]:
        return {each.id: each.pages for each in self.store.collections()}


def _job_of(collection: Collection) -> Job:
    run = Run(collection.id, collection.created, is_complete=True)
    if not collection.address:
        run = replace(run, inputs=collection.pages, files=collection.id)
    elif collection.pages > 1:
        run = replace(run, options=Options(site_pages=collection.pages))
    return Job(collection.name, collection.address, collection.id).showing(run)
