"""Cut a run of siblings into items that can be compared across pages: single nodes, captioned values, loops, prose."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from unstencil.arrays import where
from unstencil.columns.captions import CAPTIONED, is_caption
from unstencil.language.words.conjunctions import AND
from unstencil.page import tags
from unstencil.templates.stencil.spans import Shown, Span

SOME = 0.1  # of the instances
USUAL = 0.7
NEARLY_ALL = 0.9
LONG = 100  # characters, from which a text is prose
LONGEST_SEPARATOR = 5
AMID_PROSE = 0.4  # of the instances must have a caption there
HALF = 0.5
MOSTLY_ALIKE = 0.8
SOMEWHAT_ALIKE = 0.4
JUDGED_SIBLINGS = 30
SHAPE = 6  # nodes, which tell whether two siblings are alike

Value = TypeVar("Value")


def _codes(names: str) -> frozenset[int]:
    return frozenset(where(tags.any_of(names)).tolist())


_TERMS, _LABELS = _codes("dt th"), _codes("b strong label h2 h3 h4 h5 h6")
_LISTED, _LINK, _TABLE = _codes("a li dd img"), tags.CODE["a"], tags.CODE["table"]
_PROSE = _codes("#text p pre blockquote h2 h3 h4 h5 h6 ul ol dl figure img a b i em strong code")
_CONJUNCTIONS = frozenset(AND.values())


class Sort(IntEnum):
    NODE = auto()
    SEPARATOR = auto()
    VALUE = auto()  # all that follows a caption which stands alone
    LOOP = auto()
    PROSE = auto()


class Key(NamedTuple):
    sort: Sort
    tag: int = 0
    mark: int | str = 0  # its id or first class, if that recurs
    caption: str = ""


_SEPARATOR = Key(Sort.SEPARATOR)


@lru_cache(maxsize=4096)
def _node_key(tag: int, mark: int | str) -> Key:
    """Equal keys that are one object compare at once."""
    return Key(Sort.NODE, tag, mark)


class Entry(NamedTuple):
    key: Key
    span: Span


class _Sibling(NamedTuple):
    span: Span
    tag: int
    token: int
    id: str
    caption: str
    least_share: float  # of the instances that must have its caption, for that to be one
    stands_alone: bool


@dataclass
class Cutter:
    """What the instances of one place in the stencil have shown about its children."""

    marks: set[int | str] = field(default_factory=set)
    twins: set[tuple[int, int | str]] = field(default_factory=set)  # the kinds of which an instance has several
    captions: set[str] = field(default_factory=set)
    loops: set[Key] = field(default_factory=set)
    prose: set[Key] = field(default_factory=set)
    firm: set[Key] = field(default_factory=set)

    @classmethod
    def learn(cls, instances: Sequence[Span]) -> tuple["Cutter", list[list[Entry]]]:
        if steady := _steady_items(instances):
            return cls({item.key.mark for item in steady[0]}), steady
        runs = [_siblings(span) for span in instances]
        cutter = cls(_recurring_marks(runs))
        cutter.twins = {kind for run in runs for kind in repeated(list(map(cutter._kind, run)))}
        cutter.captions = cutter._recurring_captions(runs)
        keyed = [cutter._keyed(run) for run in runs]
        cutter._find_repeats(keyed)
        if cutter.prose and cutter.captions:  # authors write captions too
            cutter.captions = cutter._recurring_captions(runs, least_share=AMID_PROSE)
            keyed = [cutter._keyed(run) for run in runs]
        return cutter, [cutter._grouped(items) for items in keyed]

    def cut(self, span: Span) -> list[Entry]:
        return self._grouped(self._keyed(_siblings(span)))

    def _kind(self, each: _Sibling) -> tuple[int, int | str]:
        return each.tag, each.id if each.id in self.marks else each.token if each.token in self.marks else 0

    def _recurring_captions(self, runs: list[list[_Sibling]], least_share: float = 0) -> set[str]:
        holders, again, needed = Counter[str](), Counter[str](), dict[str, float]()
        for run in runs:
            if not (found := [each for each in run if each.caption and self._needs_caption(each)]):
                continue
            needed |= {each.caption: each.least_share for each in found}
            captions = [each.caption for each in found]
            several = repeated(captions)
            holders.update({*captions}.difference(several))
            again.update(several)
        return {
            caption
            for caption, count in holders.items()
            if count >= max(2, max(needed[caption], least_share) * len(runs), 4 * again[caption])
        }

    def _needs_caption(self, each: _Sibling) -> bool:
        """What is less than sure to be a caption is taken for one only where siblings need telling apart."""
        return not each.least_share or self._kind(each) in self.twins

    def _keyed(self, run: list[_Sibling]) -> list[Entry]:
        items: list[Entry] = []
        waiting, value = "", None
        for each in run:
            span, caption = each.span, each.caption
            if caption in self.captions and self._needs_caption(each):
                items.append(Entry(Key(Sort.NODE, *((0, 0) if each.stands_alone else self._kind(each)), caption), span))
                waiting, value = caption if each.stands_alone else "", None
            elif waiting:
                items.append(Entry(Key(Sort.VALUE, caption=waiting), span))
                waiting, value = "", each
            elif value and _continues(value, each):
                items[-1] = Entry(items[-1].key, items[-1].span._replace(stop=span.stop))
            else:
                is_separator = not each.tag and _is_separator(span.text)
                items.append(Entry(_SEPARATOR if is_separator else _node_key(*self._kind(each)), span))
                value = None
        return items

    def _find_repeats(self, keyed: list[list[Entry]]) -> None:
        """Siblings of one kind are a loop if they are alike, prose if they come and go, and else told by place."""
        spans, counts, broken = defaultdict[Key, list[Span]](list), defaultdict(list), Counter[Key]()
        for items in keyed:
            plain = [item for item in items if item.key.sort == Sort.NODE and not item.key.caption]
            alike = defaultdict(list)
            for key, span in plain:
                alike[key].append(span)
            for key, own in alike.items():
                counts[key].append(len(own))
                spans[key] += own
            if len(alike) < len(plain):
                broken.update(repeated([key for key, _ in groupby(item.key for item in plain)]))
        for key, found in counts.items():
            if max(found) == 1 or (key.mark and key.tag == _TABLE and 2 * found.count(1) > len(found)):
                self.firm |= {key} if len(found) >= USUAL * len(keyed) else set()
                continue
            sample = spans[key][:: 1 + len(spans[key]) // JUDGED_SIBLINGS]
            is_steady = Counter(found).most_common(1)[0][1] >= max(2, USUAL * len(found))
            is_long = max(len(span.text) for span in sample) > LONG
            is_wild = not is_steady and max(found) > 1.5 * min(found) + 2
            if key.tag in _PROSE and not key.mark and is_long and (not is_steady or key.tag == tags.TEXT):
                self.prose.add(key)
            elif key.tag and _is_loop(key, sample, found, is_steady) and 2 * broken[key] <= len(found):
                self.loops.add(key)
            elif is_wild or (not is_steady and key.tag == tags.TEXT and len(set(found)) > 2):
                self.prose.add(key)

    def _grouped(self, items: list[Entry]) -> list[Entry]:
        if self.prose:
            items = self._with_prose(items)
        if not self.loops:
            return items
        grouped: list[Entry] = []
        for item in items:
            if item.key not in self.loops:
                grouped.append(item)
                continue
            key = Key(Sort.LOOP, item.key.tag, item.key.mark)
            if len(grouped) > 1 and grouped[-1].key.sort == Sort.SEPARATOR and grouped[-2].key == key:
                grouped.pop()
            start = grouped.pop().span.start if grouped and grouped[-1].key == key else item.span.start
            grouped.append(Entry(key, Span(item.span.shown, start, item.span.stop)))
        return grouped

    def _with_prose(self, items: list[Entry]) -> list[Entry]:
        """From the first loose item to the last, all is one text. Only facts amid it stay apart."""
        joined: list[Entry] = []
        for is_fact, group in groupby(items, self._is_fact):
            run = list(group)
            loose = [place for place, item in enumerate(run) if not is_fact and self._is_loose(item.key)]
            if loose:
                whole = run[loose[0]].span._replace(stop=run[loose[-1]].span.stop)
                run[loose[0] : loose[-1] + 1] = [Entry(Key(Sort.PROSE), whole)]
            joined += run
        return joined

    def _is_fact(self, item: Entry) -> bool:
        is_box = item.key in self.firm and item.key.tag == _TABLE and bool(item.key.mark)
        return is_box or bool(item.key.caption) or _is_title(item.span)

    def _is_loose(self, key: Key) -> bool:
        is_marked_loop = key in self.loops and key.tag in _LISTED and bool(key.mark)
        return key in self.prose or (key not in self.firm and key.tag != tags.CODE["h1"] and not is_marked_loop)


def repeated(items: Sequence[Value]) -> list[Value]:
    return [each for each, count in Counter(items).items() if count > 1] if len(set(items)) < len(items) else []


def members(loop: Span) -> list[Span]:
    shown = loop.shown
    return [Span(shown, node, shown.end[node]) for node in shown.siblings(loop.start, loop.stop) if shown.tag[node]]


def separator_between(first: Span, second: Span) -> str:
    shown = first.shown
    return shown.whole[shown.offset[first.start] + len(first.text) : shown.offset[second.start]].strip("\n\t")


def _is_title(span: Span) -> bool:
    return span.start <= span.shown.title < span.stop and len(span.text) <= 2 * LONG


def _steady_items(instances: Sequence[Span]) -> list[list[Entry]]:
    """Most elements have the same children on every page, and no two alike. Then there is nothing to learn."""
    runs: list[list[Entry]] = []
    usual, keys = None, []
    for shown, start, stop in instances:
        nodes = shown.siblings(start, stop)
        kinds = [(shown.tag[node], shown.token[node]) for node in nodes]
        if usual is None:
            if len(set(kinds)) < len(kinds) or not all(tag for tag, _ in kinds):
                return []
            usual, keys = kinds, [_node_key(*kind) for kind in kinds]
        if kinds != usual:
            return []
        runs.append([Entry(key, Span(shown, node, shown.end[node])) for key, node in zip(keys, nodes, strict=True)])
    return runs


def _siblings(span: Span) -> list[_Sibling]:
    shown, nodes = span.shown, span.shown.siblings(span.start, span.stop)
    end, tag, token = shown.end, shown.tag, shown.token
    return [
        _Sibling(
            Span(shown, node, end[node]),
            tag[node],
            token[node],
            "" if tag[node] in _LISTED else shown.attribute(node, "id"),
            *(_caption(shown, node) if len(nodes) > 1 else ("", 1.0, False)),
        )
        for node in nodes
    ]


def _caption(shown: Shown, node: int) -> tuple[str, float, bool]:
    """The words that a node opens with, what share of pages must agree, and whether it has no others."""
    start, stop = shown.offset[node], shown.offset[shown.end[node]]
    if start == stop:
        return "", 1.0, False
    lead, *others = shown.texts(node, shown.end[node], 3)
    # A box of several rows opens with its first row's caption, and that row may be optional.
    sure = SOME if len(others) > 1 and shown.whole.find("\n", start, stop - 2) >= 0 else 0.0
    if (match := CAPTIONED.match(shown.whole, start)) and is_caption(match[1]):
        return match[1].strip(), sure, stop <= match.end() + 1
    text, holder = shown.tree.text[lead], shown.parent[lead]
    around = {shown.tag[holder], shown.tag[shown.parent[holder]]} if lead > node else set()
    is_alone = stop - start <= len(text) + 2
    if not is_caption(text) or (_LINK in around and not around & _TERMS) or shown.tag[node] == tags.CODE["h1"]:
        return "", 1.0, False
    return text, sure if around & _TERMS else NEARLY_ALL if is_alone and not around & _LABELS else HALF, is_alone


def _recurring_marks(runs: list[list[_Sibling]]) -> set[int | str]:
    tokens = Counter(token for run in runs for token in {each.token for each in run})
    ids = Counter(name for run in runs for name in {each.id for each in run} if name and not name[-1].isdigit())
    recurring: set[int | str] = {token for token, count in tokens.items() if count > 1}
    return recurring | {name for name, count in ids.items() if count >= max(2, USUAL * len(runs))}


def _continues(value: _Sibling, sibling: _Sibling) -> bool:
    """A caption's value runs to the end of its line, or over several `<dd>`."""
    shown, at = sibling.span.shown, sibling.span.shown.offset[sibling.span.start]
    is_on_line = shown.whole[at - 1] not in "\n\t" and not tags.BLOCK[sibling.tag]
    return is_on_line or value.tag == sibling.tag == tags.CODE["dd"]


def _is_separator(text: str) -> bool:
    return len(text) <= LONGEST_SEPARATOR and (text.lstrip(", ") in _CONJUNCTIONS or not any(map(str.isalnum, text)))


def _is_loop(key: Key, sample: list[Span], counts: list[int], is_steady: bool) -> bool:
    shapes = Counter(
        tuple(each.shown.token[each.start + 1 : min(each.stop, each.start + SHAPE)][:3]) for each in sample
    )
    # Where no class tells, it takes more tags: the rows of a layout table all open alike.
    reach = SHAPE * (1 if key.mark else 2)
    outlines = Counter(bytes(each.shown.tag[each.start : min(each.stop, each.start + reach)]) for each in sample)
    alike = min(shapes.most_common(1)[0][1], outlines.most_common(1)[0][1]) / len(sample)
    if key.tag == tags.CODE["td"]:
        return not is_steady and alike > USUAL and max(counts) > 3
    if is_steady:
        return alike >= MOSTLY_ALIKE and (max(counts) > 4 or (key.tag == _LINK and len(set(counts)) > 1))
    return key.tag in _LISTED or alike > (SOMEWHAT_ALIKE if key.mark else USUAL)
