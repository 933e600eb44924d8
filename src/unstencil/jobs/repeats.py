"""Records that several pages of a list repeat: a pinned item, one that slid onto the next page, a page given twice."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from unstencil.columns.table import Table

MOST_COMPARED = 50  # rows with one link
SHOWN = 60  # characters of an example


class Listed(NamedTuple):
    """A page that gave rows."""

    source: str
    url: str | None
    rows: int
    is_followed: bool = False  # whether a pager led to it


class Repeats(NamedTuple):
    kept: list[int]  # the rows to keep
    notes: list[str]


def find_repeats(table: Table, pages: Sequence[Listed], keys: Sequence[str] = ()) -> Repeats:
    """A row goes only if an earlier page has a row with its link, and nothing says that they are two things.

    Saved pages may show one item on different days, so their rows must also agree in every cell that both fill.
    """
    if len(pages) < 2 or not len(table):
        return Repeats(list(range(len(table))), [])
    from unstencil.wrappers.changes import identities

    spans = [slice(*ends) for ends in pairwise(accumulate((page.rows for page in pages), initial=0))]
    links, names, rows = identities(table, spans, keys)
    kept: list[int] = []
    earlier: dict[Hashable, list[int]] = {}
    first_with: dict[Hashable, str] = {}
    notes, repeated = [], dict[Hashable, None]()
    for page, span in zip(pages, spans, strict=True):
        on_page, before, gone = Counter(links[span]), len(kept), []
        for row in range(span.start, span.stop):
            may_differ = page.is_followed and on_page[links[row]] == 1
            others = earlier.get(links[row], ())
            if any(
                _agree(rows[row], rows[each]) or (may_differ and names[row] == names[each] is not None)
                for each in others
            ):
                gone.append(links[row])
            else:
                kept.append(row)
        for row in kept[before:]:
            if links[row] is not None:
                earlier[links[row]] = [row, *earlier.get(links[row], ())[: MOST_COMPARED - 1]]
        if (content := tuple(rows[span])) in first_with:
            fate = "Its rows are given once" if len(kept) == before else "Rows without a link stay doubled"
            notes.append(f"{page.source}: it has the same records as {first_with[content]}. {fate}.")
        else:
            repeated |= dict.fromkeys(gone)
        first_with.setdefault(content, page.source)
    if repeated:
        link = next(iter(repeated))
        example = table.take([earlier[link][-1]]).rows[0]
        shown = next((cell for cell in example.values() if isinstance(cell, str)), "")[:SHOWN]
        count = f"{len(repeated):,} records are" if len(repeated) > 1 else "1 record is"
        notes.append(f"{count} on more than one page, and given once, such as {shown!r}.")
    return Repeats(kept, notes)


def _agree(first: Sequence[Hashable], second: Sequence[Hashable]) -> bool:
    return all(one is None or other is None or one == other for one, other in zip(first, second, strict=True))
