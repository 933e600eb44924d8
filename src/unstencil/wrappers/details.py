"""The columns that come from each record's own page."""

from collections.abc import Sequence
from dataclasses import replace

from unstencil.arrays import ints
from unstencil.columns.choice import NO_CHOICE
from unstencil.columns.excerpt import Excerpt, lift
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Table
from unstencil.columns.tabulating import tabulate
from unstencil.page import Page
from unstencil.records.align import align
from unstencil.wrappers.columns import Mended, mend, rule_of
from unstencil.wrappers.drift import symptoms
from unstencil.wrappers.reading import as_series, read_columns


def fresh_fields(pages: Sequence[Page]) -> Table:
    """A row for each page, which is aligned as one record."""
    if len(pages) < 2:
        return Table()
    excerpt = Excerpt.concatenate([lift(page, ints([0]), page.tree.end[:1]) for page in map(Page.unparsed, pages)])
    return tabulate(excerpt, [field for field in align(excerpt) if not field.is_fixed or field.filled < 1], NO_CHOICE)


def detail_rules(table: Table) -> tuple[Rule, ...]:
    return tuple(map(rule_of, table.series))


def read_details(rules: Sequence[Rule], pages: Sequence[Page]) -> Mended:
    rows = [Table(tuple(read_columns(rules, page, ints([0]), page.tree.end[:1]))) for page in map(Page.unparsed, pages)]
    read = Table.stack(rows).series or [as_series(rule, ()) for rule in rules]
    found = symptoms(rules, read) if pages else {}
    return mend(rules, read, found, fresh_fields(pages) if found else Table())


def without_repeats(details: Table, listed: Table) -> Table:
    """Less the columns that the list has too. One that only shares a name gets `page_` before it."""
    kept = []
    for column in details.series:
        pairs = ([pair for pair in zip(column.cells, each.cells, strict=True) if pair[0]] for each in listed.series)
        if not any(all(own == other for own, other in each) for each in pairs):
            name = column.name
            while name in {*listed.names, "source"} or (name != column.name and name in details.names):
                name = f"page_{name}"
            kept.append(replace(column, name=name))
    return replace(details, series=tuple(kept))
