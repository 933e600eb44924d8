"""The stages of alignment, in order."""

from functools import partial

from unstencil.alignment.excerpt import Excerpt
from unstencil.alignment.fields import Field, make_fields
from unstencil.alignment.flow import find_flow
from unstencil.alignment.merging import merge_complements
from unstencil.alignment.naming import name_fields
from unstencil.alignment.pruning import prune
from unstencil.alignment.routes import find_routes
from unstencil.alignment.splitting import split_fields
from unstencil.alignment.strands import find_strands
from unstencil.alignment.values import cut_values, recurring_texts
from unstencil.page.selectors import Selectors
from unstencil.table import Series


def tabulate(excerpt: Excerpt) -> tuple[Series, ...]:
    """The records' columns."""
    selectors, records = Selectors(excerpt.tree), range(excerpt.count)
    return tuple(
        Series(field.name, field.type, tuple(map(field.cells.get, records)), partial(selectors.of, field.owners))
        for field in align(excerpt)
    )


def align(excerpt: Excerpt) -> list[Field]:
    tree, routes, recurs = excerpt.tree, find_routes(excerpt), recurring_texts(excerpt)
    values = cut_values(excerpt, routes, find_flow(excerpt, routes, recurs))
    if not len(values):
        return []
    fields = make_fields(excerpt, routes, values, find_strands(tree, routes, values, recurs))
    fields = merge_complements(tree, routes, fields, excerpt.count)
    _fill_rowspans(excerpt, fields)
    fields = name_fields(excerpt, prune(tree, split_fields(fields), excerpt.count))
    return fields


def _fill_rowspans(excerpt: Excerpt, fields: list[Field]) -> None:
    """A cell that spans rows gives its values to each of them."""
    if not len(excerpt.spanning):
        return
    under: dict[object, list[Field]] = {}
    for field in fields:
        under.setdefault(field.heading, []).append(field)
    origins, headings = excerpt.record[excerpt.spanning].tolist(), excerpt.heading[excerpt.spanning].tolist()
    for origin, heading, record in zip(origins, headings, excerpt.spanned.tolist(), strict=True):
        for field in under.get(heading, ()):
            if origin in field.cells:
                field.cells.setdefault(record, field.cells[origin])
