"""Cut records into values: texts as a reader sees them, links and images, each with its path and its caption."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from unstencil import arrays
from unstencil.alignment.excerpt import Excerpt
from unstencil.alignment.flow import Flow
from unstencil.alignment.prices import join_prices
from unstencil.alignment.routes import Routes
from unstencil.arrays import Bools, Hashes, Ints, Objects, changes, mix, objects, where
from unstencil.page import Gap, Hint, Tree, tags

LONGEST_CAPTION = 40

_COLONS = (":", "：")
_SEPARATORS = frozenset(
    [*"|·•,;/\\-–—:()[]›»«‹<>*.、，│", "...", "…", "--", "),", "] [", "][", ") (", "||", "::", ")."]
)


class Kind(IntEnum):
    TEXT = 0
    HIDDEN = 1
    LINK = 2
    IMAGE = 3


@dataclass(frozen=True)
class Values:
    """One entry for each value, in page order."""

    node: Ints  # where it starts
    owner: Ints  # the element that holds it; for a bare text at the top of a record, that text
    record: Ints
    kind: Ints
    text: Objects
    struck: Bools  # crossed out, as an old price is
    caption: Objects  # or ""
    path: Hashes  # values may share a column only if they share this

    def __len__(self) -> int:
        return len(self.node)


def recurring_texts(excerpt: Excerpt) -> Bools:
    """The text nodes that so many records share that the template must have written them."""
    tree = excerpt.tree
    texts = where(tree.is_text)
    numbers = arrays.number(tree.text[texts].tolist())[1]
    recurs = np.zeros(len(tree), dtype=np.bool_)
    recurs[texts] = np.bincount(numbers)[numbers] >= max(2, 0.4 * excerpt.count)
    return recurs


def cut_values(excerpt: Excerpt, routes: Routes, flow: Flow) -> Values:
    tree = excerpt.tree
    dissolved = _dissolved(tree, flow.dissolves[routes.of])
    owner_of = arrays.nearest(~(dissolved | tree.is_text), tree.parent)
    text = tree.text.copy()
    nodes, kinds, strings = [], [], []
    for kind, texts in ((Kind.TEXT, tree.is_text & ~tree.hidden), (Kind.HIDDEN, tree.is_text & tree.hidden)):
        if texts.any():
            leaves = join_prices(tree, where(texts), text)
            owner = owner_of[leaves]
            starts = changes(owner)
            starts[1:] |= (tree.gaps_between(leaves) >= Gap.LINE) & flow.splits_lines[routes.of[owner[1:]]]
            joined = replace(tree, text=text).join(leaves, starts)
            kept = ~arrays.bools(map(_SEPARATORS.__contains__, joined), len(joined)) | (
                tags.CELL[tree.tag[owner[starts]]] & (tree.end[owner[starts]] == owner[starts] + 2)
            )
            nodes.append(leaves[starts][kept])
            strings.append(objects(joined)[kept])
            kinds.append(np.full(len(nodes[-1]), int(kind)))

    is_field = ~(dissolved & flow.is_prose[routes.of[owner_of]])
    addressed = where(excerpt.address.astype(np.bool_) & is_field)
    labelled = where(excerpt.label.astype(np.bool_) & is_field)
    node = np.concatenate([*nodes, addressed, labelled])
    kind_of_address = np.where(tree.tag[addressed] == tags.CODE["a"], int(Kind.LINK), int(Kind.IMAGE))
    order = np.argsort(node, kind="stable")
    kind_of = np.concatenate([*kinds, kind_of_address, np.full(len(labelled), int(Kind.HIDDEN))])[order]
    string = np.concatenate([*strings, excerpt.address[addressed], excerpt.label[labelled]])[order]
    node = node[order]
    owner = np.where(tree.is_text[node], owner_of[node], node)
    struck = _struck(tree)[node]
    path = mix(routes.hash[owner], kind_of * 2 + struck)
    values = Values(
        node, owner, excerpt.record[node], kind_of, string, struck, np.full(len(node), "", dtype=object), path
    )
    return _attach_captions(tree, values)


def _dissolved(tree: Tree, dissolves: Bools) -> Bools:
    """All that lies in a dissolving element, but hidden text never joins visible text."""
    return tree.under(dissolves) & ~(tree.hides & ~tree.hidden[tree.parent])


def _struck(tree: Tree) -> Bools:
    return tree.under(tree.hinted(Hint.STRUCK) & (tree.parent >= 0) & (tree.text_within < LONGEST_CAPTION))


def _attach_captions(tree: Tree, values: Values) -> Values:
    """A caption names the value after it, and keeps it in its column when optional rows shift the positions."""
    texts = where(values.kind <= Kind.HIDDEN)
    strings: list[str] = values.text[texts].tolist()
    marked = (tree.hints[values.owner[texts]] & int(Hint.CAPTION) != 0) & (values.kind[texts] == Kind.TEXT)
    heads = {place: strings[place] for place in where(marked).tolist() if len(strings[place]) <= LONGEST_CAPTION}
    tails = {}
    for place, string in enumerate(strings):
        if ":" in string or "：" in string:
            head, _, tail = string.partition("：" if "：" in string else ": ")
            if len(head) <= LONGEST_CAPTION and (tail or string.endswith(_COLONS)):
                heads[place], tails[place] = head.rstrip(": "), tail.strip()
    if not heads:
        return values

    # A few titles that start alike ("Review: ...") have no caption: most of a path's values must have one.
    paths = values.path[texts].tolist()
    recurring = Counter(heads.values())
    heads = {place: head for place, head in heads.items() if any(map(str.isalpha, head))}
    captioned = Counter(paths[place] for place, head in heads.items() if recurring[head] > 1)
    on_path = Counter(paths)
    is_value = np.ones(len(values), dtype=np.bool_)
    caption, text = values.caption, values.text
    owner, record, end, parent = values.owner[texts].tolist(), values.record[texts].tolist(), tree.end, tree.parent
    in_phrase = tree.under(tags.HEADING[tree.tag] | tree.is_tag("a"))[values.owner[texts]].tolist()
    for place, head in heads.items():
        share = captioned[paths[place]] / on_path[paths[place]]
        if tails.get(place):
            if (
                (share >= 0.6 or recurring[head] >= max(3, 0.6 * record[-1]))
                and not in_phrase[place]
                and not (caption[texts[place]] or "\n" in head)
            ):
                caption[texts[place]], text[texts[place]] = head, tails[place]
            continue
        if (share < 0.6 and recurring[head] < 2) or place + 1 == len(texts) or record[place + 1] != record[place]:
            continue
        if place not in tails and not _is_term_of_pair(tree, owner[place], owner[place + 1], share):
            continue
        is_value[texts[place]] = False
        reach = end[parent[owner[place]]] if parent[owner[place]] >= 0 else len(tree)
        named = place + 1
        while named < len(texts) and paths[named] == paths[place + 1] and record[named] == record[place]:
            if (
                named in heads
                and not tails.get(named)
                and recurring[heads[named]] > 1
                and (named in tails or paths[named] == paths[place])
            ) or (named > place + 1 and owner[named] >= reach):
                break
            caption[texts[named]] = head
            named += 1
    names, numbers = arrays.number(caption.tolist())
    path = values.path + arrays.hash_texts(names)[numbers]
    kept = (
        array[is_value]
        for array in (values.node, values.owner, values.record, values.kind, text, values.struck, caption, path)
    )
    return Values(*kept)


def _is_term_of_pair(tree: Tree, term: int, value: int, share: float) -> bool:
    """A `label` may as well be a badge. It is a caption where its value shares an element with it alone."""
    if share < 0.6 or tree.tag[term] == tags.CODE["th"] and tree.parent[tree.parent[term]] < 0:
        return False
    if tree.tag[term] in (tags.CODE["dt"], tags.CODE["th"]):
        return bool(tree.parent[term] >= 0)
    pair = tree.parent[term]
    return bool(
        pair >= 0
        and tree.parent[pair] >= 0
        and term == pair + 1
        and term < value < tree.end[pair]
        and not tree.hints[value] & Hint.CAPTION
    )
