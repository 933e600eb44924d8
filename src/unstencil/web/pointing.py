"""Which nodes of a page a table's rows came from.

A row may have come through a wrapper, or have lost its neighbours as repeats, so it is found again by its text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from unstencil.arrays import Ints, where
from unstencil.columns.corrections import Correction, Rename, as_choice
from unstencil.columns.table import Table
from unstencil.language import Type
from unstencil.page import Page, Tree
from unstencil.page.cutout import select
from unstencil.page.preview import MOST_MARKED
from unstencil.records.find.regions import Region
from unstencil.templates import Template
from unstencil.wrappers.reading import extents

CLUES = 2  # cells by which a row is known
CLUE_LENGTH = 30
MOST_PASSED = 50  # records between one row's and the next
ENOUGH = 0.9  # of the rows, which settles the list that they came from

Span = tuple[int, int]


def record_nodes(page: Page, regions: Iterable[Region], table: Table, rows: Sequence[int]) -> dict[int, list[int]]:
    """The outermost nodes of each of these rows that is found. `regions` are the page's lists."""
    tree, whole = page.tree, _text(page.tree, (0, MOST_MARKED))
    clues = {row: list(islice((each for each in _texts(table, row) if each in whole), CLUES)) for row in rows}
    best: dict[int, Span] = {}
    for start, stop in _lists(page, regions, table):
        shown = start < MOST_MARKED
        best = max(
            best, _matched(tree, list(zip(start[shown].tolist(), stop[shown].tolist(), strict=True)), clues), key=len
        )
        if len(best) >= ENOUGH * len(rows):
            break
    parent = tree.parent
    return {row: (start + where(parent[start:stop] == parent[start])).tolist() for row, (start, stop) in best.items()}


def slot_nodes(page: Page, template: Template, corrections: Sequence[Correction]) -> dict[str, list[int]]:
    """The elements that hold each of the template's columns, under the names that the corrections give them."""
    nodes, tree = defaultdict(list), page.tree
    for node, name in template.stencil.slots_on(page).items():
        nodes[name].append(int(tree.parent[node]) if tree.is_text[node] else node)
    renamed = as_choice(list(nodes), [each for each in corrections if isinstance(each, Rename)]) or {}
    return {new: list(dict.fromkeys(nodes[old])) for old, new in renamed.items()}


def _lists(page: Page, regions: Iterable[Region], table: Table) -> Iterator[tuple[Ints, Ints]]:
    if table.selector and len(start := select(page, table.selector)):
        yield start, extents(page.tree, start, _siblings(page.tree, start))
    yield from ((region.start, region.stop) for region in regions)


def _siblings(tree: Tree, start: Ints) -> int:
    """The elements of a record: as many as there always are from one record's start to the next one's."""
    pairs = islice(pairwise(start.tolist()), MOST_PASSED)
    beside = ((one, other) for one, other in pairs if tree.parent[one] == tree.parent[other])
    counts = (((tree.parent[one:other] == tree.parent[one]) & ~tree.is_text[one:other]).sum() for one, other in beside)
    return int(min(counts, default=1))


def _matched(tree: Tree, spans: Sequence[Span], clues: dict[int, list[str]]) -> dict[int, Span]:
    texts, found, first = [_text(tree, span) for span in spans], {}, 0
    for row, wanted in clues.items():
        places = range(first, min(first + MOST_PASSED, len(spans)))
        if (place := next((each for each in places if all(clue in texts[each] for clue in wanted)), None)) is not None:
            found[row], first = spans[place], place + 1
    return found


def _texts(table: Table, row: int) -> Iterator[str]:
    cells = (each.cells[row] for each in table.series if each.type not in {Type.URL, Type.IMAGE})
    return ("".join(cell.split())[:CLUE_LENGTH] for cell in cells if isinstance(cell, str))


def _text(tree: Tree, span: Span) -> str:
    return "".join("".join(tree.text[slice(*span)].tolist()).split())
