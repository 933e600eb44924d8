"""Turn a parsed element into a `Tree`. Each pass over the nodes is a `map`, so that no Python runs for each node."""

from itertools import repeat
from operator import attrgetter, itemgetter

import numpy as np
from turbohtml import Element, Text

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, bools, ints, objects, where
from unstencil.page import hints, tags, visibility
from unstencil.page.classes import read_classes
from unstencil.page.tags import Gap
from unstencil.page.tree import Tree

_IS_TEXT, _IS_ELEMENT = 1, 2
_KINDS = {Text: _IS_TEXT, Element: _IS_ELEMENT}
_NAMES = objects(tags.NAMES)
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


def flatten(root: Element) -> Tree:
    """The root and all that is in it, less comments, scripts, styles and the white space between tags."""
    listed = [root, *root.descendants]
    nodes = objects(listed)
    end = arrays.subtree_ends(ints(map(len, listed), len(listed)))
    kind = np.frombuffer(bytes(map(_KINDS.get, map(type, listed), repeat(0))), dtype=np.uint8)
    tag = np.zeros(len(nodes), dtype=np.int64)
    elements = where(kind == _IS_ELEMENT)
    names = map(attrgetter("tag"), nodes[elements].tolist())
    tag[elements] = np.frombuffer(bytes(map(tags.CODE.get, names, repeat(tags.OTHER))), dtype=np.uint8)

    unseen = tags.UNSEEN[tag]
    kept = (kind > 0) & ~unseen & ~arrays.below(unseen | tags.OPAQUE[tag], end)
    texts = where(kept & (kind == _IS_TEXT))
    text = np.full(len(nodes), "", dtype=object)
    gap = _gaps_of_tags(tag, end)
    blank = _read_texts(nodes, texts, arrays.covered(tags.PREFORMATTED[tag], end), text, gap)
    kept[blank] = False

    shown = where(kept)
    gap = np.maximum.reduceat(gap[: shown[-1] + 1], arrays.preceding(shown + 1, 0))
    return _describe(root, nodes[shown], tag[shown], arrays.totals_before(kept)[end[shown]], text[shown], gap)


def _gaps_of_tags(tag: Ints, end: Ints) -> Ints:
    """An element's gap stands before it and after it. The extra entry is the end of the page."""
    gap = np.zeros(len(tag) + 1, dtype=np.int64)
    own = gap[:-1] = tags.GAP[tag]
    np.maximum.at(gap, end, own)
    return gap


def _read_texts(nodes: Objects, texts: Ints, preformatted: Bools, text: Objects, gap: Ints) -> Ints:
    """Fill in `text`, widen `gap` where there is white space, and return the nodes that hold nothing else."""
    raw = objects(list(map(attrgetter("data"), nodes[texts].tolist())))
    verbatim = preformatted[texts]
    text[texts[verbatim]] = raw[verbatim]
    blank = bools(map(str.isspace, raw.tolist()), len(raw))
    flowing = ~(blank | verbatim)
    written, strings = texts[flowing], raw[flowing].tolist()
    collapsed = list(map(str.strip, map(" ".join, map(str.split, strings)), repeat(_ZERO_WIDTH + " ")))
    text[written] = objects(collapsed)

    leading = bools(map(str.isspace, map(itemgetter(slice(1)), strings)), len(strings))
    trailing = bools(map(str.isspace, map(itemgetter(slice(-1, None)), strings)), len(strings))
    spaces = texts[blank & ~verbatim]
    spaced = np.concatenate([spaces, written[leading], written[trailing] + 1])
    gap[spaced] = np.maximum(gap[spaced], int(Gap.SPACE))
    return np.concatenate([spaces, written[~bools(collapsed, len(collapsed))]])


def _describe(root: Element, nodes: Objects, tag: Ints, end: Ints, text: Objects, gap: Ints) -> Tree:
    is_text = tag == tags.TEXT
    elements = where(~is_text)
    listed = nodes[elements].tolist()
    attributes, numbers = arrays.number(["", *map(Element.attr, listed, repeat("class"), repeat(""))])
    attribute = np.zeros(len(nodes), dtype=np.int64)
    attribute[elements] = numbers[1:]
    classes = read_classes(attributes)

    hiding_class = classes.hints & int(hints.Hint.HIDING) != 0
    suspects = where(hiding_class)
    hiding_class[suspects] = [visibility.hides_by_class(attributes[suspect]) for suspect in suspects.tolist()]
    hides = hiding_class[attribute] | (tag == tags.CODE["noscript"])
    if hidden := {
        element
        for element in root.select(visibility.MAY_HIDE)
        if visibility.hides_by_attribute(element.attr("hidden"), element.attr("style"))
    }:
        hides[elements] |= bools(map(hidden.__contains__, listed), len(listed))
    hides[0] = False  # a page hidden until its scripts run is still the page

    name = _NAMES[tag]
    custom = where(tag == tags.OTHER)
    name[custom] = objects(list(map(attrgetter("tag"), nodes[custom].tolist())))
    token, style = classes.token[attribute], classes.style[attribute]
    if len(custom):  # a custom element's name does the work of a class
        token[custom] = arrays.hash_texts(name[custom].tolist())
        style[custom] += token[custom]

    length = np.zeros(len(nodes), dtype=np.int64)
    length[is_text] = ints(map(len, text[is_text].tolist()))
    depth = arrays.depths(end)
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
        hides=hides,
        text=text,
        length=length,
        gap=gap,
        element=nodes,
    )
