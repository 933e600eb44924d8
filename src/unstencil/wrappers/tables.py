"""Read a wrapper's rules from a real table: each column by its header, wherever it stands now."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from unstencil.arrays import Ints
from unstencil.columns.choice import NO_CHOICE
from unstencil.columns.names import as_name
from unstencil.columns.rules.rule import TABLE_TAKES, Rule
from unstencil.columns.table import Series
from unstencil.page import Page
from unstencil.page.cutout import select
from unstencil.page.grid import tables_around
from unstencil.records.tables.finding import Found, by_header, data_tables
from unstencil.records.tables.naming import as_table
from unstencil.records.tables.reading import Key, Part, Rows
from unstencil.wrappers.columns import Mended, rule_of
from unstencil.wrappers.drift import REQUIRED, Way, map_columns
from unstencil.wrappers.reading import as_series, read_columns

LEAST_HEADERS = 0.5  # of a wrapper's, which a table must have to be its table


def is_for_a_table(rules: Sequence[Rule]) -> bool:
    return any(map(_reads_a_table, rules))


def find_table(rules: Sequence[Rule], page: Page, record: str) -> tuple[Found, bool] | None:
    """The table with most of the rules' headers, and whether the selector of the records still leads to it."""
    wanted = {_folded(str(rule.header)) for rule in rules if _reads_a_table(rule) and _key(rule).is_headed}

    def shared(found: Found) -> int:
        return len(wanted.intersection(map(_folded, found.headers)))

    selected = by_header(page, set(filter(None, tables_around(page.tree, select(page, record)))))
    best = max(selected, key=shared, default=None)
    if wanted and (best is None or shared(best) < len(wanted)):
        best = max(filter(None, (best, *data_tables(page))), key=shared, default=None)
    if best is None or shared(best) < LEAST_HEADERS * len(wanted):
        return None
    return best, best.in_comment or any(best is each for each in selected)


def read_table(rules: Sequence[Rule], rows: Rows, page: Page, start: Ints) -> Mended:
    """A column whose header is gone is left empty, unless another now has its values."""
    mended = Mended()
    headers = {_folded(header): header for header in reversed(rows.selectors)}
    headers |= {header: header for header in rows.selectors}
    now = {rule: headers.get(own) or headers.get(_folded(own)) for rule in rules if (own := _key(rule).header)}
    lost = [rule for rule in rules if _reads_a_table(rule) and rule in now and now[rule] is None]
    renamed = _by_values(rules, lost, rows, set(now.values()))
    others = [rule for rule in rules if not _reads_a_table(rule)]  # a person may have added them
    read = iter(read_columns(others, page, start, page.tree.end[start]) if others else ())
    for rule in rules:
        header = now.get(rule)
        if rule.name in renamed:
            new = rule_of(renamed[rule.name])
            mended.changes.append(f'{rule.name} was found again by {Way.VALUES}, under "{new.header}"')
            rule, header = replace(rule, header=new.header, selector=new.selector), str(new.header)
        elif rule in now and header is None and _reads_a_table(rule) and not (rows.stated and rule.filled < REQUIRED):
            mended.unsure[rule.name] = f'{rule.name} is left empty, since the table has no column "{rule.header}"'
            mended.changes.append(mended.unsure[rule.name])
        mended.rules.append(rule)
        mended.series.append(_column(rule, header or "", rows) if _reads_a_table(rule) else next(read))
    return mended


def _by_values(rules: Sequence[Rule], lost: Sequence[Rule], rows: Rows, claimed: set[str | None]) -> dict[str, Series]:
    if not lost:
        return {}
    mapped = map_columns(rules, as_table(rows, NO_CHOICE).series)
    found = ((rule, *mapped[rule.name]) for rule in lost if rule.name in mapped)
    return {rule.name: each for rule, each, way in found if way == Way.VALUES and rule_of(each).header not in claimed}


def _column(rule: Rule, header: str, rows: Rows) -> Series:
    key = _key(rule)._replace(header=header)
    dates = rows.columns.get(key._replace(part="cell date"), ()) if key.part == "cell" else ()
    return replace(as_series(rule, rows.columns.get(key) or [None] * len(rows)), values=tuple(dates))


def _reads_a_table(rule: Rule) -> bool:
    return rule.take in TABLE_TAKES and rule.selector is not None


def _key(rule: Rule) -> Key:
    return Key(cast(Part, rule.take), str(rule.header or ""))


def _folded(header: str) -> str:
    return as_name(header) if Key("cell", header).is_headed and as_name(header) else header
