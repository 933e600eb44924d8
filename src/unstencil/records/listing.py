"""One page's list, lifted out so that the page can be let go. The lists of many pages make one table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from unstencil import arrays
from unstencil.arrays import Ints
from unstencil.columns.choice import Choice
from unstencil.columns.excerpt import Excerpt, lift
from unstencil.columns.names import Basis
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Table
from unstencil.columns.table.cells import Source
from unstencil.columns.table.left_out import Why
from unstencil.columns.tabulating import Stray, tabulate
from unstencil.language import Type
from unstencil.memory import without_collections
from unstencil.page import Page, Tree
from unstencil.page.selectors import Selectors
from unstencil.records.align import align
from unstencil.records.embedded import add_keys
from unstencil.records.find.region import Region
from unstencil.records.lists import record_selector

_WHY: dict[str, Why] = {"advert": "advert", "total": "total", "other": "other"}


@dataclass(frozen=True)
class Listing:
    excerpt: Excerpt
    language: str | None
    sections: Sequence[str | None]  # the heading above each record
    strays: Sequence[Stray]  # what stands between the records

    @classmethod
    def of(cls, page: Page, region: Region) -> "Listing":
        tree = page.tree
        headings = {node: tree.text_of(node) for node in set(region.section.tolist()) if node >= 0}
        sections = list(map(headings.get, region.section.tolist())) or [None] * len(region)
        strays = [
            Stray(max(int(region.start.searchsorted(start)) - 1, 0), _WHY.get(why, "interface"), text)
            for start, stop, why in region.skipped
            if (text := _visible_text(tree, start, stop))
        ]
        return cls(lift(page, region.start, region.stop), page.language, sections, strays)


@dataclass(frozen=True)
class Origin:
    """Where the first of a table's lists stood. Selectors are dear to find, so they are found when asked for."""

    tree: Tree
    region: Region

    def record_selector(self) -> str:
        return record_selector(self.tree, self.region)

    def section_rule(self) -> Rule:
        headings = self.region.section[self.region.section >= 0]
        return Rule("section", Selectors(self.tree).of(headings) if len(headings) else None, take="section")


@without_collections()
def as_table(origin: Origin, first: Page, listings: Sequence[Listing], choice: Choice) -> Table:
    """The lists must come from one template, and are aligned together."""
    excerpt = Excerpt.concatenate([each.excerpt for each in listings])
    firsts: Ints = arrays.totals_before(arrays.ints(each.excerpt.count for each in listings))
    strays = [
        stray._replace(row=row + stray.row)
        for each, row in zip(listings, firsts.tolist(), strict=False)
        for stray in each.strays
    ]
    table = tabulate(excerpt, align(excerpt), choice, strays, partial(add_keys, first))
    sections = tuple(section for each in listings for section in each.sections)
    if any(sections):
        table = _with(table, "section", Type.TEXT, sections, origin.section_rule)
    if excerpt.level.any():
        depths = tuple(map(str, excerpt.level.tolist()))
        table = _with(table, "depth", Type.INTEGER, depths, partial(Rule, "depth", "", Type.INTEGER, "depth"))
    sources = [Source(each.language, page) for page, each in enumerate(listings) for _ in range(each.excerpt.count)]
    table = replace(table, language=listings[0].language, sources=tuple(sources) if len(listings) > 1 else ())
    return replace(table, reason=origin.region.reason, find_selector=origin.record_selector)


def _with(table: Table, name: str, kind: Type, cells: Sequence[str | None], rule: Callable[[], Rule]) -> Table:
    *others, added = table.with_column(name, cells, kind).series
    return replace(table, series=(*others, replace(added, write_rule=rule, meaning=name, basis=Basis.MODEL)))


def _visible_text(tree: Tree, start: int, stop: int) -> str:
    texts = start + arrays.where(tree.is_text[start:stop] & ~tree.hidden[start:stop])
    return "".join(tree.join(texts, texts < 0))
