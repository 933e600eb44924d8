"""How much text, how many links, numbers and so on any stretch of a page holds."""

import numpy as np

from unstencil.arrays import Bools, Floats, Ints, Objects, totals_before, where
from unstencil.page import Hint, Role, tags
from unstencil.records.find.signals import Signals

SENTENCE = 90  # characters from which a text is running prose
LONG_LINK = 20  # characters from which a link is a title, and no menu entry
SHORTEST_TITLE = 10
LONGEST_FIGURE = 40  # characters of a price, a date or a count, with its words
LONGEST_PAGE_NUMBER = 3


class Amounts:
    """Running totals over a page's leaves, so that any range of nodes is measured by one subtraction."""

    def __init__(self, signals: Signals) -> None:
        tree, leaves = signals.tree, signals.leaves
        self._leaves_before = signals.leaves_before
        length, hints = tree.length[leaves], signals.context[leaves]
        linked, hidden = tree.under(tree.is_tag("a"))[leaves], signals.hidden[leaves]
        body = length * ((hints & Role.FURNITURE == 0) & ~hidden)
        has_digits = _have_digits(tree.text[leaves], length)
        in_heading = tree.under(tags.HEADING[tree.tag])[leaves]
        self.is_title = in_heading | linked & (length > SHORTEST_TITLE)  # for each leaf
        of_leaves = {
            "text": length,
            "values": length > 0,
            "links": linked,
            "images": length == 0,
            "numbers": has_digits,
            "long_links": linked & (length > LONG_LINK),
            "headings": in_heading,
            "prices": hints & int(Hint.PRICE) != 0,
            "dates": hints & int(Hint.DATE) != 0,
            "controls": hints & Role.CONTROL != 0,
            "page_numbers": has_digits & linked & (length <= LONGEST_PAGE_NUMBER),
            "link_text": length * linked,
            "hidden_text": length * hidden,
            "prose": body * ((length > SENTENCE) & ~linked),
            "body": body,
        }
        self._names = list(of_leaves)
        self._before = np.zeros((len(of_leaves), len(leaves) + 1))
        np.array(list(of_leaves.values()), dtype=np.float64).cumsum(axis=1, out=self._before[:, 1:])
        self.on_page = self._before[:, -1:]

    def before(self, nodes: Ints) -> Floats:
        """A row for each kind of amount, and a column for each node."""
        return self._before.take(self._leaves_before[nodes], axis=1)

    def between(self, start: Ints, stop: Ints) -> Floats:
        return self.before(stop) - self.before(start)

    def named(self, amounts: Floats) -> dict[str, Floats]:
        return dict(zip(self._names, amounts, strict=True))


def _have_digits(strings: Objects, length: Ints) -> Bools:
    """Whether each text is short and holds a digit, as prices, dates and counts do."""
    short = where(length < LONGEST_FIGURE)
    joined = np.frombuffer("".join(strings[short].tolist()).encode("ascii", "replace"), dtype=np.uint8)
    digits_before = where(joined - np.uint8(ord("0")) < 10).searchsorted(totals_before(length[short]))
    found = np.zeros(len(length), dtype=np.bool_)
    found[short] = digits_before[1:] > digits_before[:-1]
    return found
