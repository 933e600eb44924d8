"""What a worker does with one shard. Jobs are sent to workers, so they are small and can be pickled."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from unstencil.columns.table import Row
from unstencil.content import Content
from unstencil.content.classifier import Classifier
from unstencil.content.content import STEPS, needs_scripts
from unstencil.content.extraction import judge_together, unread_content
from unstencil.content.rows import Form
from unstencil.errors import NoTextWarning
from unstencil.jobs.batch.feed import Feed, Value
from unstencil.jobs.loop import Stage, Together
from unstencil.jobs.report import page_row
from unstencil.page import Page
from unstencil.sources.reading import SHARD_BYTES, SHARD_PAGES
from unstencil.templates import Learner, Templates
from unstencil.templates.hosts import finish, learner_for

if TYPE_CHECKING:
    from unstencil.store import Store

FEWEST_TO_LEARN = 4  # pages of one host
MOST_TO_LEARN = 100
MOST_WITHOUT_HOST = 300  # these may be of many sites
SLIGHT = 100  # characters
# What is parsed at one time. It takes some 20 times its size in memory, and more would not stay in the caches.
GROUP_BYTES, GROUP_PAGES = 2**20, 128

_DEAR_FORMS = ("title", "author", "date", "html", "markdown")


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
        # A shard is one window, unless it is an archive that could not be cut.
        for pages in _groups(feed.pages(), 2 * SHARD_BYTES, 4 * SHARD_PAGES):
            stages = self._stages(feed, self._templates_for(pages, feed))
            for group in _groups(map(Page.unparsed, pages), GROUP_BYTES, GROUP_PAGES):
                rows += feed.in_stages(stages, group)
        return rows

    def _stages(self, feed: Feed, templates: Templates) -> list[Stage]:
        form = self.form
        # All but plain text needs the tree, and then a template's quick way to the text is no quicker.
        needs_tree = bool(templates) and ("text" not in form.fields or "markdown" in form.fields)
        forms = [name for name in _DEAR_FORMS if name in form.fields or ("markdown" in form.fields and name == "html")]
        judging: list[Stage] = [partial(_worked_out, name) for name in STEPS]
        judging.append(Together(partial(judge_together, classifier=self.classifier)))
        return [
            *(partial(_worked_out, name) for name in ("document", "tree") if needs_tree),
            partial(
                unread_content, templates=templates, classifier=self.classifier, links=form.links, images=form.images
            ),
            *(() if templates else judging),
            partial(_with_text_checked, feed),
            *(partial(_worked_out, name) for name in forms),
            form.row,
        ]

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


def _with_text_checked(feed: Feed, content: Content) -> Content:
    if len(content.text) < SLIGHT and needs_scripts(content):
        feed.problems.append(NoTextWarning(f"{content.source}: the page is empty until its scripts run. Use --render."))
    elif not content.text:
        feed.problems.append(NoTextWarning(f"{content.source}: the page has no text."))
    return content


def _worked_out(name: str, owner: Value) -> Value:
    """With one of its cached properties."""
    attrgetter(name)(owner)
    return owner


def _learn_from(learner: Learner, page: Page) -> Page:
    learner.add(page := page.unparsed())
    return page.flattened()


def _groups(pages: Iterable[Page], most_bytes: int, most_pages: int) -> Iterator[list[Page]]:
    group, size = [], 0
    for page in pages:
        group.append(page)
        if (size := size + len(page.html)) > most_bytes or len(group) >= most_pages:
            yield group
            group, size = [], 0
    yield from [group] * bool(group)


def report_job(templates: Templates, feed: Feed) -> list[Row]:
    return list(feed.each(lambda page: page_row(page, templates)))
