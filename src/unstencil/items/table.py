"""Pages' rows as a table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from unstencil.columns.examples import as_pattern
from unstencil.columns.names import Basis, numbered
from unstencil.columns.table import Cell, Row, Series, Table
from unstencil.columns.table.cells import Source
from unstencil.columns.values import sample_of
from unstencil.items.vocabulary import FIELDS
from unstencil.language import Type, common_type

FACTS = "facts"  # the column for the captioned facts that few pages have
USUAL_FACT = 0.2  # of the pages
TYPED_FROM = 25  # cells

_OWN = ("title", *dict.fromkeys(field for fields in FIELDS.values() for field in fields))
_LAST = ("ingredients", "instructions", "image", "description")
_ADDRESSES = {"image": Type.IMAGE, "images": Type.IMAGE, "url": Type.URL, "frame": Type.URL}


def table_of_items(rows: Sequence[Row], languages: Sequence[str | None], *, all_columns: bool = False) -> Table:
    """The vocabulary's fields come first. Sites caption their facts differently, so rare facts share one column."""
    holders = Counter(name for row in rows for name, cell in row.items() if cell)
    known = [name for name in (*_OWN, *_LAST) if holders[name]]
    least = 1 if all_columns else max(min(len(rows), 2), USUAL_FACT * len(rows))
    kept = dict.fromkeys([*known, *(name for name, count in holders.items() if count >= least)])
    series = [series_of(name, [row.get(name) for row in rows]) for name in kept]
    series = [replace(each, meaning=each.name, basis=Basis.MODEL) if each.name in known else each for each in series]
    rare = [[f"{name}: {cell}" for name, cell in row.items() if cell and name not in kept] or None for row in rows]
    series += [Series(numbered([*kept, FACTS])[-1], Type.TEXT, tuple(rare))] * any(rare)
    sources = [Source(language, page) for page, language in enumerate(languages)]
    return Table(tuple(series), "the item of each page, read alone", sources=sources)


def series_of(name: str, cells: Sequence[Cell]) -> Series:
    """A column whose type nothing has told yet."""
    items = [item for cell in cells if cell for item in (cell if isinstance(cell, list) else [cell])]
    if any(isinstance(item, dict) for item in items):
        return Series(name, Type.RECORDS, tuple(cells), basis=Basis.CAPTION)
    kind = _ADDRESSES.get(name.rpartition("_")[2]) or common_type(sample_of(list(map(str, items)), TYPED_FROM))
    return Series(name, Type.TEXT if name in {"title", "sku"} else kind, tuple(cells), basis=Basis.CAPTION)


def named_by_examples(table: Table, examples: Sequence[tuple[str, str]], others: Mapping[str, Series]) -> Table:
    """The column that has an example as a cell takes its name. Where none has, the column comes from `others`."""
    series = list(table.series)
    for name, example in examples:
        pattern = as_pattern(example)
        holders = [
            each for each in series if any(isinstance(cell, str) and pattern.fullmatch(cell) for cell in each.cells)
        ]
        free = [each for each in holders if each.basis != Basis.USER]
        found = next((each for each in holders if each.name == name), next(iter(free), None)) or others.get(name)
        if found:
            named = replace(found, name=name, meaning=name, basis=Basis.USER)
            kept = [named if each is found else each for each in series if each is found or each.name != name]
            series = kept if any(each is found for each in series) else [*kept, named]
    return replace(table, series=tuple(series))
