"""What a worker does with one shard. Jobs are sent to workers, so they are small and can be pickled."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from unstencil.columns.table import Row
from unstencil.content import extract_content
from unstencil.content.classifier import Classifier
from unstencil.content.rows import Form
from unstencil.errors import NoTextWarning
from unstencil.jobs.batch.feed import Feed
from unstencil.jobs.report import page_row
from unstencil.page import Page
from unstencil.sources.reading import SHARD_BYTES, SHARD_PAGES
from unstencil.templates import Learner, Templates
from unstencil.templates.hosts import finish, learner_for
from unstencil.templates.stencil import Stencil

if TYPE_CHECKING:
    from unstencil.store import Store

FEWEST_TO_LEARN = 4  # pages of one host
MOST_TO_LEARN = 100
MOST_WITHOUT_HOST = 300  # these may be of many sites
SLIGHT = 100  # characters


def learn_job(feed: Feed) -> dict[str, Learner]:
    learners: dict[str, Learner] = {}
    list(feed.each(lambda page: learner_for(learners, page.host).add(page)))
    return learners


@dataclass(frozen=True)
class ContentJob:
    """Unless it is given templates, it learns them from the pages around each page, so nothing grows with the job."""

    form: Form
    templates: "Templates | Store | None"
    classifier: Classifier | None

    def __call__(self, feed: Feed) -> list[Row]:
        rows: list[Row] = []
        for pages in _windows(feed.pages()):
            templates = self._templates_for(pages, feed)
            rows += feed.each(partial(self._row, feed, templates), map(Page.unparsed, pages))
        return rows

    def _templates_for(self, pages: list[Page], feed: Feed) -> Templates:
        if isinstance(self.templates, Templates):
            return self.templates
        if self.templates is not None:
            return self.templates.templates({page.host for page in pages})
        counts, learners = Counter(page.host for page in pages), dict[str, Learner]()
        seen, reported = Counter[str](), len(feed.problems)
        for place, page in enumerate(pages):
            seen[host := page.host] += 1
            stride = 1 + counts[host] // (MOST_TO_LEARN if host else MOST_WITHOUT_HOST)
            if counts[host] >= FEWEST_TO_LEARN and seen[host] % stride == 0:
                pages[place] = next(feed.each(partial(_learn_from, learner_for(learners, host)), [page]), page)
        del feed.problems[reported:]  # a bad page fails again when it is read
        return finish(learners)

    def _row(self, feed: Feed, templates: Templates, page: Page) -> Row:
        if "text" not in self.form.fields or "markdown" in self.form.fields:
            page.tree  # noqa: B018 (all but plain text needs it, and then the quick way to the text is no quicker)
        content = extract_content(
            page, templates, classifier=self.classifier, links=self.form.links, images=self.form.images
        )
        if len(content.text) < SLIGHT and page.needs_scripts:
            feed.problems.append(
                NoTextWarning(f"{page.source}: the page is empty until its scripts run. Use --render.")
            )
        elif not content.text:
            feed.problems.append(NoTextWarning(f"{page.source}: the page has no text."))
        return self.form.row(content)


def _learn_from(learner: Learner, page: Page) -> Page:
    learner.add(page := page.unparsed())
    return page.flattened()


def _windows(pages: Iterator[Page]) -> Iterator[list[Page]]:
    """A shard is one window, unless it is an archive that could not be cut."""
    window, size = [], 0
    for page in pages:
        window.append(page)
        if (size := size + len(page.html)) > 2 * SHARD_BYTES or len(window) >= 4 * SHARD_PAGES:
            yield window
            window, size = [], 0
    yield from [window] * bool(window)


@dataclass(frozen=True)
class FieldsJob:
    templates: Templates
    chosen: str
    stencil: Stencil

    def __call__(self, feed: Feed) -> list[tuple[str, str | None, Row]]:
        """Each page's source and template, and its fields if that is the chosen one."""
        return list(feed.each(self._read))

    def _read(self, page: Page) -> tuple[str, str | None, Row]:
        name = template.id if (template := self.templates.match(page)) else None
        return page.source, name, self.stencil.read(page) if name == self.chosen else {}


def match_job(templates: Templates, feed: Feed) -> Counter[str]:
    return Counter(template.id for template in feed.each(templates.match) if template)


def report_job(templates: Templates, feed: Feed) -> list[Row]:
    return list(feed.each(lambda page: page_row(page, templates)))
