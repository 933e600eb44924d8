"""Turn a parsed element into a `Tree`. Each pass over the nodes is a `map`, so that no Python runs for each node."""

from itertools import compress, repeat
from operator import attrgetter, is_not

import numpy as np
from turbohtml import Element, Node

from unstencil import arrays
from unstencil.arrays import Bools, Hashes, Ints, Objects, flags, ints, objects, where
from unstencil.page import hints, tags, visibility
from unstencil.page.classes import Classes, read_classes
from unstencil.page.spacing import collapse
from unstencil.page.tags import Gap
from unstencil.page.tree import Origin, Tree

_NAMES = objects(tags.NAMES)
_HAS_NOTHING_SEEN = tags.UNSEEN | tags.OPAQUE


def flatten(root: Element) -> Tree:
    """The root and all that is in it, less comments, scripts, styles and the white space between tags."""
    listed: list[Node] = [root, *root.descendants]
    nodes = objects(listed)
    names = map(getattr, listed, repeat("tag"), repeat("#text"))  # a comment passes for a text that is empty
    tag = np.frombuffer(bytes(map(tags.CODE.get, names, repeat(tags.OTHER))), dtype=np.uint8).astype(np.int64)
    end = arrays.subtree_ends(ints(map(len, listed), len(listed)))

    kept = ~(tags.UNSEEN[tag] | arrays.below(_HAS_NOTHING_SEEN[tag], end))
    texts = where(kept & (tag == tags.TEXT))
    text = objects([""]).repeat(len(nodes))
    gap = _gaps_of_tags(tag, end)
    length = _read_texts(nodes, texts, arrays.below(tags.PREFORMATTED[tag], end), text, gap)
    kept[texts] = length[texts] > 0

    hidden, role_hints = _read_attributes(root, listed)
    shown = where(kept)
    gap = np.maximum.reduceat(gap[: shown[-1] + 1], arrays.preceding(shown + 1, 0))
    end = arrays.totals_before(kept)[end[shown]]
    nodes, tag, depth = nodes[shown], tag[shown], arrays.depths(end)
    attributes, attribute = _class_attributes(nodes, tag)
    classes = read_classes(attributes)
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
        hints=classes.hints[attribute] | hints.OF_TAG[tag] | role_hints[shown],
        hides=_hides(tag, hidden[shown] | _hiding_classes(attributes, classes)[attribute]),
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
    length = np.zeros(len(nodes), dtype=np.int64)
    if len(verbatim := texts[preformatted[texts]]):
        text[verbatim] = objects(_texts_of(nodes[verbatim]))
        length[verbatim] = ints(map(len, text[verbatim].tolist()))
        texts = texts[~preformatted[texts]]
    written = _texts_of(nodes[texts])
    is_blank = flags(map(str.isspace, written))
    filled, collapsed = texts[where(~is_blank)], collapse(list(compress(written, (~is_blank).tobytes())))
    text[filled], length[filled] = objects(collapsed.texts), collapsed.length
    spaced = np.concatenate(
        [texts[where(is_blank)], filled[collapsed.had_leading_space], filled[collapsed.had_trailing_space] + 1]
    )
    gap[spaced] = np.maximum(gap[spaced], int(Gap.SPACE))
    return length


def _texts_of(nodes: Objects) -> list[str]:
    return list(map(attrgetter("text"), nodes.tolist()))


def _class_attributes(nodes: Objects, tag: Ints) -> tuple[list[str], Ints]:
    """The distinct ones, from the missing one on, and each node's number among them."""
    elements, attribute = where(tag != tags.TEXT), np.zeros(len(tag), dtype=np.int64)
    written, numbers = arrays.number([None, *map(Element.attr, nodes[elements].tolist(), repeat("class"))])
    attributes = ["" if each is None else each or " " for each in written]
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


def _read_attributes(root: Element, nodes: list[Node]) -> tuple[Bools, Ints]:
    """Which nodes their attributes hide, and the hints of their ARIA roles. The parser finds the few that have any."""
    elements = root.select(f"{visibility.MAY_HIDE}, [role]")
    hidden, style, role = (list(map(Element.attr, elements, repeat(name))) for name in ("hidden", "style", "role"))
    hiding_styles = set(filter(visibility.hides_by_style, set(style)))
    hides = flags(map(is_not, hidden, repeat(None))) | flags(map(hiding_styles.__contains__, style))
    role_hints = ints(map(hints.OF_ROLE.get, role, repeat(0)), len(role))
    telling, place = where(hides | (role_hints != 0)), 0
    places = [place := nodes.index(elements[each], place) for each in telling.tolist()]
    node_hides, node_hints = np.zeros(len(nodes), dtype=np.bool_), np.zeros(len(nodes), dtype=np.int64)
    node_hides[places], node_hints[places] = hides[telling], role_hints[telling]
    return node_hides, node_hints


def _hiding_classes(attributes: list[str], classes: Classes) -> Bools:
    hiding = classes.hints & int(hints.Hint.HIDING) != 0
    suspects = where(hiding)
    hiding[suspects] = [visibility.hides_by_class(attributes[suspect]) for suspect in suspects.tolist()]
    return np.asarray(hiding)


def _hides(tag: Ints, by_markup: Bools) -> Bools:
    hides = by_markup | (tag == tags.CODE["noscript"])
    hides[0] = False  # a page hidden until its scripts run is still the page
    return np.asarray(hides)
