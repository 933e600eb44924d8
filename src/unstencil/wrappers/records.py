"""Which elements of a page are a wrapper's records."""

from collections.abc import Sequence

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Series
from unstencil.page import Page, Tree
from unstencil.page.cutout import select
from unstencil.page.selectors import Selectors
from unstencil.records.find.region import Region
from unstencil.records.lists import TableRegion
from unstencil.wrappers.drift import REQUIRED
from unstencil.wrappers.reading import read_columns

NEARLY_WHOLE = 0.75  # of the required values, which make a sibling of the records a record
MOST_TRIED = 200
FEW_VALUES = 1 / 3  # of those of the fullest record


def count_siblings(tree: Tree, region: Region) -> int:
    """The most elements that make up a record."""
    if isinstance(region, TableRegion):
        return 1
    nodes, record = arrays.spans(region.start, region.stop)
    is_top = tree.parent[nodes] == tree.parent[region.start][record]
    most = int(np.bincount(record, is_top & ~tree.is_text[nodes]).max())
    return max(most, 1 + bool((is_top & tree.is_text[nodes]).any()))  # bare text counts only after a sibling


def select_records(page: Page, record: str, skip: str) -> Ints:
    """The matches of `record`, less those that hold a match of `skip`."""
    start = select(page, record)
    return start[page.tree.count_within(page.tree.marked(select(page, skip)))[start] == 0] if skip else start


def skip_selector(page: Page, record: str, region: Region) -> str:
    """CSS for something that no record has, and that each other match of `record` has, such as an advert's frame."""
    tree = page.tree
    if isinstance(region, TableRegion) or not len(others := np.setdiff1d(select(page, record), region.start)):
        return ""
    in_record, selectors = tree.marked(arrays.spans(region.start, region.stop)[0]), Selectors(tree)
    kinds = arrays.mix(tree.style, tree.tag)
    foreign = where(tree.under(tree.marked(others)) & ~tree.is_text & ~np.isin(kinds, kinds[in_record]))
    found: list[str] = []
    for node in sorted(foreign.tolist()[:MOST_TRIED], key=lambda each: not tree.token[each]):
        holds = (others <= node) & (node < tree.end[others])
        if holds.any() and not in_record[selectors.matched(css := selectors.of(arrays.ints([node]), ~in_record))].any():
            found.append(css)
            others = others[tree.count_within(tree.marked(selectors.matched(css)))[others] == 0]
    return ", ".join(found)


def missed_records(page: Page, start: Ints, rules: Sequence[Rule]) -> Ints:
    """The elements that the selector passes over, though they are built like its records and have their values."""
    tree, required = page.tree, [rule for rule in rules if rule.filled >= REQUIRED and rule.take != "section"]
    if len(required) < 2:
        return start[:0]
    # Their parent may be the records' own, or another row of the same grid.
    beside = np.isin(tree.parent[tree.parent], tree.parent[tree.parent[start]]) & np.isin(tree.tag, tree.tag[start])
    beside &= np.isin(tree.style[tree.parent], tree.style[tree.parent[start]]) & (tree.text_within > 0)
    is_record = tree.marked(start)
    beside &= ~tree.under(is_record) & (tree.count_within(is_record) == 0)
    if not len(others := where(beside & (tree.depth > 1))):
        return others
    read = read_columns(required, page, others, tree.end[others])
    counts = np.array([list(map(bool, each.cells)) for each in read]).sum(axis=0)
    return others[where(counts >= max(NEARLY_WHOLE * len(required), 2))]


def are_records(rules: Sequence[Rule], read: Sequence[Series]) -> list[bool]:
    """The selector may also match a header or an advert, which has no link of its own and few of a record's values."""
    cells = [each.cells for each in read]
    required = {
        rule: each for rule, each in zip(rules, cells, strict=True) if rule.filled >= REQUIRED and rule.selector
    }
    counts = [sum(map(bool, row)) for row in zip(*(required.values() or cells), strict=True)]
    least = FEW_VALUES * max(counts, default=0) if required else 0
    links = next((each for rule, each in required.items() if rule.meaning == "url"), [None] * len(counts))
    return [count > least or (count > 1 and bool(link)) for count, link in zip(counts, links, strict=True)]
