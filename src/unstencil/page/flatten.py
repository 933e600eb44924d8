"""Turn a parsed element into a `Tree`. Each pass over the nodes is a `map`, so that no Python runs for each node."""

from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter, is_not
from typing import cast

import numpy as np
from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Bools, Hashes, Ints, Objects, bools, ints, objects, where
from unstencil.page import hints, tags, visibility
from unstencil.page.classes import Classes, read_classes
from unstencil.page.tags import Gap
from unstencil.page.tree import Origin, Tree

_NAMES = objects(tags.NAMES)
_NO_CLASSES = read_classes([""])
_TRIMMED = " \u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


def flatten(root: Element, *, with_classes: bool = True) -> Tree:
    """The root and all that is in it, less comments, scripts, styles and the white space between tags."""
    listed = [root, *root.descendants]
    nodes = objects(listed)
    names = map(getattr, listed, repeat("tag"), repeat("#text"))  # a comment passes for a text that is empty
    tag = np.frombuffer(bytes(map(tags.CODE.get, names, repeat(tags.OTHER))), dtype=np.uint8).astype(np.int64)
    end = arrays.subtree_ends(ints(map(len, listed), len(listed)))

    unseen = tags.UNSEEN[tag]
    kept = ~unseen & ~arrays.below(unseen | tags.OPAQUE[tag], end)
    texts = where(kept & (tag == tags.TEXT))
    text = objects([""]).repeat(len(nodes))
    gap = _gaps_of_tags(tag, end)
    length = _read_texts(nodes, texts, arrays.covered(tags.PREFORMATTED[tag], end), text, gap)
    kept[texts] = length[texts] > 0

    shown = where(kept)
    gap = np.maximum.reduceat(gap[: shown[-1] + 1], arrays.preceding(shown + 1, 0))
    end = arrays.totals_before(kept)[end[shown]]
    nodes, tag, depth = nodes[shown], tag[shown], arrays.depths(end)
    attributes, attribute = _class_attributes(nodes, tag) if with_classes else ([""], np.zeros_like(tag))
    classes = read_classes(attributes) if with_classes else _NO_CLASSES
    name, token, style = _names(nodes, tag, classes.token[attribute], classes.style[attribute])
    return Tree(
        end=end,
        depth=depth,
        parent=arrays.parents(depth),
        tag=tag,
        name=name,
        classes=objects(attributes)[attribute],
        token=token,
        style=style,
        hints=classes.hints[attribute] | hints.OF_TAG[tag],
        hides=_hides(root, nodes, tag, attributes, attribute, classes),
        text=text[shown],
        length=length[shown],
        gap=gap,
        element=nodes,
        origin=Origin(classes.words, attribute, shown),
    )


def _gaps_of_tags(tag: Ints, end: Ints) -> Ints:
    """An element's gap stands before it and after it. The extra entry is the end of the page."""
    gap = np.zeros(len(tag) + 1, dtype=np.int64)
    own = gap[:-1] = tags.GAP[tag]
    np.maximum.at(gap, end, own)
    return gap


def _read_texts(nodes: Objects, texts: Ints, preformatted: Bools, text: Objects, gap: Ints) -> Ints:
    """Fill in `text`, widen `gap` where there is white space, and return the lengths of the texts."""
    raw = objects(list(map(attrgetter("text"), nodes[texts].tolist())))
    verbatim = preformatted[texts]
    blank = bools(map(str.isspace, raw.tolist()), len(raw)) & ~verbatim
    flowing = ~(blank | verbatim)
    written, strings = texts[flowing], raw[flowing].tolist()
    # Stripping returns the very same string where there is nothing to strip.
    opened = list(map(str.lstrip, strings))
    stripped = list(map(str.rstrip, opened))
    leading, trailing = bools(map(is_not, opened, strings)), bools(map(is_not, stripped, opened))
    text[written] = objects(
        [each if each.isprintable() and "  " not in each else _collapsed(each) for each in stripped]
    )
    text[texts[verbatim]] = raw[verbatim]

    spaced = np.concatenate([texts[blank], written[leading], written[trailing] + 1])
    gap[spaced] = np.maximum(gap[spaced], int(Gap.SPACE))
    length, filled = np.zeros(len(nodes), dtype=np.int64), texts[~blank]
    length[filled] = ints(map(len, text[filled].tolist()), len(filled))
    return length


def _collapsed(text: str) -> str:
    return " ".join(text.split()).strip(_TRIMMED)


def _class_attributes(nodes: Objects, tag: Ints) -> tuple[list[str], Ints]:
    """The distinct ones, from the empty one on, and each node's number among them."""
    elements, attribute = where(tag != tags.TEXT), np.zeros_like(tag)
    written = cast(Iterator[str], map(Element.attr, nodes[elements].tolist(), repeat("class"), repeat("")))
    attributes, numbers = arrays.number(["", *written])
    attribute[elements] = numbers[1:]
    return attributes, attribute


def _names(nodes: Objects, tag: Ints, token: Hashes, style: Hashes) -> tuple[Objects, Hashes, Hashes]:
    """A custom element's name does the work of a class."""
    name = _NAMES[tag]
    if len(custom := where(tag == tags.OTHER)):
        name[custom] = objects(list(map(attrgetter("tag"), nodes[custom].tolist())))
        token[custom] = arrays.hash_texts(name[custom].tolist())
        style[custom] += token[custom]
    return name, token, style


def _hides(root: Element, nodes: Objects, tag: Ints, attributes: list[str], attribute: Ints, classes: Classes) -> Bools:
    hiding_class = classes.hints & int(hints.Hint.HIDING) != 0
    suspects = where(hiding_class)
    hiding_class[suspects] = [visibility.hides_by_class(attributes[suspect]) for suspect in suspects.tolist()]
    hides = hiding_class[attribute] | (tag == tags.CODE["noscript"])
    if hidden := {
        element
        for element in root.select(visibility.MAY_HIDE)
        if visibility.hides_by_attribute(element.attr("hidden"), element.attr("style"))
    }:
        of_hidden = {element.attr("class", "") for element in hidden} if len(attributes) > 1 else {""}
        suspects = where(bools(map(of_hidden.__contains__, attributes))[attribute] & (tag != tags.TEXT))
        hides[suspects] |= bools(map(hidden.__contains__, nodes[suspects].tolist()))
    hides[0] = False  # a page hidden until its scripts run is still the page
    return np.asarray(hides)
