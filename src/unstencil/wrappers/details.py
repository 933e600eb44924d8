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
from unstencil.templates import Template, learn_templates
from unstencil.templates.stencil.columns import fields_of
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
    """
    templates = learn_templates(map(Page.unparsed, pages))
    groups = defaultdict[Template, list[Page]](list)
    for page in map(Page.unparsed, pages):
        if (template := templates.match(page)) and len(groups[template]) < MOST_STUDIED:
            groups[template].append(page)
    fields = [field for template in templates if groups[template] for field in _fields(template, groups[template])]
    rules: dict[str, Rule] = {}
    for field in fields:
        if (rule := write_rule(field)).selector is not None:
            first = rules.setdefault(field.name, replace(rule, meaning=field.meaning or field.name, afresh=False))
            if first.selectors != rule.selectors and not (first.columns or rule.columns):
                rules[field.name] = replace(first, also=(*first.also, replace(rule, also=()), *rule.also))
    bases = {field.name: field.basis for field in reversed(fields)}
    read = _read(list(rules.values()), pages) if rules else ()
    return Table(tuple(replace(each, basis=bases[each.name]) for each in read if any(each.cells)))


def _fields(template: Template, pages: Sequence[Page]) -> list[Field]:
    stencil, shown = template.merged(), list(map(Shown, pages))
    spans = defaultdict[Slot, list[Span]](list)
    for page in shown:
        for slot, found in stencil.fill(page).spans.items():
            spans[slot] += found
    return fields_of(stencil.columns, stencil.own_slots, SlotFields(shown, spans))


def _read(rules: Sequence[Rule], pages: Sequence[Page]) -> Sequence[Series]:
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
