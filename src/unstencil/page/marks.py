"""What an element's attributes say about it: the name that a developer gave it, and its label for screen readers."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Ints, Objects, objects, where
from unstencil.page.tree import Tree

LONGEST_LABEL = 100
LONGEST_NAME = 60
MOST_EXAMPLES = 400
SHORTEST_REPEATED = 2

# Microdata, and the hooks that developers leave for their tests. Both name what an element holds.
_NAMING = re.compile(r"itemprop|data-(?:test|qa|cy|e2e|automation|auto|at|marker|selenium|hook|locator|field)(?:-?id)?")
_STABLE_NAME = re.compile(r"[a-zA-Z][a-zA-Z_ /:.-]*")
_QUOTABLE = re.compile(r"[\w :.-]{1,40}")
_LABELS = ("alt", "title", "aria-label")  # a later one wins
_NOT_TELLING = frozenset({"class", "style", "href", "src", "srcset", "sizes", "target", "loading", *_LABELS})


class Marks(NamedTuple):
    """One entry for each node, or None."""

    name: Objects  # as a CSS selector, such as `[itemprop="price"]`
    label: Objects
    remarks: Objects  # the other attributes of an element like it, and the name of its icon


def read_marks(tree: Tree, records: int) -> Marks:
    name, label, remarks = np.empty((3, len(tree)), dtype=object)
    elements = where(~tree.is_text)
    # Elements on one path come from one line of the site's template, so one of them tells which attributes are in use.
    path, firsts = arrays.classes_of(tree.paths(arrays.mix(tree.token, tree.tag))[elements])
    described, used = np.empty(len(firsts), dtype=object), set[str]()
    for place in np.argsort(firsts)[:MOST_EXAMPLES].tolist():
        example = tree.element[elements[firsts[place]]]
        used.update(names := list(example.attrs))
        described[place] = _remarks(example, names)
    remarks[elements] = described[path]
    # Plain elements share a path, and each may have its own kind of mark.
    plain = elements[: elements.searchsorted(len(tree) // records)]
    used.update(
        name
        for element in tree.element[plain[tree.token[plain] == 0][:MOST_EXAMPLES]].tolist()
        for name in element.attrs
    )
    for attribute in sorted(filter(_NAMING.fullmatch, used), key=lambda each: (each == "itemprop", each)):
        nodes, texts = _values_of(tree, elements, attribute)
        selectors = {text: f'[{attribute}="{text}"]' for text in set(texts) if _STABLE_NAME.fullmatch(text)}
        name[nodes] = objects(list(map(selectors.get, texts)))
    for attribute in _LABELS:
        nodes, texts = _values_of(tree, where(tree.is_tag("img")) if attribute == "alt" else elements, attribute)
        label[nodes] = objects([" ".join(text.split()) if len(text) <= LONGEST_LABEL else None for text in texts])
        # A label that most records have around some text is its caption, and tells it from its siblings.
        usual = {text for text, count in Counter(texts).items() if count > max(records / 2, 1)}
        selectors = {text: f'[{attribute}="{text}"]' for text in usual if _QUOTABLE.fullmatch(text)}
        says_more = (tree.text_within[nodes] > 0) & (tree.text_within[nodes] != arrays.ints(map(len, texts)))
        says_more &= ~arrays.bools(map(_repeats, texts, tree.text.take(nodes + 1, mode="clip").tolist()), len(nodes))
        unnamed = says_more & ~name[nodes].astype(np.bool_)
        name[nodes[unnamed]] = objects(list(map(selectors.get, texts)))[unnamed]
    return Marks(name, label, remarks)


def _repeats(label: str, text: str) -> bool:
    """As `More Python jobs` does around `Python`. It is no caption, however many records have that tag."""
    return len(text) > SHORTEST_REPEATED and text in label


def _values_of(tree: Tree, elements: Ints, attribute: str) -> tuple[Ints, list[str]]:
    values = tree.attribute(elements, attribute)
    return elements[arrays.bools(values, len(values))], list(filter(None, values))


def _remarks(element: Element, names: list[str]) -> str:
    said = [
        f"{name.removeprefix('data-')} {value * (len(value) <= LONGEST_NAME and not _NAMING.fullmatch(name))}"
        for name in names
        if name not in _NOT_TELLING
        for value in [element.attr(name) or ""]
    ]
    if element.tag == "svg":
        icon = element.select_one("use, title")
        address = icon and (icon.attr("href") or icon.attr("xlink:href") or icon.text)
        return f"{element.attr('data-icon') or ''} {(address or '').rpartition('#')[2][:LONGEST_NAME]}"
    return " ".join(said)
