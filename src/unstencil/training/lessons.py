"""What the content classifier learns from a labelled page, and from altered copies of it."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, where
from unstencil.content.blocks import Leaves
from unstencil.content.classifier.features import Description
from unstencil.errors import InputError
from unstencil.page import Page, Role, Tree, hints, tags
from unstencil.page.embedded import Embedded
from unstencil.page.notation import in_plain_notation
from unstencil.page.trimming import trimmed
from unstencil.training.corpus import Example
from unstencil.training.labels import label_leaves, words_of

FEWEST_SITES = 10
FEWEST_WORDS = 50  # that a main text counts as
HEAVIEST_PAGE = 4.0  # times its main text; a tiny main text would otherwise outweigh many pages
HEAVIEST_LEAF = 0.15
PASSAGE = 0.05  # the least weight of a leaf that holds a labelled passage
FEW_LINKS = 0.1
PROSE = 0.8
WHOLE = 0.2  # the share of pages that are learned untrimmed
BARED = 0.5  # the share of pages that are also learned without their classes
SHORTENED = 0.5  # and with most of their main text cut out

_SEMANTIC = tags.any_of("article aside figcaption figure footer header main nav section")


@dataclass(frozen=True, eq=False)
class Lesson:
    example: Example
    leaves: Leaves
    description: Description
    is_content: Bools
    weight: Array  # what a mistake on each leaf costs the page's F1; zero where the label is unknown
    change: str = ""  # how the page was altered


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    lessons = [_detached(lesson) for example in examples for lesson in _lessons(example)]
    if len({lesson.example.site for lesson in lessons}) < FEWEST_SITES:
        raise InputError(f"Training needs pages with text from at least {FEWEST_SITES} sites. Add more.")
    return lessons


def _detached(lesson: Lesson) -> Lesson:
    """Thousands of parsed pages would not fit in memory."""
    leaves = copy(lesson.leaves)
    leaves.data_tables, leaves.tree = lesson.leaves.data_tables, leaves.tree.detached()
    return replace(lesson, leaves=leaves)


def _lessons(example: Example) -> Iterator[Lesson]:
    if not isinstance(example.labels.get("text"), str) and not example.labels.get("with"):
        raise InputError(f'{example.name}: its line in gold.jsonl needs the main text as "text".')
    chance = np.random.default_rng(crc32(example.name.encode(errors="replace")))
    # A template's pages are judged whole, so the model must know both forms.
    page = (in_plain_notation if chance.random() < WHOLE else trimmed)(example.page.unparsed())
    if not len(leaves := Leaves(page.tree, page.rendering)):
        return
    yield (lesson := Lesson(example, leaves, _described(page, leaves), *_labels(example, leaves)))
    if "text" in example.labels and not page.rendering:
        if chance.random() < BARED:
            yield _bared(lesson, page)
        if chance.random() < SHORTENED and _is_prose(lesson):
            yield _shortened(lesson, page, chance)


def _described(page: Page, leaves: Leaves) -> Description:
    return Description([page], [Embedded(page)], [leaves])


def _labels(example: Example, leaves: Leaves) -> tuple[Bools, Array]:
    labels, texts = example.labels, leaves.texts
    is_content = label_leaves(texts, labels.get("text", "")) > 0.5
    weight = _weights(leaves, len(words_of(labels.get("text", "")))) * ("text" in labels)
    if optional := labels.get("optional_text"):
        weight[(label_leaves(texts, "\n".join(optional)) > 0.5) & ~is_content] = 0
    for name, is_wanted in (("with", True), ("without", False)):
        for passage in labels.get(name, ()):
            holders = [leaf for leaf, text in enumerate(texts) if passage in text]
            if len(holders) == 1 or not is_wanted:
                is_content[holders], weight[holders] = (
                    is_wanted,
                    np.maximum(weight[holders], PASSAGE / len(holders or [0])),
                )
    return is_content, weight


def _weights(leaves: Leaves, wanted_words: int) -> Array:
    weight = arrays.ints(len(words_of(text)) for text in leaves.texts) / max(wanted_words, FEWEST_WORDS)
    return np.asarray(np.minimum(weight / max(1, weight.sum() / HEAVIEST_PAGE), HEAVIEST_LEAF), dtype=np.float32)


def _bared(lesson: Lesson, page: Page) -> Lesson:
    """As an old or a generated page would be: with no telling classes or tags, and nothing but a title in its head."""
    tree = page.tree
    tag = np.where(_SEMANTIC[tree.tag], tags.CODE["div"], tree.tag)
    leaves = Leaves(replace(tree, tag=tag, hints=hints.OF_TAG[tag], origin=None))
    plain = Page("")
    plain.meta, plain.tree = {"<title>": page.meta.get("<title>", "")}, leaves.tree
    return replace(lesson, leaves=leaves, description=_described(plain, leaves), change="bared")


def _is_prose(lesson: Lesson) -> bool:
    """Whether its content is mostly a run of like paragraphs."""
    groups, is_content = lesson.description.groups, lesson.is_content
    words = np.bincount(lesson.leaves.tree.parent[lesson.leaves.owner] + 1, groups.words * is_content)
    return bool(is_content.sum() > 4 and words.max() > PROSE * words.sum())


def _shortened(lesson: Lesson, page: Page, chance: np.random.Generator) -> Lesson:
    """A brief article has as many teasers and comments around it as a long one."""
    whole, content = lesson.leaves, where(lesson.is_content)
    is_cut = np.zeros(len(whole), dtype=np.bool_)
    is_cut[content[int(chance.integers(3, min(len(content), 8))) :]] = True
    if chance.random() < 0.5:  # and some sites have little around it
        is_cut |= (
            (page.tree.inherited_hints[whole.first] & Role.FURNITURE != 0)
            & (chance.random(len(whole)) > FEW_LINKS)
            & ~lesson.is_content
        )
    is_left = np.zeros(len(page.tree), dtype=np.bool_)
    is_left[whole.nodes[~is_cut[whole.of_node]]] = True
    is_emptied = (page.tree.text_within > 0) & (page.tree.count_within(is_left) == 0)
    nodes = where(~page.tree.under(is_emptied))
    leaves = Leaves(_part_of(page.tree, nodes))
    is_content = lesson.is_content[whole.of_node[whole.nodes.searchsorted(nodes[leaves.first])]]
    wanted_words = sum(len(words_of(leaves.texts[leaf])) for leaf in where(is_content).tolist())
    weight = _weights(leaves, wanted_words)
    return Lesson(lesson.example, leaves, _described(page, leaves), is_content, weight, "shortened")


def _part_of(tree: Tree, nodes: Array) -> Tree:
    origin = tree.origin and tree.origin._replace(attribute=tree.origin.attribute[nodes])
    return replace(tree.take(nodes), origin=origin)
