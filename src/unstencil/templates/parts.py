"""Parts: the blocks that are not content, clustered like the pages, so that templates can share them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Hashes, Ints
from unstencil.content.blocks import Block
from unstencil.content.blocks.vips import block_tree
from unstencil.content.classifier import classify
from unstencil.page import Hint, Page, Tree
from unstencil.templates.group.clustering import Cluster, agglomerate
from unstencil.templates.template import Template

SAMPLES = 3
LEAST_TEXT = 15
MOST_CONTENT = 0.1  # a block with a higher score is divided further
PREVIEW = 120

_KINDS = {"header": Hint.HEADER, "footer": Hint.FOOTER, "sidebar": Hint.SIDEBAR, "menu": Hint.MENU}


@dataclass(frozen=True)
class Part:
    """A header, menu, sidebar, footer or other block that pages repeat."""

    id: str
    kind: str  # header, footer, sidebar, menu or block
    text: str  # how it starts
    templates: tuple[str, ...]  # the ids of those that have it
    blocks: tuple[str, ...]  # digests of the blocks that it was learned from


class _Found(NamedTuple):
    digest: str
    template: str
    kind: str
    text: str
    items: Hashes
    nodes: Ints


def find_parts(templates: Sequence[Template], earlier: Sequence[Part]) -> tuple[Part, ...]:
    """A part that shares a block with an earlier one keeps its id."""
    found = [
        each
        for template in templates
        for page in template.samples[:SAMPLES]
        for each in _blocks(template.id, page.unparsed())
    ]
    found.sort(key=lambda each: each[:2])
    labels = agglomerate([Cluster.of([each.items]) for each in found]).labels
    groups = defaultdict(list)
    for label, each in zip(labels, found, strict=True):
        groups[label].append(each)
    known = {digest: part.id for part in earlier for digest in part.blocks}
    parts: dict[str, Part] = {}
    for group in sorted(filter(_recurs, groups.values()), key=lambda group: -len(group)):
        digests = tuple(dict.fromkeys(each.digest for each in group))
        name = next(
            each
            for each in (*filter(None, map(known.get, digests)), *digests, f"{digests[0]}-{len(parts)}")
            if each not in parts
        )
        kind = Counter(each.kind for each in group).most_common(1)[0][0]
        parts[name] = Part(name, kind, group[0].text, tuple(sorted({each.template for each in group})), digests)
    return tuple(parts.values())


def parts_on(template: str, page: Page, parts: Sequence[Part]) -> dict[int, Part]:
    """The part that each node lies in, for one of the samples that the parts were found on."""
    known = {digest: part for part in parts if template in part.templates for digest in part.blocks}
    blocks = (block for block in _blocks(template, page) if block.digest in known)
    return {node: known[block.digest] for block in blocks for node in block.nodes.tolist()}


def _recurs(group: list[_Found]) -> bool:
    """A sidebar may differ from page to page. Any other block that does is a slot, not a part."""
    return len({each.text for each in group}) < len(group) or (len(group) > 1 and group[0].kind != "block")


def _blocks(template: str, page: Page) -> Iterator[_Found]:
    """A block's items are its elements' markup and its texts."""
    verdicts, tree = classify(page), page.tree
    item = arrays.mix(tree.token, tree.tag)
    item[tree.is_text] = arrays.mix(arrays.hash_texts(tree.text[tree.is_text]), tree.tag[tree.is_text])
    for block in _without_content(block_tree(verdicts.leaves, page.rendering, verdicts.chance, verdicts.kept), tree):
        if len(text := " ".join(block.text.split())) >= LEAST_TEXT:
            roots = arrays.ints(block.nodes)
            items = np.unique(item[nodes := arrays.spans(roots, tree.end[roots])[0]])
            yield _Found(f"{int(items.sum()):016x}"[:8], template, _kind(tree, block), text[:PREVIEW], items, nodes)


def _without_content(block: Block, tree: Tree) -> Iterator[Block]:
    """The largest blocks with no content, but a header and the sidebar next to it apart."""
    has_content = block.score > MOST_CONTENT and any(leaf.is_content for leaf in block.leaves())
    is_mixed = _kind(tree, block) == "block" and any(_kind(tree, child) != "block" for child in block.children)
    if not (has_content or block.is_content or is_mixed):
        yield block
    else:
        for child in block.children:
            yield from _without_content(child, tree)


def _kind(tree: Tree, block: Block) -> str:
    return kind_by_hints(int(np.bitwise_and.reduce(tree.inherited_hints[list(block.nodes)], initial=-1)))


def kind_by_hints(hints: int) -> str:
    return next((kind for kind, hint in _KINDS.items() if hints & hint), "block")
