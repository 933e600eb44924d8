"""The columns that come from each record's own page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from unstencil.arrays import ints
from unstencil.columns.field import Field
from unstencil.columns.rules.rule import Rule
from unstencil.columns.rules.writer import write_rule
from unstencil.columns.table import Series, Table
from unstencil.page import Page
from unstencil.templates import learn_templates
from unstencil.templates.stencil import Stencil
from unstencil.templates.stencil.columns import SlotColumn, fields_of
from unstencil.templates.stencil.fields import SlotFields
from unstencil.templates.stencil.places import Slot
from unstencil.templates.stencil.spans import Shown, Span
from unstencil.wrappers.columns import Mended, mend, rule_of
from unstencil.wrappers.drift import symptoms
from unstencil.wrappers.reading import as_series, read_columns

MOST_STUDIED = 40  # pages of one template, from which its rules are written


def fresh_fields(pages: Sequence[Page]) -> Table:
    """A row for each page. Pages of different templates share the columns that have the same name.

    The cells are what the columns' rules read, so a wrapper gives the same table again while the site stays as it is.
    A column that no selector gives is read through its template, and its rule has none.
    """
    templates = learn_templates(map(Page.unparsed, pages))
    matched = [templates.match(page.unparsed()) for page in pages]
    stencils = {template: template.merged() for template in templates if template in matched}
    fields = [
        field
        for template, stencil in stencils.items()
        for field in _fields(stencil, [page for page, own in zip(pages, matched, strict=True) if own == template])
    ]
    read = {each.name: each for each in _read(_rules(fields), pages) if any(each.cells)}
    columns: dict[str, SlotColumn] = {}
    for column in (column for stencil in stencils.values() for column in stencil.columns):
        columns.setdefault(column.name, column)
    if unread := [column for name, column in columns.items() if name not in read]:
        rows = [stencils[own].read(page.unparsed()) if own else {} for page, own in zip(pages, matched, strict=True)]
        for column in unread:
            rule = Rule(column.name, None, column.type, meaning=column.meaning or column.name)
            read[column.name] = as_series(rule, [row.get(column.name) for row in rows])
    series = (replace(read[name], basis=column.basis) for name, column in columns.items())
    return Table(tuple(each for each in series if any(each.cells)))


def _fields(stencil: Stencil, pages: Sequence[Page]) -> list[Field]:
    shown, spans = [Shown(page.unparsed()) for page in pages[:MOST_STUDIED]], defaultdict[Slot, list[Span]](list)
    for page in shown:
        for slot, found in stencil.fill(page).spans.items():
            spans[slot] += found
    return fields_of(stencil.columns, stencil.own_slots, SlotFields(shown, spans))


def _rules(fields: Sequence[Field]) -> list[Rule]:
    """One for each name that selectors can give, with the places of all the templates."""
    rules: dict[str, Rule] = {}
    for field in fields:
        if (rule := write_rule(field)).selector is not None:
            first = rules.setdefault(field.name, replace(rule, meaning=field.meaning or field.name, afresh=False))
            if first.selectors != rule.selectors and not (first.columns or rule.columns):
                rules[field.name] = replace(first, also=(*first.also, replace(rule, also=()), *rule.also))
    return list(rules.values())


def _read(rules: Sequence[Rule], pages: Sequence[Page]) -> Sequence[Series]:
    if not rules:
        return ()
    rows = [Table(tuple(read_columns(rules, page, ints([0]), page.tree.end[:1]))) for page in map(Page.unparsed, pages)]
    return Table.stack(rows).series or [as_series(rule, ()) for rule in rules]


def detail_rules(table: Table) -> tuple[Rule, ...]:
    return tuple(map(rule_of, table.series))


def read_details(rules: Sequence[Rule], pages: Sequence[Page]) -> Mended:
    read = _read(rules, pages)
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
