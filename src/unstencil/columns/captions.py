"""A caption names the value beside it, and keeps it in its column when optional facts shift the positions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.field import LITTLE_ELSE
from unstencil.columns.values import Kind, Value
from unstencil.language import Type, type_of
from unstencil.language.lexicon import any_of
from unstencil.language.words.captions import BY, PREPOSITIONS
from unstencil.language.words.conjunctions import AND
from unstencil.page import Hint, tags

LONGEST_CAPTION = 40
LONGEST_RARELY_CAPTIONED = 120  # a longer text may open with a phrase and a colon of its own
MOST = 0.6
RECURRING = 0.4
SOME = 0.15
PROBED_ROWS = 4
MOST_UNDER_CAPTION = 4  # values, where only its place makes a text a caption

CAPTIONED = re.compile(rf"([^:：\n]{{1,{LONGEST_CAPTION}}}?)\s*(?:：\s*|:(?:\s+|$))")
_BY = any_of(BY)
# `By default, it is off.` is a sentence, and no name.
_LEAD_IN = re.compile(rf"((?:[^\W\d]+ ){{0,3}}(?:{_BY})|(?i:{_BY}))(?:$| (?=\D)(?![a-z].* [a-z].*[.!?]$))")
_LEADS_ON = re.compile(rf"\b(?:{_BY}|{any_of(PREPOSITIONS)})$", re.IGNORECASE)
_CONJUNCTION = re.compile(any_of(AND))
_CONNECTS = re.compile(rf"{any_of(AND)}|{any_of(PREPOSITIONS)}|(?:[^\W\d]+ ){{0,2}}(?:{_BY}|[^\W\d]+:)")
_TERM = tags.any_of("dt th")
_DIGIT = re.compile("[0-9]")
_APART = -2  # the depth at which the values of two records meet


class _Pair(NamedTuple):
    caption: int
    values: range


def attach_captions(excerpt: Excerpt, values: list[Value]) -> list[Value]:
    """Take the captions out of the values, and put them on the values that they name, and in their paths."""
    taken = _spoken_captions(excerpt, values) if excerpt.tree.hides.any() else set()
    for kind in (Kind.TEXT, Kind.HIDDEN):
        if texts := [value for value in values if value.kind == kind and value not in taken]:
            taken.update(_Captions(excerpt, texts).attach())
    paths: dict[tuple[int, str], int] = {}
    for value in values:
        if value.caption:
            value.path = -paths.setdefault((value.path, value.caption), len(paths) + 1)
    return [value for value in values if value not in taken] if taken else values


def _spoken_captions(excerpt: Excerpt, values: list[Value]) -> set[Value]:
    """Those that only a screen reader gives, before a value that is shown. They end in a colon, or open its element."""
    parent, found = excerpt.tree.parent.data, set()
    texts = (value for value in values if value.kind <= Kind.HIDDEN)
    pairs = [pair for pair in pairwise(texts) if pair[0].kind > pair[1].kind and pair[0].row == pair[1].row]
    uses = Counter(hidden.text for hidden, _ in pairs)
    for hidden, shown in pairs:
        opens = parent[hidden.owner] in {shown.owner, parent[shown.owner]} and excerpt.tree.opens_parent[hidden.owner]
        if (opens or hidden.text[-1] in ":：") and uses[hidden.text] > 1 and _may_name(hidden.text):
            shown.beside = hidden.text.rstrip(" :：")
            found.add(hidden)
    return found


def is_caption(text: str) -> bool:
    return len(text) <= LONGEST_CAPTION and "\n" not in text and any(map(str.isalpha, text))


def _lead_in(text: str) -> re.Match[str] | None:
    match = _LEAD_IN.match(text)
    return match if match and not _opens_with_a_fact(match[1]) else None


def _opens_with_a_fact(words: str) -> bool:
    """As `Yesterday by` does."""
    return type_of(words.rpartition(" ")[0]) != Type.TEXT


def _may_name(text: str) -> bool:
    """With no colon or markup to say so."""
    return is_caption(text) and not _DIGIT.search(text) and not _CONJUNCTION.fullmatch(text)


def is_lead_in(caption: str) -> bool:
    """Whether it only leads up to its value, and is no name for a column."""
    return bool(_LEADS_ON.search(caption))


def connects(text: str) -> bool:
    """Whether it is a word between values, or a caption that has lost its own. `Come on` may be a title."""
    return bool(_CONNECTS.fullmatch(text)) and not _opens_with_a_fact(text)


class _Captions:
    def __init__(self, excerpt: Excerpt, values: list[Value]) -> None:
        self._excerpt, self._values, self._tree = excerpt, values, excerpt.tree
        self._on_path = Counter([value.path for value in values])
        self._least_uses = min(2, excerpt.count)
        nodes = arrays.ints([value.node for value in values], len(values))
        # How deep the element lies that holds a value and the next. The last entry also stands before the first.
        meet = np.full(len(values), _APART)
        if len(values) > 1:
            depth = np.append(self._tree.depth[: nodes[-1] + 1], len(self._tree))
            meet[:-1] = np.minimum.reduceat(depth, nodes + 1)[:-1] - 1
            meet[:-1][nodes[1:] == nodes[:-1]] = len(self._tree)
            meet[:-1][excerpt.record[nodes[1:]] != excerpt.record[nodes[:-1]]] = _APART
        self._meet: list[int] = meet.tolist()

    def attach(self) -> list[Value]:
        """The values that are nothing but a caption."""
        alone = self._by_colon_or_markup()
        alone |= self._by_place(alone)
        return [self._values[place] for place in alone]

    def _by_colon_or_markup(self) -> set[int]:
        values, hints, is_marked = self._values, self._tree.hints.data, int(Hint.CAPTION)
        with_lead_ins = self._paths_with_lead_ins()
        heads: dict[int, tuple[str, int | None]] = {}  # a caption, and where the text after its colon starts
        for place, value in enumerate(values):
            text = value.text
            match = CAPTIONED.match(text) if ":" in text or "：" in text else None
            if match := match or (_lead_in(text) if value.path in with_lead_ins else None):
                heads[place] = match[1], match.end()
            elif hints[value.owner] & is_marked:
                heads[place] = text, None
        uses = Counter(caption for caption, _ in heads.values())
        possible = set(filter(is_caption, uses))
        heads = {place: head for place, head in heads.items() if head[0] in possible}
        captioned = Counter(values[place].path for place, head in heads.items() if uses[head[0]] >= self._least_uses)
        usual = {path for path, count in captioned.items() if count >= MOST * self._on_path[path]}

        def stands_alone(place: int) -> bool:
            value, (caption, rest) = values[place], heads[place]
            if self._meet[place] == _APART:
                return False
            if rest is None:
                return value.path in usual and self._is_term(place)
            return rest == len(value.text) and (value.path in usual or uses[caption] > 1)

        following = {place for place in heads if self._follows_its_value(place)}
        for place in following:
            self._give(heads.pop(place)[0], range(place - 1, place), follows=True)
        alone = set(filter(stands_alone, heads))
        bare = alone | {place for place, (_, rest) in heads.items() if rest == len(values[place].text)}
        alone -= {place for place in alone if place + 1 in bare}  # it has no value, so it is one
        for place, (caption, rest) in heads.items():
            value = values[place]
            if place in alone:
                self._give(caption, self._named_by(place, alone))
            elif rest and rest < len(value.text) and not value.caption and not self._is_name(value):
                # A few titles that start alike ("Review: ...") have no caption.
                least = MOST if len(value.text) - rest > LONGEST_CAPTION else SOME
                is_common = uses[caption] >= max(3, least * self._excerpt.count)
                if is_common or (value.path in usual and len(value.text) - rest <= LONGEST_RARELY_CAPTIONED):
                    value.caption = caption
                    value.cut_to(rest, len(value.text))
        return alone | following

    def _follows_its_value(self, place: int) -> bool:
        """Whether it is a `dt` in a list that opens with a `dd`, as figures above their captions are often written."""
        tree, term = self._tree, self._values[place].owner
        if tree.name[term] != "dt" or (pair := tree.parent[term]) < 0:
            return False
        return bool(tree.name[pair + 1] == "dd" and pair < self._values[place - 1].node < term)

    def _paths_with_lead_ins(self) -> set[int]:
        """Judged by the first few records, which spares looking at every text."""
        early = takewhile(lambda value: value.row < self._values[0].row + PROBED_ROWS, self._values)
        return {value.path for value in early if _LEAD_IN.match(value.text)}

    def _is_name(self, value: Value) -> bool:
        anchor = self._excerpt.anchor[value.owner]
        is_link = anchor >= 0 and self._tree.text_within[anchor] <= len(value.text) + LITTLE_ELSE
        return bool(self._excerpt.in_heading[value.owner] or is_link or self._tree.hints[value.owner] & Hint.TITLE)

    def _is_term(self, place: int) -> bool:
        """A `label` may as well be a badge. It is a caption where it opens an element that also holds the value."""
        tree, term, value = self._tree, self._values[place].owner, self._values[place + 1].owner
        if (pair := tree.parent[term]) < 0 or term <= self._values[place - 1].node < self._values[place].node:
            return False  # the element holds a value before its words
        if tree.name[term] == "dt":
            return True
        opens = self._meet[place] > self._meet[place - 1] and not tree.hints[value] & Hint.CAPTION
        return bool(tree.parent[pair] >= 0 and ((opens and value < tree.end[pair]) or _TERM[tree.tag[term]]))

    def _named_by(self, place: int, alone: set[int]) -> range:
        """The value after a caption, and the like ones that follow it in the same element."""
        values, last = self._values, place + 1
        while (
            self._meet[last] >= self._meet[place]
            and values[last + 1].path == values[place + 1].path
            and last + 1 not in alone
            and not CAPTIONED.match(values[last + 1].text)
        ):
            last += 1
        return range(place + 1, last + 1)

    def _give(self, caption: str, places: range, *, follows: bool = False) -> None:
        for place in places:
            self._values[place].caption, self._values[place].caption_follows = caption, follows

    def _by_place(self, taken: set[int]) -> set[int]:
        """A few words that recur, each time beside a value that varies, are its caption in any language."""
        values, found = self._values, set[int]()
        uses = Counter([value.text for value in values])
        recurring = {text for text, count in uses.items() if count > 1 and _may_name(text)}
        groups: defaultdict[tuple[int, bool], list[_Pair]] = defaultdict(list)
        for place in [place for place, value in enumerate(values) if value.text in recurring and not value.caption]:
            if self._tree.name[values[place].owner] == "a" and not values[place - 1].text[-1].isdigit():
                continue  # a name or a category, and no caption
            for pair in self._pairs_at(place) if place not in taken else ():
                follows = pair.values[0] < place
                is_taken = values[pair.values[0]].caption or pair.values[0] in taken
                if not is_taken and not (follows and is_lead_in(values[place].text)):
                    groups[values[place].path, follows].append(pair)
        for (path, follows), pairs in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0][1])):
            if any(pair.caption in found or pair.values[0] in found for pair in pairs):
                continue
            names = {values[pair.caption].text for pair in pairs}
            named = [values[pair.values[0]] for pair in pairs]
            is_usual = max(map(uses.__getitem__, names)) >= RECURRING * self._excerpt.count  # unlike a seller's name
            if len({value.text for value in named}) <= len(names) or not is_usual:
                continue
            is_alternating = named[0].path == path
            if len({value.row for value in named}) == len(named):
                # One fixed text a record may be a fact, such as a badge. Naming decides.
                for pair, value in zip(pairs, named, strict=True) if len(names) <= 2 else ():
                    if not follows or value.text[-1].isdigit():
                        value.beside = value.beside or values[pair.caption].text
            elif len(pairs) * (1 + is_alternating) >= MOST * self._on_path[path] and not (
                is_alternating and sum(value.text in names for value in named) > 0
            ):
                for pair in (*pairs, *self._rare_pairs(path, named[0].path, follows, taken)):
                    self._give(values[pair.caption].text, pair.values, follows=follows)
                    found.add(pair.caption)
        return found

    def _rare_pairs(self, path: int, named: int, follows: bool, taken: set[int]) -> Iterator[_Pair]:
        """Among captions, a text that only one record has is a caption too. Else its value would join another's."""
        for place, value in enumerate(self._values if path != named else ()):
            if value.path == path and place not in taken and _may_name(value.text):
                for pair in self._pairs_at(place):
                    if (pair.values[0] < place) == follows and self._values[pair.values[0]].path == named:
                        yield pair

    def _pairs_at(self, place: int) -> Iterator[_Pair]:
        """The values that a text would name: those after it in an element that it opens, or the one before it."""
        meet, values = self._meet, self._values
        before, after = meet[place - 1], meet[place]
        if before == after != _APART:  # no element groups them, so the markup must tell captions from values
            if values[place - 1].path != values[place].path != values[place + 1].path:
                yield _Pair(place, range(place + 1, place + 2))
                yield _Pair(place, range(place - 1, place))
        elif after > before:
            last = place + 1
            while meet[last] >= after and last - place <= MOST_UNDER_CAPTION:
                last += 1
            if last == place + 1 or (last - place <= MOST_UNDER_CAPTION and meet[place + 1] > after):
                yield _Pair(place, range(place + 1, last + 1))
            elif values[place + 1].path != values[place].path == values[place + 2].path:
                yield _Pair(place, range(place + 1, place + 2))
        elif before > after and (
            before > meet[place - 2] or values[place - 2].path == values[place].path != values[place - 1].path
        ):
            yield _Pair(place, range(place - 1, place))
