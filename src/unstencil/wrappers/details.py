"""The columns that come from each record's own page."""

from collections.abc import Sequence
from dataclasses import replace

from unstencil.arrays import ints
from unstencil.columns.table import Cell, Table
from unstencil.page import Page
from unstencil.page.cutout import Cutout
from unstencil.templates import learn_templates
from unstencil.templates.stencil.slots import OTHER
from unstencil.wrappers.columns import Mended, learn_rules, mend
from unstencil.wrappers.drift import symptoms
from unstencil.wrappers.rules import Records, Rule


def fresh_fields(pages: Sequence[Page]) -> Table:
    """A row for each page. Pages of different templates share the columns that have the same name."""
    templates = learn_templates(map(Page.unparsed, pages))
    rows = [template.fields(page) if (template := templates.match(page)) else {} for page in map(Page.unparsed, pages)]
    types = {name: kind for each in templates for name, kind in each.stencil.types.items() if name != OTHER}
    return Table.of(rows, types).without_empty_columns()


def detail_rules(table: Table, pages: Sequence[Page]) -> tuple[Rule, ...]:
    return learn_rules(table, [(page.unparsed(), ints([0])) for page in pages])


def read_details(rules: Sequence[Rule], pages: Sequence[Page]) -> Mended:
    cells: list[list[Cell]] = [[] for _ in rules]
    for page in map(Page.unparsed, pages):
        records = Records(cutout := Cutout([(page, [page.body])]))
        for rule, column in zip(rules, cells, strict=True):
            column += records.read(rule, cutout.start, cutout.stop)
    found = symptoms(rules, cells) if pages else {}
    fresh = fresh_fields(pages) if found else Table()
    return mend(rules, cells, found, fresh, detail_rules(fresh, pages))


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
