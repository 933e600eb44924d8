"""A caption names the value after it, and keeps it in its column when optional rows shift the positions."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import where
from unstencil.page import Hint, Tree, tags
from unstencil.records.align.values import Kind, Values

LONGEST_CAPTION = 40
LONGEST_RARELY_CAPTIONED = 120  # a longer text may open with a phrase and a colon of its own
MOST = 0.6

CAPTIONED = re.compile(rf"([^:：]{{1,{LONGEST_CAPTION}}})(?:：|:(?:\s|$))")
_TERM = tags.any_of("dt th")
_PHRASE = tags.HEADING | tags.any_of("a")


class _Head(NamedTuple):
    caption: str
    rest: str | None  # the text after its colon; None where markup alone makes it a caption


def attach_captions(tree: Tree, values: Values) -> Values:
    """Move captions out of the values and into `caption`, and add them to the paths."""
    texts = where(values.kind <= Kind.HIDDEN)
    heads = _possible_captions(tree, values, texts)
    if not heads:
        return values
    paths, records, owners = (array[texts].tolist() for array in (values.path, values.record, values.owner))
    uses = Counter(head.caption for head in heads.values())
    on_path, captioned = (
        Counter(paths),
        Counter(paths[place] for place, head in heads.items() if uses[head.caption] > 1),
    )
    in_phrase = tree.under(_PHRASE[tree.tag])
    caption, text, is_value = values.caption.copy(), values.text.copy(), np.ones(len(values), dtype=np.bool_)

    def stands_alone(place: int) -> bool:
        head = heads.get(place)
        if head is None or head.rest or place + 1 == len(texts) or records[place + 1] != records[place]:
            return False
        is_usual = captioned[paths[place]] >= MOST * on_path[paths[place]]
        if head.rest is None:
            return is_usual and _is_term_of_pair(tree, owners[place], owners[place + 1])
        return is_usual or uses[head.caption] > 1

    alone = set(filter(stands_alone, heads))
    for place, (name, rest) in heads.items():
        if place in alone:
            is_value[texts[place]] = False
            holder = tree.parent[owners[place]]
            reach, last = tree.end[holder] if holder >= 0 else len(tree), place + 1
            while (
                last + 1 < len(texts)
                and (paths[last + 1], records[last + 1]) == (paths[place + 1], records[place])
                and last + 1 not in alone
                and owners[last + 1] < reach
            ):
                last += 1
            caption[texts[place + 1 : last + 1]] = name
        elif rest and not (in_phrase[owners[place]] or caption[texts[place]]):
            # A few titles that start alike ("Review: ...") have no caption.
            is_usual = captioned[paths[place]] >= MOST * on_path[paths[place]]
            is_common = uses[name] >= max(3, MOST * records[-1])
            if is_common or (is_usual and len(rest) <= LONGEST_RARELY_CAPTIONED):
                caption[texts[place]], text[texts[place]] = name, rest
    names, numbers = arrays.number(caption.tolist())
    path = values.path + arrays.hash_texts(names)[numbers]
    return replace(values, text=text, caption=caption, path=path).keep(is_value)


def _possible_captions(tree: Tree, values: Values, texts: arrays.Ints) -> dict[int, _Head]:
    strings: list[str] = values.text[texts].tolist()
    is_marked = tree.hints[values.owner[texts]] & int(Hint.CAPTION) != 0
    heads = {place: _Head(strings[place], None) for place in where(is_marked).tolist()}
    for place in [place for place, string in enumerate(strings) if ":" in string or "：" in string]:
        if match := CAPTIONED.match(strings[place]):
            heads[place] = _Head(match[1].rstrip(), strings[place][match.end() :].strip())
    captions = set(filter(is_caption, {head.caption for head in heads.values()}))
    return {place: heads[place] for place in sorted(heads) if heads[place].caption in captions}


def is_caption(text: str) -> bool:
    return len(text) <= LONGEST_CAPTION and "\n" not in text and any(map(str.isalpha, text))


def _is_term_of_pair(tree: Tree, term: int, value: int) -> bool:
    """A `label` may as well be a badge. It is a caption where it opens an element that also holds the value."""
    pair = tree.parent[term]
    if pair < 0:
        return False
    if tree.tag[term] == tags.CODE["dt"]:
        return True
    holds_both = term == pair + 1 and term < value < tree.end[pair] and not tree.hints[value] & int(Hint.CAPTION)
    return bool(tree.parent[pair] >= 0 and (holds_both or _TERM[tree.tag[term]]))
