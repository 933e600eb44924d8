"""The places on a page that could hold each field. Ranking decides among them, so these rules are generous."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from unstencil.arrays import where
from unstencil.items.keys import number_in, text_key
from unstencil.items.view import LONGEST_VALUE, View
from unstencil.items.vocabulary import caption_means, phrase_means, value_means, words_mean
from unstencil.language import Amount, Type, find_amounts, find_dates
from unstencil.language.amounts import MONEY
from unstencil.language.currencies import is_currency
from unstencil.page import Hint

MOST_MENTIONS = 60  # of one field; those nearest to the title are kept
NEAR_TITLE = (4, 10)  # texts before and after it
LONGEST_CAPTION = 32
LONGEST_NAME = 100
LONGEST_SIGN = 5
LONGEST_PARAGRAPH = 1200
MOST_NUMBERED = 250  # texts with a digit; again the nearest
CONTEXT = 40  # characters on either side of a value
CAPTION_WORDS = 4
BEST_RATING = 10

_DIGIT = re.compile(r"\d")
_OUT_OF = re.compile(r"\s*(?:/|(?:[^\W\d]+ ){1,2})\s*(?:5|10)(?:[.,]0+)?(?!\d)")
_CODE = re.compile(r"(?<![\w$€£])(?=[\w./-]{0,40}\d)[A-Za-z\d][\w./-]{1,40}[A-Za-z\d]")
_CAPTION_END = re.compile(r"\s*(?:[:：#]|\s-)\s*")
_UNIT = re.compile(r"[\d,;|·]")  # where the words after a number end
_CLAUSE_END = re.compile(r"[(,.!:]| [-–|]")
_WORD = re.compile(r"[^\W\d_]+")
_RELATIVES = {
    "sku": {"sku", "model", "barcode", "id"},
    "old_price": {"old_price", "price"},
    "brand": {"brand", "author"},
}


class Mention(NamedTuple):
    text: str  # the value, as the page shows it
    place: int  # among the view's texts
    owner: int  # the element that holds it
    before: str  # the words just before it, and just after it
    after: str
    form: str  # how it was found
    is_whole: bool  # whether its text holds nothing else


def unit_after(mention: Mention) -> str:
    """The words that go with its number: `customer reviews`."""
    return " ".join(_UNIT.split(mention.after, maxsplit=1)[0].split()[:2])


class Mentions:
    def __init__(self, view: View) -> None:
        self._view, self._texts, self._language = view, view.texts, view.page.language
        self.anchor = 0  # the title's place, once that is known

    def of(self, field: str, stated: Sequence[str]) -> list[Mention]:
        """`stated` are the values that the page states for it, which count wherever they are shown."""
        finders: dict[str, Callable[[str], Iterable[Mention]]] = {
            "title": self._titles,
            "sku": self._codes,
            "salary": self._salaries,
            "rating": self._ratings,
            "area": self._areas,
            "date": self._dates,
            "deadline": self._dates,
            "availability": self._states,
            "job_type": self._states,
        }
        finders |= dict.fromkeys(("price", "old_price"), self._prices)
        finders |= dict.fromkeys(("reviews", "rooms", "bedrooms", "bathrooms", "servings"), self._counts)
        found = [*finders.get(field, self._names)(field)]
        if field in {"title", "sku"} or field not in finders:
            found += (self._whole(place, "text") for text in stated for place in self._places.get(text_key(text), ()))
        if field in {"price", "old_price"}:  # in a currency that has no sign of its own
            amounts, known = {*map(number_in, stated)}, {each.place for each in found}
            short = (each for each in self._numbers if len(self._texts[each.place]) <= len(each.text) + LONGEST_SIGN)
            found += (
                self._whole(each.place, "number")
                for each in short
                if each.place not in known and number_in(each.text) in amounts
            )
        if field in {"company", "brand", "sku", "author", "venue"}:
            found = [each for each in found if self._view.heading_level[each.owner] != 1 or each.form == "captioned"]
        distinct = {(each.place, each.text): each for each in reversed(found) if any(map(str.isalnum, each.text))}
        return sorted(distinct.values(), key=lambda each: (abs(each.place - self.anchor), each.place))[:MOST_MENTIONS]

    def _titles(self, _: str) -> Iterator[Mention]:
        view, tree = self._view, self._view.tree
        fits = (tree.text_within > 1) & (tree.text_within < 2 * LONGEST_VALUE)
        first_level = where(tree.is_tag("h1") & fits).tolist()
        others = where(tree.hinted(Hint.TITLE) & fits & ~tree.is_tag("h1") & (view.twins < 3) & ~view.in_link).tolist()
        for element in (*first_level[: MOST_MENTIONS // 4], *others[: MOST_MENTIONS // 3]):
            whole = self._element(element)
            yield whole
            if element in first_level and whole.text != self._texts[whole.place]:
                inside = range(whole.place, view.place_of(tree.end[element] - 1) + 1)
                yield self._whole(max(inside, key=lambda place: len(self._texts[place])), "part")

    def _prices(self, _: str) -> list[Mention]:
        return self._all_prices

    @cached_property
    def _all_prices(self) -> list[Mention]:
        found = []
        for place, amount in self._amounts:
            if amount.kind == MONEY and amount.digits != "00":  # which are cents that lost their units
                found.append(self._of_amount(place, amount, "price"))
            elif amount.digits == self._texts[place] and self._is_called(place, "price"):
                found.append(self._whole(place, "number"))
        return found

    def _salaries(self, _: str) -> Iterator[Mention]:
        """A salary is often told in a sentence, far down the page."""
        for place, text in enumerate(self._texts):
            if len(text) <= LONGEST_PARAGRAPH and _DIGIT.search(text):
                prices = [each for each in find_amounts(text, self._language) if each.kind == MONEY]
                while prices:
                    first = last = prices.pop(0)
                    if prices and _are_ends_of_range(text, first, prices[0]):
                        last = prices.pop(0)
                    stop = last.end + _opening_phrase(text[last.end : last.end + CONTEXT], "period")
                    yield self._part(place, first.start, stop, "range" if last.is_range or last != first else "price")

    def _codes(self, field: str) -> Iterator[Mention]:
        for place, text in self._numbered:
            if len(text) <= LONGEST_NAME:
                for match in islice(_CODE.finditer(text), 2):
                    mention = self._part(place, *match.span(), "code")
                    is_captioned = not _RELATIVES[field].isdisjoint(words_mean(mention.before))
                    if (is_captioned and match.end() == len(text)) or field in self._own_markup(place):
                        yield mention

    def _ratings(self, field: str) -> Iterator[Mention]:
        for mention in (*self._numbers, *self._labels):
            if 0 < (number_in(mention.text) or 0) <= BEST_RATING and not mention.before.endswith(("/", " of")):
                if _OUT_OF.match(mention.after):
                    yield mention._replace(form=f"{mention.form} out of")
                elif self._is_about(mention, {field, "reviews"}):
                    yield mention

    def _counts(self, field: str) -> Iterator[Mention]:
        for mention in self._numbers:
            is_integer = field == "bathrooms" or (number_in(mention.text) or 0) % 1 == 0
            if is_integer and number_in(mention.text) and self._is_about(mention, _RELATIVES.get(field, {field})):
                yield mention

    def _areas(self, field: str) -> Iterator[Mention]:
        for place, amount in self._amounts:
            if amount.kind == field:
                yield self._of_amount(place, amount, "quantity")
        for mention in self._numbers:
            unit = "".join(mention.after.split()[:1]) if mention.is_whole else ""
            if any(each.kind == field for each in find_amounts(f"{mention.text} {unit}", self._language)):
                yield mention._replace(text=f"{mention.text} {unit}", form="quantity")
            elif field in caption_means(mention.before):
                yield mention

    def _names(self, field: str) -> Iterator[Mention]:
        """A captioned text, one whose markup or words fit, or any short one next to the title."""
        for meaning in _RELATIVES.get(field, {field}):
            yield from self._captioned.get(meaning, ())
        before, after = NEAR_TITLE
        for place in range(max(self.anchor - MOST_MENTIONS, 0), min(self.anchor + 3 * MOST_MENTIONS, len(self._texts))):
            text = self._texts[place]
            if not 1 < len(text) <= LONGEST_NAME or caption_means(text) - value_means(text):
                continue
            is_near = -before <= place - self.anchor <= after and field in {"brand", "company", "location", "date"}
            if is_near or field in self._own_markup(place) or (len(text) <= CONTEXT and field in value_means(text)):
                yield self._whole(place, "text")
                yield from self._with_its_line(place)
                yield from self._store_name(place) if field == "brand" else ()

    def _dates(self, field: str) -> Iterator[Mention]:
        for mention in self._names(field):
            if dates := [each for each in find_dates(mention.text, self._language) if each.type != Type.TIME]:
                yield mention._replace(text=mention.text[dates[0].start : dates[-1].end])

    def _states(self, field: str) -> Iterator[Mention]:
        """`In stock` or `Full time`: the words must say so, and must be all that is said unless the markup agrees."""
        for mention in self._names(field):
            opening = _CLAUSE_END.split(mention.text, maxsplit=1)[0]
            is_marked = mention.form == "captioned" or field in self._own_markup(mention.place)
            if field in phrase_means(opening) or (is_marked and field in value_means(mention.text)):
                yield mention

    def _with_its_line(self, place: int) -> Iterator[Mention]:
        """An address is often in several pieces."""
        tree, element = self._view.tree, self._view.owners[place]
        while element > 0 and tree.text_within[element] == tree.length[self._view.nodes[place]]:
            element = int(tree.parent[element])
        if element > 0 and tree.text_within[element] <= LONGEST_NAME and "\n" not in self._view.text_of(element):
            yield self._element(element)

    def _store_name(self, place: int) -> Iterator[Mention]:
        """`Visit the Acme Store`: the name is what the title starts with."""
        text, title = self._texts[place], self._texts[self.anchor].casefold().split()
        if place != self.anchor and "store" in words_mean(text):
            for count in range(min(len(title), CAPTION_WORDS), 0, -1):
                if found := re.search(re.escape(" ".join(title[:count])), text, re.IGNORECASE):
                    yield self._part(place, *found.span(), "store")
                    return

    @cached_property
    def _captioned(self) -> dict[str, list[Mention]]:
        """By the caption's meaning. The value follows a colon, or is the next text."""
        found = defaultdict(list)
        for place, text in enumerate(self._texts[:-1]):
            if len(text) > LONGEST_NAME:
                continue
            mark = _CAPTION_END.search(text)
            caption = text[: mark.start()] if mark else text
            for meaning in caption_means(caption) if len(caption) <= LONGEST_CAPTION else ():
                if mark and mark.end() < len(text):
                    found[meaning].append(self._part(place, mark.end(), len(text), "captioned"))
                    continue
                value = place + 1 + (self._texts[place + 1] in {":", "："} and place + 2 < len(self._texts))
                skipped = _CAPTION_END.match(following := self._texts[value])
                if (
                    len(following) <= LONGEST_NAME
                    and following[:1] not in ",."
                    and not caption_means(following) - value_means(following)
                ):
                    mention = self._part(value, skipped.end() if skipped else 0, len(following), "captioned")
                    found[meaning].append(mention._replace(before=text))
        return found

    @cached_property
    def _numbered(self) -> list[tuple[int, str]]:
        found = [(at, text) for at, text in enumerate(self._texts) if len(text) <= LONGEST_NAME and _DIGIT.search(text)]
        return sorted(found, key=lambda each: abs(each[0] - self.anchor))

    @cached_property
    def _amounts(self) -> list[tuple[int, Amount]]:
        nearest = self._numbered[:MOST_NUMBERED]
        amounts = {text: find_amounts(text, self._language) for _, text in nearest}
        return [(place, amount) for place, text in nearest for amount in amounts[text]]

    @cached_property
    def _numbers(self) -> list[Mention]:
        """Those with no currency or unit."""
        return [self._of_amount(place, amount, "number") for place, amount in self._amounts if not amount.kind]

    def _of_amount(self, place: int, amount: Amount, form: str) -> Mention:
        return self._part(place, amount.start + amount.is_bracketed, amount.end - amount.is_bracketed, form)

    @cached_property
    def _labels(self) -> list[Mention]:
        """A row of stars has its number in an attribute."""
        view, tree, found = self._view, self._view.tree, []
        first, last = (
            view.nodes[min(max(self.anchor + each, 0), len(view.nodes) - 1)] for each in (-20, MOST_MENTIONS)
        )
        elements = first + where(~tree.is_text[first:last] & (tree.text_within[first:last] <= CONTEXT))
        for name in ("aria-label", "title", "alt"):
            for element, label in zip(elements.tolist(), tree.attribute(elements, name), strict=True):
                if label and len(label) <= LONGEST_NAME and (amounts := find_amounts(label)):
                    around = label[: amounts[0].start].strip(), label[amounts[0].end :]
                    found.append(Mention(amounts[0].digits, view.place_of(element), element, *around, "label", False))
        return found

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, text in enumerate(self._texts):
            if len(text) <= LONGEST_VALUE:
                places[text_key(text)].append(place)
        return places

    def _is_about(self, mention: Mention, meanings: set[str]) -> bool:
        said = words_mean(unit_after(mention)) | caption_means(mention.before)
        is_short = len(self._texts[mention.place]) <= len(mention.text) + 2 or mention.form == "label"
        return not meanings.isdisjoint(said | self._view.markup_around(mention.owner) if is_short else said)

    def _is_called(self, place: int, meaning: str) -> bool:
        beside = self._texts[max(place - 1, 0) : place + 2]
        return meaning in self._view.markup_around(self._view.owners[place]) or any(map(is_currency, beside))

    def _own_markup(self, place: int) -> frozenset[str]:
        owner = self._view.owners[place]
        return self._view.markup(owner) | self._view.markup(max(int(self._view.tree.parent[owner]), 0))

    def _whole(self, place: int, form: str) -> Mention:
        return self._part(place, 0, len(self._texts[place]), form)

    def _part(self, place: int, start: int, stop: int, form: str) -> Mention:
        texts, text = self._texts, self._texts[place]
        before, after = text[:start].strip(" (:："), text[stop:].rstrip(")")
        earlier = next((each for each in reversed(texts[max(place - 2, 0) : place]) if text_key(each)), "")
        later = " ".join(texts[place + 1 : place + 3])
        # A neighbour with a number of its own is no caption, and the next value's caption is no unit.
        earlier = "" if _DIGIT.search(earlier) or len(earlier) > CONTEXT else earlier
        later = "" if ":" in later[:LONGEST_CAPTION] else later
        context = (before or earlier)[-CONTEXT:], (after or later)[:CONTEXT]
        return Mention(text[start:stop].strip(), place, self._view.owners[place], *context, form, not (before or after))

    def _element(self, element: int) -> Mention:
        view = self._view
        whole = self._whole(view.place_of(element), "element")
        text = " ".join((view.text_of(element) or view.tree.text_of(element)).split())
        return whole._replace(text=text, owner=element, after="")


def _are_ends_of_range(text: str, low: Amount, high: Amount) -> bool:
    """`between $80,000 and $95,000`: the upper end alone would be a wrong salary."""
    between = text[low.end : high.start]
    is_near = len(between) <= LONGEST_NAME // 2 and not (low.is_range or high.is_range or _CLAUSE_END.search(between))
    return is_near and (number_in(low.digits) or 0) < (number_in(high.digits) or 0)


def _opening_phrase(text: str, meaning: str) -> int:
    """The length of the longest phrase with this meaning that the text opens with, or zero."""
    ends = [match.end() for match in islice(_WORD.finditer(text), CAPTION_WORDS)]
    return next((end for end in reversed(ends) if meaning in caption_means(text[:end]) and text[0] in " /"), 0)
