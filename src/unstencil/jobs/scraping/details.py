"""Follow each record's own link, and add the fields of the pages there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Table
from unstencil.errors import InputError, Notice
from unstencil.jobs.loop import Loop
from unstencil.language import Type
from unstencil.page import Page
from unstencil.sources.defects import defects
from unstencil.sources.web import Web
from unstencil.wrappers import Wrapper
from unstencil.wrappers.details import detail_rules, fresh_fields, read_details, without_repeats

MOST_FAILURES = 10  # detail pages in a row


@dataclass
class Details:
    web: Web
    loop: Loop
    using: Wrapper | None
    encoding: str | None
    _pages: dict[str, Page] = field(default_factory=dict)  # by link

    def fetch(self, listed: Table, homes: Sequence[str | None]) -> Iterator[str]:
        """`homes` has the address of each row's page. It says after each page how far it has come."""
        if self.link_column(listed) is None:
            lost = (
                "The wrapper has lost the column with `follow`"
                if self.using
                else "The records have no links of their own"
            )
            return self.loop.fail(f"{lost}, so there are no details to add.")
        links = {link: home for link, home in zip(self._links(listed), homes, strict=True) if link}
        failures = 0
        for number, (link, home) in enumerate(links.items(), 1):
            if home is None:
                return self.loop.fail("The page's address is unknown, so its links cannot be followed. Give --url.")
            try:
                self.loop.problems += defects(page := self.web.follow(link, home, self.encoding))
                self._pages[link], failures = page.unparsed(), 0
            except InputError as error:
                self.loop.fail(error)
                if (failures := failures + 1) == MOST_FAILURES and not self._pages:
                    return self.loop.fail(f"Gave up on the details after {MOST_FAILURES} failures in a row.")
            yield f"details of {number:,} of {len(links):,} records"

    def columns(self, listed: Table) -> tuple[Table, Callable[[], tuple[Rule, ...]]]:
        """With a row for each of the list's, and what writes their rules."""
        pages = list(self._pages.values())
        if self.using and self.using.details:
            mended = read_details(self.using.details, pages)
            for change in mended.changes:
                self.loop.fail((InputError if change in mended.unsure.values() else Notice)(f"details: {change}."))
            return self._by_row(Table(tuple(mended.series)), listed), partial(tuple, mended.rules)
        own = fresh_fields(pages)
        if pages and not own.series:
            self.loop.fail("The records' own pages share no template, so they add no columns.")
        joined = without_repeats(self._by_row(own, listed), listed)
        first_row = {link: place for place, link in reversed(list(enumerate(self._links(listed))))}
        by_page = joined.take([first_row[link] for link in self._pages])
        return joined, partial(detail_rules, by_page)

    def link_column(self, table: Table) -> str | None:
        """The one that a wrapper marks, or else the title's link, or else the one that tells most records apart."""
        rules = self.using.columns if self.using else ()
        marked = [rule.name for rule in rules if rule.follow] or [rule.name for rule in rules if rule.meaning == "url"]
        if marked or (self.using and self.using.details):  # another link would lead to other pages
            return next(iter(marked), None)
        links = [each for each in table.series if each.type == Type.URL and list not in map(type, each.cells)]
        best = max(links, key=lambda each: len(set(each.cells)) * (2 if each.name == "url" else 1), default=None)
        return best.name if best else None

    def _links(self, table: Table) -> list[str | None]:
        cells = table[name] if (name := self.link_column(table)) else [None] * len(table)
        return [str(cell[0] if isinstance(cell, list) else cell) if cell else None for cell in cells]

    def _by_row(self, by_page: Table, listed: Table) -> Table:
        place_of = {link: place for place, link in enumerate(self._pages)}
        return by_page.take([place_of.get(link or "") for link in self._links(listed)])
