"""The lists on a page, and which of them is the main one."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.page import Page, Role
from unstencil.records.find.gaps import region_of
from unstencil.records.find.region import Ranges, Region
from unstencil.records.find.search import Method, Search

__all__ = ["Method", "Region", "Search", "all_regions", "has_large_table", "main_region", "region_holding"]

LARGE_TABLE = 0.3  # of the page's text
LARGE_TABLE_ROWS = 10
WHOLE_PAGE = 0.88  # of its text outside menus and footers
REGULAR = 0.7  # the share of a record's leaves that the others have too
FEWEST_FIELDS, FEW_RECORDS = 1.4, 4.5
SHORT_RECORD = 250  # characters
RUNNING_TEXT = 400  # characters of prose
MOST_TRIED = 10


def main_region(search: Search, margin: float = 0) -> Region:
    """The page's main list, or an empty region with the reason why there is none. `margin` asks for more evidence."""
    if not len(search):
        has_text = search.signals.tree.text_before[-1] > 0
        return Region.none(f"no main list: {'nothing on the page repeats' if has_text else 'the page has no text'}")
    best = int(search.scores.argmax())
    evidence = search.ranker.detection.scores(search.features.with_page(best))
    if evidence > margin or _large_tables(search)[best] or _fills_the_page(search)[best]:
        return _region(search, search.records(best), "the main list by its size, regularity and place: ")
    is_prose = search.amounts.named(search.amounts.on_page)["prose"] > RUNNING_TEXT
    cause = "the page is mostly running text" if is_prose else "what repeats is navigation or too slight"
    return Region.none(f"no main list: {cause}")


def all_regions(page: Page, method: Method) -> Iterator[Region]:
    """The main list if there is one, then every other that overlaps no better one."""
    taken = np.zeros(len(page.tree), dtype=np.bool_)
    if len(main := main_region(Search(page, method))):
        taken[arrays.spans(main.start, main.stop)[0]] = True
        yield main
    search = Search(page, method, thorough=True)
    for number in _listlike(search):
        if len(typical := search.typical_records(number)) > 1 and not _touch(typical, taken).any():
            records = search.records(number)
            if len(records := records[~_touch(records, taken)]) > 1:
                taken[arrays.spans(records.start, records.stop)[0]] = True
                yield _region(search, records, "not the main list: ")


def region_holding(page: Page, examples: Sequence[Ints], method: Method = "anchored") -> Region:
    """The best of the lists that hold the most examples. Each example is the nodes where its text occurs."""

    def held(records: Ranges) -> int:
        return sum(bool(records.overlap(nodes, nodes + 1).any()) for nodes in examples)

    search = Search(page, method, thorough=True)
    holding = (number for number in _listlike(search) if held(search.typical_records(number)))
    best = max(map(search.records, islice(holding, MOST_TRIED)), key=held, default=None)
    if best is None or not held(best):
        return Region.none("no list holds the example")
    return _region(search, best, "the list that holds the example: ")


def has_large_table(search: Search) -> bool:
    return bool(_large_tables(search).any())


def _large_tables(search: Search) -> Bools:
    """The candidates that are tables with so much of the page that they are worth having even from an article."""
    features = search.features
    is_long = (features["is_row"] > 0.5) & (features["records"] > np.log(LARGE_TABLE_ROWS))
    return np.asarray(is_long & (features["text_of_page"] > LARGE_TABLE))


def _fills_the_page(search: Search) -> Bools:
    """The candidates that are all there is. The labelled pages are too large and busy to teach the plainest case."""
    features = search.features
    is_regular = (features["explained"] > REGULAR) & (features["cluster"] > np.log1p(FEWEST_FIELDS))
    is_most = (features["body_of_page"] > WHOLE_PAGE) & (features["records"] > np.log(FEW_RECORDS))
    is_prose = (features["is_paragraph"] > 0) | (features["log_text"] > np.log(SHORT_RECORD))
    return np.asarray(is_regular & is_most & ~is_prose)


def _listlike(search: Search) -> list[int]:
    """The candidates whose records are alike and are not paragraphs: best first, and menus and footers last."""
    if not len(search):
        return []
    numbers = where((search.features["is_paragraph"] < 0.5) & (search.features["explained"] > 0.5))
    firsts = search.candidates.start[search.candidates.owner.searchsorted(numbers)]
    is_furniture = search.signals.context[firsts] & Role.FURNITURE != 0
    return list(numbers[np.lexsort((-search.scores[numbers], is_furniture))].tolist())


def _touch(records: Ranges, taken: Bools) -> Bools:
    nodes, record = arrays.spans(records.start, records.stop)
    return np.bincount(record, taken[nodes], len(records)) > 0


def _region(search: Search, records: Ranges, verdict: str) -> Region:
    tree = search.signals.tree
    share = (tree.text_before[records.stop] - tree.text_before[records.start]).sum() / tree.text_before[-1]
    summary = f"{len(records)} records of <{tree.name[records.start[0]]}> hold {share:.0%} of the page's text"
    return region_of(search.signals, records, verdict + summary)
