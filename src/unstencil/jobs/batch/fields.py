"""A row for each page: through a template where the pages are one site's, and else from each page alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from unstencil.arrays import ints
from unstencil.columns.choice import Choice
from unstencil.columns.examples import places_of, with_examples
from unstencil.columns.excerpt import Excerpt, lift
from unstencil.columns.finishing import Columns
from unstencil.columns.rules.rule import Rule
from unstencil.columns.rules.writer import write_rule
from unstencil.columns.table import Cell, Row, Table
from unstencil.columns.table.left_out import LeftOut, gathered
from unstencil.errors import UnstencilError
from unstencil.items import find_item
from unstencil.items.table import named_by_examples, series_of, table_of_items
from unstencil.jobs.batch.feed import Feed
from unstencil.page import Page
from unstencil.templates import Template, Templates
from unstencil.templates.matching import are_of_one_site
from unstencil.templates.stencil import Stencil
from unstencil.wrappers.reading import read_columns

if TYPE_CHECKING:
    from unstencil.jobs.batch.batch import Batch

FEWEST_PAGES = 3  # two pages agree on too much to show what varies
MOST_STRANGERS = 0.2  # the share of pages from other sites that a template's table may leave out
EXAMPLE_PAGES = 6
MOST_NAMED = 10
NO_TEMPLATE = "no template"


class _Read(NamedTuple):
    source: str
    language: str | None
    template: str
    row: Row | None = None  # None for a page that is left out
    aside: Sequence[str] = ()
    by_example: Mapping[str, Cell] = {}


class _ExampleRule(NamedTuple):
    rule: Rule
    classes: frozenset[str]  # of the page that shows the example; on another site its selector would mean nothing


@dataclass(frozen=True)
class _Job:
    templates: Templates = field(default_factory=Templates)
    chosen: str = ""  # empty to read each page alone
    stencil: Stencil | None = None
    all_columns: bool = False
    rules: Sequence[_ExampleRule] = ()

    def __call__(self, feed: Feed) -> list[_Read]:
        return list(feed.each(self._read))

    def _read(self, page: Page) -> _Read:
        name = template.id if self.chosen and (template := self.templates.match(page)) else NO_TEMPLATE
        read = _Read(page.source, page.language, name)
        if self.stencil is None:
            read = read._replace(row=find_item(page).row())
        elif name != self.chosen:
            return read
        elif self.all_columns:
            read = read._replace(row=self.stencil.read_all(page))
        else:
            row, aside = self.stencil.read_with_aside(page)
            read = read._replace(row=row, aside=aside)
        rules = [each.rule for each in self.rules if are_of_one_site(each.classes, page.class_attributes)]
        found = read_columns(rules, page, ints([0]), page.tree.end[:1]) if rules else ()
        return read._replace(by_example={each.name: each.cells[0] for each in found})


def read_fields(
    batch: "Batch", stored: Templates | None, wanted: str | None, choice: Choice, note: Callable[[str], object]
) -> Table:
    templates = batch.templates() if stored is None else stored
    chosen = templates.get(wanted) if wanted else _main_template(batch, templates, is_stored=stored is not None)
    job = _Job(all_columns=choice.all_columns, rules=tuple(_example_rules(batch, choice, chosen)))
    if chosen:
        stencil = chosen.whole_stencil if choice.all_columns else chosen.stencil
        job = replace(job, templates=templates.for_matching(), chosen=chosen.id, stencil=stencil)
    found = [each for some in batch.values(job) for each in some]
    own = [each for each in found if each.row is not None]
    rows = [each.row or {} for each in own]
    if chosen:
        table = chosen.table(rows, all_columns=choice.all_columns).without_empty_columns()
        table = replace(table, find_left_out=partial(_aside, own))
    else:
        table = table_of_items(rows, [each.language for each in own], all_columns=choice.all_columns)
    shown = {
        each.rule.name: series_of(each.rule.name, [read.by_example.get(each.rule.name) for read in own])
        for each in job.rules
    }
    table = choice.chosen(named_by_examples(table, choice.examples, shown))
    if own and not table.series:
        raise UnstencilError("No fields were found: the pages show no text, and state no item.")
    table = table.with_column("source", [each.source for each in own])
    if others := Counter(each.template for each in found if each.row is None):
        listed = ", ".join(f"{name} ({count:,})" for name, count in others.most_common(MOST_NAMED))
        table = table.with_reason(f"{table.reason}; left out: {listed}")
        note(f"{len(own):,} of {len(found):,} pages have {table.reason}. Choose another with --template.")
    return table


def _main_template(batch: "Batch", templates: Templates, *, is_stored: bool) -> Template | None:
    """The one with most of the pages. None where they are few, or from several sites."""
    if not is_stored and (not templates or templates[0].pages < FEWEST_PAGES):
        return None
    if is_stored:
        counts = sum(
            (each.value for each in batch.outcomes(partial(_count_matches, templates.for_matching()))), Counter[str]()
        )
        if not counts:
            list(batch.map(_parse))  # to report the inputs that cannot be read
            raise UnstencilError(
                "No fields were found: no page matches a stored template. Leave out --store to read each page alone."
            )
        return templates.get(max(counts, key=counts.__getitem__))
    largest = templates[0]
    strangers = (group for group in templates.groups if not _is_of_site(group, largest))
    total = sum(len(group.members) for group in templates.groups)
    return largest if sum(len(group.members) for group in strangers) <= MOST_STRANGERS * total else None


def _is_of_site(group: Template, main: Template) -> bool:
    page, known = (next(iter(each.samples), None) for each in (group, main))
    if page is None or known is None or group is main:
        return group is main
    if page.host and known.host:
        return page.host == known.host
    return are_of_one_site(page.unparsed().class_attributes, main.profile.classes)


def _example_rules(batch: "Batch", choice: Choice, template: Template | None) -> Iterator[_ExampleRule]:
    """An example's column is found on the first page that shows it, beside a few others of its template."""
    holders: dict[str, Page] = {}
    for outcome in batch.outcomes(partial(_first_holders, choice.examples)) if choice.examples else ():
        holders = outcome.value | holders
    for name, example in choice.examples:
        if holder := holders.get(name):
            others = [each for each in template.samples if each.html != holder.html] if template else []
            pages = [page.unparsed() for page in (holder, *others[:EXAMPLE_PAGES])]
            excerpt = Excerpt.concatenate([lift(page, ints([0]), page.tree.end[:1]) for page in pages])
            for column in with_examples(excerpt, [], Columns([], {}), [(name, example)]).kept:
                yield _ExampleRule(write_rule(column), pages[0].class_attributes)


def _first_holders(examples: Sequence[tuple[str, str]], feed: Feed) -> dict[str, Page]:
    holders: dict[str, Page] = {}

    def look(page: Page) -> None:
        for name, example in examples:
            if name not in holders and len(places_of(example, page.tree)):
                holders[name] = page.unparsed()

    list(feed.each(look))
    return holders


def _count_matches(templates: Templates, feed: Feed) -> Counter[str]:
    return Counter(template.id for template in feed.each(templates.match) if template)


def _parse(page: Page) -> bool:
    return bool(page.document)


def _aside(pages: Sequence[_Read]) -> tuple[LeftOut, ...]:
    return gathered(("aside", text) for each in pages for text in each.aside)
