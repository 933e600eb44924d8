"""Pages to tables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from unstencil import arrays
from unstencil.columns.choice import NO_CHOICE, Choice
from unstencil.columns.examples import places_of
from unstencil.columns.table import Table
from unstencil.page import Page, PageLike, as_page, as_pages
from unstencil.records.find.pattern import Pattern, Patterns
from unstencil.records.find.regions import Method, Region, Search, main_region, region_holding
from unstencil.records.listing import Listing, Origin, as_table
from unstencil.records.lists import TableRegion, all_lists, main_list, table_with
from unstencil.records.tables import naming
from unstencil.records.tables.reading import Rows


def extract_records(
    page: PageLike,
    *,
    method: Method = "anchored",
    columns: Iterable[str] | None = None,
    examples: Mapping[str, str] | None = None,
    all_columns: bool = False,
) -> Table:
    """The page's main list as a table. Where there is none, the table is empty and its `reason` says why.

    `columns` gives just these, each as `NAME` or `NEW=OLD`. `examples` gives a column's name and a value of it that
    the page shows. `all_columns` puts back what `left_out` would hold.
    """
    page, choice = as_page(page), Choice.of(columns, examples, all_columns)
    return choice.chosen(region_table(page, _chosen_region(page, Search(page, method), method, choice), choice))


def find_tables(page: PageLike, *, method: Method = "anchored") -> list[Table]:
    """Every list and every data table on the page, best first."""
    page = as_page(page)
    return [region_table(page, region) for region in all_lists(page, method)]


def collect_records(
    pages: Iterable[PageLike],
    *,
    method: Method = "anchored",
    columns: Iterable[str] | None = None,
    examples: Mapping[str, str] | None = None,
    all_columns: bool = False,
) -> Table:
    """The main lists of many pages as one table, with a `source` column. A page with no list adds no rows."""
    collector = Collector(method, Choice.of(columns, examples, all_columns))
    for page in as_pages(pages):
        collector.add(page)
    return collector.table()


@dataclass
class _Series:
    """Pages whose lists come from one template, and are aligned together; or whose tables have one header."""

    pattern: Pattern | None  # None for tables
    origin: Origin
    first: Page  # whose embedded data may name the columns
    listings: list[Listing] = field(default_factory=list)
    tables: list[Rows] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # where its records go in the whole table

    def add(self, page: Page, region: Region) -> None:
        if isinstance(region, TableRegion):
            self.tables.append(region.rows)
        else:
            self.listings.append(Listing.of(page, region))

    def table(self, choice: Choice) -> Table:
        if not self.tables:
            return as_table(self.origin, self.first, self.listings, choice)
        table = naming.as_table(Rows.concatenate(self.tables), choice)
        return replace(table, reason=self.origin.region.reason, find_selector=self.origin.record_selector)


class Collector:
    """Takes pages one at a time, and keeps only their records."""

    def __init__(self, method: Method = "anchored", choice: Choice = NO_CHOICE) -> None:
        self._method: Method = method
        self._choice = choice
        self._series: list[_Series] = []
        self._patterns = Patterns()
        self._aligned: list[_Series] = []  # one for each of the patterns
        self._headed: dict[tuple[str, ...], _Series] = {}
        self._sources: list[str] = []

    def add(self, page: Page, number: int | None = None) -> Region:
        """Add list `number` of `find_tables`, counted from 1; or else the main list, or one that earlier pages had."""
        region, series = self._find(page, number, only_known=False)
        return self._keep(page, region, series)

    def add_next(self, page: Page, is_new: Callable[[Region], bool]) -> Region:
        """Add a later page of a list: only records like those before, and only if `is_new` says so."""
        region, series = self._find(page, None, only_known=True)
        return self._keep(page, region, series) if series and is_new(region) else Region.none("no more records")

    def _find(self, page: Page, number: int | None, *, only_known: bool) -> tuple[Region, _Series | None]:
        search = Search(page, self._method)
        if number is None:
            region = _chosen_region(page, search, self._method, self._choice)
        else:
            region = _numbered_region(page, self._method, number)
        if isinstance(region, TableRegion) and region.headers in self._headed:
            return region, self._headed[region.headers]
        is_table = isinstance(region, TableRegion)
        pattern = Pattern.of(search.signals, region) if len(region) and not is_table else None
        if series := self._resembling(pattern):
            return region, series
        if number is None and self._headed and (table := table_with(page, region, self._headed)):
            return table, self._headed[table.headers]
        if number is None and self._aligned and (earlier := self._patterns.find(search.signals)):
            return earlier[1], self._aligned[earlier[0]]
        if not len(region) or only_known:
            return region, None
        return region, self._begin(pattern, Origin(page.tree.detached(), region), page.unparsed())

    def _resembling(self, pattern: Pattern | None) -> _Series | None:
        number = self._patterns.resembling(pattern) if pattern else None
        return None if number is None else self._aligned[number]

    def _begin(self, pattern: Pattern | None, origin: Origin, first: Page) -> _Series:
        self._series.append(series := _Series(pattern, origin, first))
        if pattern:
            self._patterns.add(pattern)
            self._aligned.append(series)
        elif isinstance(origin.region, TableRegion):
            self._headed[origin.region.headers] = series
        return series

    def _keep(self, page: Page, region: Region, series: _Series | None) -> Region:
        if series:
            series.add(page, region)
            series.rows += range(len(self._sources), len(self._sources) + len(region))
            self._sources += [page.source] * len(region)
        return region

    def merge(self, later: "Collector") -> None:
        for other in later._series:
            region = other.origin.region
            series = self._headed.get(region.headers) if isinstance(region, TableRegion) else None
            series = series or self._resembling(other.pattern) or self._begin(other.pattern, other.origin, other.first)
            series.listings += other.listings
            series.tables += other.tables
            series.rows += [len(self._sources) + row for row in other.rows]
        self._sources += later._sources

    def table(self, *, with_source: bool = True) -> Table:
        if not self._series:
            return Table(reason="no page has a main list")
        tables = [self._choice.chosen(each.table(self._choice)) for each in self._series]
        table = Table.stack(tables) if len(tables) > 1 else tables[0]
        if (rows := [row for each in self._series for row in each.rows]) != sorted(rows):
            table = table.take(arrays.ints(rows).argsort().tolist())
        return table.with_column("source", self._sources) if with_source else table


def _chosen_region(page: Page, search: Search, method: Method, choice: Choice) -> Region:
    """The main list, unless another holds more of the examples."""
    main = main_list(page, main_region(search))
    places = [nodes for _, example in choice.examples if len(nodes := places_of(example, page.tree))]

    def held(region: Region) -> int:
        return sum(bool((nodes.searchsorted(region.stop) > nodes.searchsorted(region.start)).any()) for nodes in places)

    best = main if held(main) == len(places) else max((main, *all_lists(page, method)), key=held)
    if held(best) < len(places):  # the list may overlap one that ranks higher
        best = max(best, region_holding(page, places, method), key=held)
    if isinstance(best, TableRegion) and sum(best.has_cell(example) for _, example in choice.examples) < held(best):
        return Region(best.start, best.stop, best.reason)  # alignment can cut an example out of its cell
    return best


def _numbered_region(page: Page, method: Method, number: int) -> Region:
    regions = list(islice(all_lists(page, method), max(number, 0)))
    return regions[-1] if 0 < len(regions) == number else Region.none(f"no list {number}: the page has {len(regions)}")


def region_table(page: Page, region: Region, choice: Choice = NO_CHOICE) -> Table:
    if not len(region):
        return Table(reason=region.reason)
    series = _Series(None, Origin(page.tree.detached(), region), page)
    series.add(page, region)
    return series.table(choice)
