"""The values that a field could have, each with the named features that ranking weighs.

A feature has a weight that all fields share and one for each field. So `caption fits`, learned from brands and codes,
also finds an event's venue, of which training saw none.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from unstencil.items.keys import NUMERIC, key_of, number_in, text_key
from unstencil.items.mentions import Mention, Mentions, unit_after
from unstencil.items.stated import Stated, Statement
from unstencil.items.view import Surroundings, View
from unstencil.items.vocabulary import TOPICS, ItemKind, caption_means, value_means, words_mean
from unstencil.language import names_a_place
from unstencil.page import Hint, Role

LONGEST_TOPIC = 40
DEEPEST_CUT = 10  # an old price is less than so many times the new one
NEIGHBOURS = 3  # texts, within which two prices are a pair
SHORTEST_SOUGHT = 3  # a shorter value is in any title or address by chance

_DISTANCES = (-60, -15, -4, 0, 1, 3, 7, 15, 40, 100, 300)  # in texts
_AWAY = (4, 12, 35, 100)
_BLOCK_SIZES = (150, 500, 1500, 5000)  # in characters
_LENGTHS = (3, 6, 12, 25, 50, 100)
_RANKS = (1, 2, 4, 10)
_FROM_PRICE = (2, 4, 10)  # in texts
_PRICE_FROM_TITLE = (10, 40)
_SHARES = (0.1, 0.3, 0.45, 0.6, 0.8)  # of a kind's topics
_COUNTS = (2, 3, 6)
_NUMBER_AND_SPACES = re.compile(r"[\d\s.,-]")
_POSTCODE = re.compile(r"\b\d{4,5} [A-Z]|, [A-Z]{2,3}\d?\b|\b[A-Z]{2,3} \d{4,5}\b")
# No labelled page is of these kinds, so they are only considered where much speaks for them.
_RARE_KINDS = (ItemKind.EVENT, ItemKind.RECIPE)
_UNTOLD = frozenset({"text", "element"})
_HINTED = "MENU HEADER FOOTER SIDEBAR FILTER CAROUSEL RELATED ADVERT OVERLAY ITEM LIST COMMENT BUTTON FORM PRODUCT MAIN"
_HINTS = [(Hint[name].value, f"in {name}") for name in _HINTED.split()]
# The meanings whose words near a value may tell for or against it.
_TELLING = frozenset(
    "price old_price unit_price discount shipping instalment lowest tax net buy sku model barcode id author rating "
    "reviews title rooms bedrooms bathrooms period seller".split()
)


class Candidate(NamedTuple):
    text: str  # empty for "the page has none"
    key: str
    features: list[str]
    mention: Mention | None = None


NONE = Candidate("", "", ["none"])


class Evidence:
    """One page's candidates. The title comes first, since all else is judged by where it stands to the title."""

    def __init__(self, view: View, stated: Stated) -> None:
        self.view, self.stated, self._mentions = view, stated, Mentions(view)
        self.around = Surroundings(view, 0)
        self._price: Candidate = NONE
        self.title: Candidate = NONE
        self._names = {"page title": text_key(stated.page_title), "address": text_key(stated.address)}

    def settle(self, field: str, chosen: Candidate) -> None:
        if field == "price":
            self._price = chosen
        elif field == "title":
            self.title, self._names["title"] = chosen, chosen.key
            self.stated.read_scripts(chosen.text)
            if chosen.mention:
                self._mentions.anchor = chosen.mention.place
                self.around = Surroundings(self.view, int(self.view.nodes[chosen.mention.place]))

    def kinds(self) -> list[Candidate]:
        """What kind of thing the page is about, by what it states and by the captions and buttons that it has."""
        view, said = self.view, set[str]()
        is_aside = self.around.hints[view.nodes] & int(Hint.MENU | Hint.FOOTER) != 0
        for text, aside in zip(view.texts, is_aside.tolist(), strict=True):
            caption = text.partition(":")[0]
            said |= caption_means(caption) if len(caption) <= LONGEST_TOPIC and not aside else set()
        named = words_mean(f"{self.stated.page_title} {self.stated.address}")
        prices = [each for each in self._mentions.of("price", ()) if view.twins[each.owner] < _COUNTS[1]]
        distances = [abs(each.place - self.around.place) for each in prices[:1]]
        candidates = []
        for kind, topics in TOPICS.items():
            share = len(said.intersection(topics)) / max(len(topics), 1)
            if kind in _RARE_KINDS and kind not in self.stated.kinds and share < _SHARES[-2]:
                continue
            features = [f"is {kind}", *["kind is stated"] * (kind in self.stated.kinds)]
            features += [f"has topics {least}" for least in _SHARES if share >= least]
            features += ["topic in title"] * (not named.isdisjoint(topics))
            features += [f"{kind} with price {_bucket(each, _PRICE_FROM_TITLE)}" for each in distances]
            features += [f"{kind} with {topic}" for topic in topics if topic in said]
            candidates.append(Candidate(kind, kind, [f"is {kind}"] if kind == ItemKind.OTHER else features))
        return candidates

    def of(self, field: str) -> list[Candidate]:
        mentions, statements = self._possible(field)
        keys = [key_of(field, each.text) for each in mentions]
        found = [
            Candidate(each.text, key, [*self._of_mention(field, each, mentions), *self._rank(each, number)], each)
            for number, (each, key) in enumerate(zip(mentions, keys, strict=True))
        ]
        # Any short text by the title is a mention of a name, but only a telling one speaks against what is stated.
        has_rival = any(self._is_near(each) and (field == "location" or each.form not in _UNTOLD) for each in mentions)
        shown, sources = Counter(keys), defaultdict[str, set[str]](set)
        for statement in statements:
            key = key_of(field, text := _spelled(field, statement))
            sources[key].add(statement.source)
            standing = "shown too" if key in shown else "not shown" if has_rival else f"{statement.source} alone"
            features = ["stated", f"by {statement.source}", f"as {statement.key}", standing]
            found.append(Candidate(text, key, features + ["later"] * (not statement.is_first)))
        found = [each for each in found if each.key]
        for each in found:
            each.features.extend(self._of_value(field, each, sources, shown))
        is_stated = field != "old_price" and any("schema" in each for key, each in sources.items() if key)
        return found if is_stated or any(self._is_told(field, each) for each in mentions) else [*found, NONE]

    def _is_told(self, field: str, mention: Mention) -> bool:
        """Whether the page says in so many words, by the title, that it has the field. Some value is then right."""
        is_plain = not (self.view.tree.hidden[mention.owner] or self.around.hints[mention.owner] & Role.ASIDE)
        has_colon = not mention.is_whole or mention.before.endswith(":")
        is_named = field == "availability" or (has_colon and caption_means(mention.before) == {field})
        return is_plain and is_named and 0 < mention.place - self.around.place <= _AWAY[1]

    def _possible(self, field: str) -> tuple[list[Mention], list[Statement]]:
        """Less what cannot be the item's value, whatever else speaks for it."""
        view, statements = self.view, self.stated.values[field]
        mentions = self._mentions.of(field, [each.text for each in statements])
        if field != "title":
            mentions = [each for each in mentions if not self.around.of_others[each.owner]]
        if field == "price":
            mentions = [each for each in mentions if not self._is_in_masthead(each)]
            crossed = {number_in(each.text) for each in mentions if view.crossed_out[each.owner]}
            mentions = [each for each in mentions if not view.crossed_out[each.owner]]
            crossed -= {number_in(each.text) for each in mentions if not view.tree.hidden[each.owner]}
            statements = [each for each in statements if _stated_number(each) not in crossed]
        elif field == "old_price":
            least = number_in(self._price.text) or float("inf")
            mentions = [each for each in mentions if least < (number_in(each.text) or 0) < DEEPEST_CUT * least]
            signs = _signs(self._price.text) if self._price.mention else None
            mentions = [each for each in mentions if not signs or _signs(each.text) in {signs, ""}]
            statements = [each for each in statements if (_stated_number(each) or 0) > least]
        return mentions, statements

    def _is_in_masthead(self, mention: Mention) -> bool:
        """Where the basket's total is, and the amount from which shipping is free."""
        is_outside = 2 * self._block_size(mention) > self.view.tree.text_within[0]
        is_furniture = self.around.hints[mention.owner] & (Role.FURNITURE | Hint.HEADER.value)
        return bool(mention.place < self.around.place and is_outside and is_furniture)

    def _rank(self, mention: Mention, number: int) -> list[str]:
        return [f"nearest {_bucket(number, _RANKS)}"] if self._is_near(mention) else []

    def _of_value(
        self, field: str, candidate: Candidate, sources: Mapping[str, set[str]], shown: Counter[str]
    ) -> Iterator[str]:
        key = candidate.key
        yield from (f"agrees with {source}" for source in sorted(sources.get(key, ())))
        if key not in sources and any("schema" in each for each in sources.values()):
            yield "is not what is stated"
        yield f"shown {_bucket(shown[key], _COUNTS)}"
        if field in NUMERIC:
            yield from ["is zero"] * (key == "0.0")
            return
        yield f"length {_bucket(len(key), _LENGTHS)}"
        for name, whole in self._names.items() if len(key) >= SHORTEST_SOUGHT else ():
            if key in whole:
                yield f"is {name}" if key == whole else f"opens {name}" if whole.startswith(key) else f"in {name}"
        if field == "title":
            words, stated = set(candidate.text.casefold().split()), set(self.stated.page_title.casefold().split())
            yield f"words of page title {round(4 * len(words & stated) / max(len(words | stated), 1))}"
        said = value_means(candidate.text)
        yield from ["words fit"] * (field in said or (field == "location" and "street" in said))
        yield from ["is an action"] * ("action" in said) + ["has comma"] * ("," in candidate.text)
        yield from ["names a place"] * (field == "location" and names_a_place(candidate.text))
        yield from ["has postcode"] * bool(field == "location" and _POSTCODE.search(candidate.text))
        yield from ["capitalised"] * all(word[0] == word[0].upper() for word in candidate.text.split())
        yield from ["is a fragment"] * candidate.text.endswith((",", ":", "."))
        yield from ["has digit"] * any(map(str.isdigit, key))

    def _of_mention(self, field: str, mention: Mention, others: Sequence[Mention]) -> Iterator[str]:
        view, tree, owner = self.view, self.view.tree, mention.owner
        yield from ("shown", f"found as {mention.form}", f"twins {_bucket(view.twins[owner], _COUNTS)}")
        flags = {"hidden": tree.hidden, "struck": view.struck, "crossed out": view.crossed_out, "in link": view.in_link}
        yield from (name for name, marked in flags.items() if marked[owner])
        yield from ["alone"] * mention.is_whole
        yield from [f"in h{min(level, 3)}"] if (level := view.heading_level[owner]) else ()
        hints = int(self.around.hints[owner])
        yield from (name for bit, name in _HINTS if hints & bit)
        yield from ["aside"] * bool(hints & Role.ASIDE)
        if self.title.mention:
            yield f"from title {_bucket(mention.place - self.around.place, _DISTANCES)}"
            yield from _steps("away", abs(mention.place - self.around.place), _AWAY)
            yield from _steps("block", self._block_size(mention), _BLOCK_SIZES)
        said = {
            "caption": caption_means(mention.before),
            "before": words_mean(" ".join(mention.before.split()[-4:])),
            "after": words_mean(unit_after(mention)),
            "class": view.markup(owner),
            "classes": view.markup_around(owner),
        }
        for where, meanings in said.items():
            yield from [f"{where} fits"] * (field in meanings and not (field == "price" and "old_price" in meanings))
            yield from (f"{where} says {meaning}" for meaning in sorted(meanings & _TELLING - {field}))
        if field == "salary":  # its sentence, or the heading over that, says what it is
            yield from ["sentence fits"] * (
                field in words_mean(" ".join(view.texts[max(mention.place - 1, 0) : mention.place + 1]))
            )
        if field in {"price", "old_price"}:
            yield from self._of_price(mention, others)

    def _is_near(self, mention: Mention) -> bool:
        is_close = abs(mention.place - self.around.place) <= _AWAY[-2]
        return is_close or self._block_size(mention) <= _BLOCK_SIZES[-2]

    def _block_size(self, mention: Mention) -> int:
        """The text of the smallest block that holds both it and the title."""
        return int(self.view.tree.text_within[self.around.common[mention.owner]])

    def _of_price(self, mention: Mention, others: Sequence[Mention]) -> Iterator[str]:
        amount = number_in(mention.text) or 0
        beside = [number_in(each.text) or 0 for each in others if abs(each.place - mention.place) <= NEIGHBOURS]
        yield from ["a little under its neighbour"] * any(amount < each < 3 * amount for each in beside)
        yield from ["a little over its neighbour"] * any(each < amount < 3 * each for each in beside)
        yield from ["far under its neighbour"] * any(each >= 3 * amount for each in beside)
        if price := self._price.mention:
            yield f"from price {_bucket(abs(mention.place - price.place), _FROM_PRICE)}"
            yield from ["far over the price"] * (amount > 4 * (number_in(price.text) or 0))


def _bucket(value: int, edges: Sequence[int]) -> str:
    at = bisect_right(edges, value)
    return f"from {edges[at - 1]}" if at else f"under {edges[0]}"


def _steps(name: str, value: int, edges: Sequence[int]) -> list[str]:
    """One feature for each edge that is passed, so that what is learned of a near value holds for a far one."""
    return [f"{name} over {edge}" for edge in edges if value > edge]


def _signs(price: str) -> str:
    return _NUMBER_AND_SPACES.sub("", price)


def _stated_number(statement: Statement) -> float | None:
    """A machine writes a decimal point, also before three digits."""
    try:
        return round(float(statement.text), 2) if statement.text[-1].isdigit() else None
    except ValueError:
        return number_in(statement.text)


def _spelled(field: str, statement: Statement) -> str:
    if field not in NUMERIC or not statement.text.replace(".", "", 1).isdecimal():
        return statement.text
    number = _stated_number(statement) or 0
    if field in {"price", "old_price"}:
        return f"{number:.2f} {statement.unit}".strip()
    return f"{number:.2f}".rstrip("0").rstrip(".")
