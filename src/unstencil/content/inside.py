"""What stands inside the content without being prose: callouts, lists, questions, captions and the bylines of posts."""

import re

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, has_any, totals_before, where
from unstencil.caching import cached_property
from unstencil.content.blocks import Leaves
from unstencil.language.words import interruptions
from unstencil.page import Hint, Role, tags

LONGEST_BYLINE = 80  # characters
LONGEST_CAPTION = 600
NEAR_TITLE, FAR_FROM_TITLE = 8, 50  # leaves
MOSTLY = 0.5
LARGEST_CALLOUT = 0.3  # of the content

_CALLOUT = re.compile(
    r"(?<![a-z])(?:admonition|alert|callout|caution|danger|footnotes?|endnotes|hint|important|infobox|note|tip"
    r"|warning|factbox|custom-block)(?![a-z])"
)
_CAPTION = re.compile(r"caption|legend|bildunterschrift")
_NOT_DIGITS = re.compile(r"\D")
_CLOCK = re.compile(r"\d\d?[:.h]\d\d\b.{0,12}")
_INTRODUCES = tags.HEADING | tags.any_of("summary dt")
_NO_PARTICULAR = int(Hint.MENU | Hint.OVERLAY | Hint.RELATED | Hint.ADVERT | Hint.BUTTON)
_NO_ITEM = ~int(Hint.CAPTION | Hint.CODE)
_NOT_TEXT = tags.any_of("a button figcaption iframe img input video")
_ADVERT_LABELS = tuple(",".join(interruptions.ADVERT.values()).split(","))
_ITEM, _LIST = tags.any_of("li dd dt"), tags.any_of("ul ol dl")
_LEADS_AWAY = (Role.ASIDE | Role.BROWSING | int(Hint.SHARE | Hint.COMMENT)) & ~int(Hint.SIDEBAR)


