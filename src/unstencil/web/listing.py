"""The list of one run, read by the loop that the command uses, and how it differs from an earlier run's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from unstencil.columns.corrections import Correction, Sort, correct
from unstencil.columns.table import Table
from unstencil.jobs.scraping import Scrape, Scraper
from unstencil.language import Type
from unstencil.sources.web import Web
from unstencil.web.job import RECORDS, Job, Options, Run
from unstencil.web.library import Snapshot
from unstencil.web.recording import NotRecordedError, Replay
from unstencil.web.tasks import Task
from unstencil.wrappers import Wrapper
from unstencil.wrappers.changes import compare

_LINK = "\0link"  # no column of a page has this name


@dataclass(frozen=True)
class Listing:
    scrape: Scrape
    pages: Sequence[int]  # for each row, the place of its page


def scraper_for(web: Web, job: Job, run: Run, options: Options) -> Scraper:
    guidance, written = job.edits_of(RECORDS).guidance, job.wrapper_for(run)
    using = Wrapper.from_json(written, "The job's wrapper") if written else None
    if using:
        using = replace(using, pages=options.pages, details=using.details * options.details)
        return Scraper(web, pages=options.pages, details=options.details, using=using)
    return Scraper(web, pages=options.pages, details=options.details, number=guidance.number, choice=guidance.choice)


def read_listing(job: Job, options: Options, snapshot: Snapshot, inputs: Sequence[int], task: Task) -> Listing:
    replay, places = Replay(job.run, snapshot), []
    scraper = scraper_for(replay, job, job.run, options)
    try:
        for state in scraper.steps(replay.inputs(inputs)):
            places.append(replay.place)  # the first steps are one for each page that gave rows
            task.report(f"Making the table: {state}")
    except NotRecordedError as error:
        scraper.fail(error)
    scrape = scraper.result(with_source=options.pages != 1 or len(inputs) > 1)
    return Listing(scrape, [places[number] for number in scrape.page_numbers])


def changes_between(before: Scrape, after: Scrape, corrections: Sequence[Correction]) -> Table:
    """Of the corrected tables. Rows are matched by their links even if the user has removed that column."""

    def comparable(scrape: Scrape) -> Table:
        table = scrape.table
        corrected, origins = correct(table, [each for each in corrections if not isinstance(each, Sort)])
        lost = (
            tuple(each.cells) for each in table.series if each.meaning == "url" and each.name not in corrected.names
        )
        links = scrape.links or next(lost, ())
        return corrected.with_column(_LINK, [links[row] for row in origins], Type.URL) if links else corrected

    was, now = comparable(before), comparable(after)
    keys = [name for name in after.keys if name in now.names]
    read_as_far = not after.has_more or (before.has_more and after.pages >= before.pages)
    table = compare(was, now, keys=keys, with_gone=read_as_far, is_complete=after.is_complete)
    return replace(table, series=tuple(each for each in table.series if not each.name.startswith(_LINK)))
