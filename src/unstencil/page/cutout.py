"""Match selectors from inside records. Each record is copied out, so that a selector sees nothing around it."""

from copy import copy

from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.page.page import Page


def select(page: Page, selector: str) -> Ints:
    """The nodes of the page's tree that match."""
    chosen = set(page.document.select(selector))
    return where(arrays.bools(map(chosen.__contains__, page.tree.element.tolist()), len(page.tree)))


def check_selector(selector: str) -> None:
    """Raises `ValueError`."""
    Element("p").select(selector)


class Cutout:
    """The records from each `start` up to its `stop`. Their nodes are numbered in order, as an excerpt's are.

    `columns` has the column of each cell of a table's row, so that a selector may count the cells that a span covers.
    `reached` has, by record, the last column that a cell spans down to.
    """

    def __init__(self, page: Page, start: Ints, stop: Ints, columns: dict[int, int], reached: dict[int, int]) -> None:
        tree, self._root = page.tree, Element("body")
        self._number: dict[Element, int] = {}
        self._tag_in: dict[int, str] = {}  # by column, that of the last cell to start there
        self._originals = tree.element[arrays.spans(start, stop)[0]].tolist()
        end, first = tree.end.data, 0
        for record, (low, high) in enumerate(zip(start.tolist(), stop.tolist(), strict=True)):
            self._root.append(holder := Element("fieldset"))  # a block, which few selectors name
            own = dict(zip(self._originals[first : first + high - low], range(first, first + high - low), strict=True))
            node, shift = low, low - first
            while node < high:
                if isinstance(original := tree.element[node], Element):
                    holder.append(copied := copy(original))
                    pairs = zip((copied, *copied.iter_elements()), (original, *original.iter_elements()), strict=True)
                    self._number.update((each, own[twin]) for each, twin in pairs if twin in own)
                    if columns and original.tag == "tr":
                        self._square(copied, columns, shift, reached.get(record, -1))
                node = end[node]
            first += high - low

    def select(self, selector: str) -> Ints:
        found = map(self._number.get, self._root.select(selector))
        return arrays.ints(node for node in found if node is not None)

    def attribute(self, node: int, name: str) -> str | None:
        original = self._originals[node]
        return original.attr(name) if isinstance(original, Element) else None

    def _square(self, row: Element, columns: dict[int, int], shift: int, reached: int) -> None:
        """Put an empty cell in each column that a span covers, with the tag of the cell that spans."""
        count, wide_tag = 0, None
        for cell in row.select(":scope > *"):
            for _ in range(columns.get(self._number.get(cell, -1) + shift, count) - count):
                cell.insert_before(Element(wide_tag or self._tag_in.get(count, "td")))
                count += 1
            self._tag_in[count] = cell.tag
            wide_tag = None if cell.attr("colspan") in {None, "1"} else cell.tag
            count += 1
        row.extend(Element(self._tag_in.get(column, "td")) for column in range(count, reached + 1))