class Inside:
    """Each dropped leaf has a host: the nearest element around it that holds kept text."""

    def __init__(self, leaves: Leaves, kept: Bools) -> None:
        self._leaves, self._tree, self._kept = leaves, leaves.tree, kept
        tree, self._tag = leaves.tree, leaves.tag
        self._held = leaves.within(leaves.length * kept)
        self._is_dropped = ~kept & ~leaves.hidden
        holds_any = self._held > 0
        self._host = arrays.nearest(holds_any, tree.parent)[leaves.owner]
        self._bits = tree.inherit(tree.hints * ~holds_any)  # of what lies between a node and its host
        self._hints = self._bits[leaves.first]
        is_among = self._held[self._host] > MOSTLY * tree.text_within[self._host]
        self._is_among = self._is_dropped & is_among & (self._host > 0) & (self._hints & _LEADS_AWAY == 0)

    @cached_property
    def _is_amid(self) -> Bools:
        """Among content, and neither before all that its host keeps nor after it."""
        kept_before, leaves = totals_before(self._kept), self._leaves
        first, last = kept_before[leaves.before[self._host]], kept_before[leaves.through[self._host]]
        return np.asarray(self._is_among & (first < kept_before[:-1]) & (kept_before[:-1] < last))

    def holes(self) -> Bools:
        """All that belongs to the body. Captions belong to their pictures."""
        found = self.questions() | self.particulars()
        if not has_any(self._is_among):
            return found
        if has_any(is_plain := self._is_amid & (self._hints & (Role.CONTROL | Role.BYLINE) == 0)):
            found |= self.remarks(is_plain) | self._named(is_plain, _CALLOUT)  # also in an `<aside>`
        return found | self.listings() | self.items(self._kept | found)

    def remarks(self, is_plain: Bools) -> Bools:
        """Plain text amid the body, however short. What comes with a link, a picture or a control has another job."""
        tree, leaves = self._tree, self._leaves
        if not has_any(found := is_plain & (self._held[self._host] > MOSTLY * self._held[0])):
            return np.asarray(found)
        found &= ~tree.under((self._held == 0) & (tree.count_within(_NOT_TEXT[tree.tag]) > 0))[leaves.first]
        found &= ~self._named(found, _CAPTION)
        for leaf in where(found).tolist():
            text = leaves.texts[leaf]
            found[leaf] = leaves.copies[leaf] == 1 and not text.lstrip("-–— ").lower().startswith(_ADVERT_LABELS)
        return np.asarray(found)

    def listings(self) -> Bools:
        """Code, and tables of data."""
        return np.asarray(self._is_among & tags.PREFORMATTED[self._tag] | self._is_amid & self._leaves.in_table)

    def items(self, may_lead: Bools) -> Bools:
        """The rest of a list that is partly kept, and a plain list that one of these leaves leads up to."""
        tree, leaves = self._tree, self._leaves
        if not has_any(is_item := self._is_among & _ITEM[self._tag] & (self._hints & _NO_ITEM == 0)):
            return np.asarray(is_item)
        is_list = _LIST[tree.tag]
        outermost = arrays.nearest(is_list & ~arrays.below(is_list & (self._held == 0), tree.end), tree.parent)
        lists = outermost[leaves.owner[is_item]]
        lead = leaves.before[lists] - 1
        is_sibling = tree.parent[leaves.owner[lead]] == tree.parent[lists]
        is_item[is_item] = (self._held[lists] > 0) | may_lead[lead] & is_sibling & self._is_amid[is_item]
        return np.asarray(is_item)

    def questions(self) -> Bools:
        """A heading, or a question, right above kept text in the same element."""
        tree, leaves = self._tree, self._leaves
        is_open = self._is_dropped & arrays.following(self._kept, False)
        is_open[: self._kept.argmax()] = False
        is_open &= (self._hints & _LEADS_AWAY == 0) & (self._tag != tags.CODE["h1"])
        for leaf in where(is_open).tolist():
            is_marked = _INTRODUCES[self._tag[leaf]] or leaves.texts[leaf].endswith(("?", "？", "؟"))
            is_open[leaf] = is_marked and leaves.first[leaf + 1] < tree.end[self._host[leaf]]
        return np.asarray(is_open)

    def price(self, title: int, has_currency: Bools, stated: str | None) -> Bools:
        """The price nearest after a product's title, with the old price beside it.

        `stated` is None unless the page says that it is a product's. It has the digits of the price, if it gives one.
        """
        leaves, found = self._leaves, np.zeros(len(self._kept), dtype=np.bool_)
        prices = where(has_currency & (leaves.length <= LONGEST_BYLINE) & ~leaves.hidden)
        if stated:
            same = (leaf for leaf in prices.tolist() if _NOT_DIGITS.sub("", leaves.texts[leaf]).startswith(stated))
            if (nearest := min(same, key=lambda leaf: (leaf < title, abs(leaf - title)), default=None)) is not None:
                found[nearest] = True
                return found
        if not len(
            prices := prices[(title < prices) & (prices < title + (NEAR_TITLE if stated is None else FAR_FROM_TITLE))]
        ):
            return found
        hints = self._hints_of_leaves()[prices]
        is_own = hints & _LEADS_AWAY == 0
        is_marked = is_own & (hints & int(Hint.PRICE) != 0)
        first_two = prices[is_marked if is_marked.any() or stated is None else is_own][:2]
        found[first_two[first_two <= first_two[:1] + 2]] = True
        return found

    def _hints_of_leaves(self) -> Ints:
        """With those of the elements inside each leaf."""
        nodes = self._leaves.nodes
        return np.asarray(np.bitwise_or.reduceat(self._bits[nodes], self._leaves.firsts))

    def captions(self) -> Bools:
        is_open = self._is_among & (self._leaves.length < LONGEST_CAPTION) & (self._hints & Role.CONTROL == 0)
        in_figure = self._tree.under(self._tree.is_tag("figcaption"))[self._leaves.first]
        return np.asarray(is_open & in_figure | self._named(is_open & ~in_figure, _CAPTION))

    def particulars(self) -> Bools:
        """The first author, date and price of each post or card, where several like ones are kept."""
        tree, leaves, found = self._tree, self._leaves, np.zeros(len(self._kept), dtype=np.bool_)
        is_open = ~leaves.hidden & (leaves.length <= LONGEST_BYLINE) & (self._hints & _NO_PARTICULAR == 0)
        if not has_any(is_open & ~self._kept & (self._held[self._host] < self._held[0])):
            return found
        holders = where((self._held > 0) & (self._held < self._held[0]) & (tree.count_within(leaves.is_block) > 1))
        kind = arrays.classes_of(tree.kind[holders])[0]
        is_open &= tree.marked(holders[np.bincount(kind)[kind] > 1])[self._host]
        if not has_any(is_open & ~self._kept):
            return found
        hints = self._hints_of_leaves()
        has_time = leaves.total(tree.under(tree.is_tag("time"))[leaves.nodes]) > 0
        has_time[is_open] |= arrays.bools(_CLOCK.fullmatch(leaves.texts[leaf]) for leaf in where(is_open).tolist())
        is_date = is_open & has_time if has_any(is_open & has_time) else is_open & (hints & int(Hint.DATE) != 0)
        is_author = is_open & (hints & int(Hint.AUTHOR) != 0) & (leaves.length > 1)
        for marked in map(where, (is_date, is_author, is_open & (hints & int(Hint.PRICE) != 0))):
            if len(marked) > 1:
                firsts = marked[np.unique(self._host[marked], return_index=True)[1]]
                found[firsts] |= np.bincount(leaves.field[firsts])[leaves.field[firsts]] > 1
        return found & ~self._kept

    def _named(self, candidates: Bools, name: re.Pattern[str]) -> Bools:
        """Those with such a class on an element between them and their host."""
        if not has_any(candidates):
            return candidates
        tree, first = self._tree, self._leaves.first
        # A callout whose text is kept may still have lost its title.
        is_small = self._held < LARGEST_CALLOUT * self._held[0]
        around = where((self._leaves.within(candidates) > 0) & is_small & (tree.style != 0))
        classes = tree.classes[around].tolist()
        if not (named := {each for each in set(classes) if name.search(each.lower())}):
            return np.zeros(len(first), dtype=np.bool_)
        return candidates & tree.under(tree.marked(around[arrays.bools(map(named.__contains__, classes))]))[first]
