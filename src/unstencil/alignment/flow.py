"""Tell the markup that sets fields apart from the markup that only dresses one value.

A link that every record has, once, is a field. A link in the middle of some posts is part of the post.
"""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.alignment.excerpt import Excerpt
from unstencil.alignment.routes import Routes
from unstencil.arrays import Bools, maxima, mix, ratio, where
from unstencil.page import Gap, Hint, tags

SENTENCE = 25  # characters of its own from which an element holds running text
PROSE = 60
MOST_LINES = 4  # lines that are fields; more are one text

_PARAGRAPH = tags.any_of("p blockquote pre")
_PROSE_PART = tags.any_of("p blockquote pre code ul ol br table figure")
_OWN_MEANING = tags.any_of("a time img")
_ONE_PHRASE = tags.HEADING | tags.any_of("a")


@dataclass(frozen=True)
class Flow:
    """One entry for each route."""

    dissolves: Bools  # its text belongs to the value around it
    is_prose: Bools  # links and images in it are not fields
    splits_lines: Bools  # each line of it is a value


def find_flow(excerpt: Excerpt, routes: Routes, recurs: Bools) -> Flow:
    """`recurs` marks the text nodes that many records share, such as captions."""
    tree, example, size = excerpt.tree, routes.example, len(routes)
    tag, hints, has_class = tree.tag[example], tree.hints[example], tree.token[example] != 0
    is_root = tree.parent[example] < 0
    above = routes.of[tree.parent[example]]  # of no meaning for a root

    instances = np.bincount(routes.of)
    family, eldest = arrays.classes_of(mix(tree.parent - excerpt.record * (tree.parent < 0), routes.of))
    holders = np.bincount(routes.of[eldest])
    most = maxima(routes.of[eldest], np.bincount(family), size)
    presence = holders / np.where(is_root, excerpt.count, instances[above])
    is_steady = (presence >= 0.9) & (instances >= 0.95 * most * holders)

    fresh = tree.length * ~(recurs | tree.hidden)
    fresh_before = arrays.totals_before(fresh)
    text = routes.total(fresh_before[tree.end] - fresh_before[:-1])
    is_text = tag == tags.TEXT
    own_text = arrays.sums(above, text * (is_text & ~is_root), size)
    has_own_text = np.bincount(above, is_text & ~is_root, size) > 0
    is_paragraph = _PARAGRAPH[tag] & ~is_root & ((most > 1) | ~has_class) & (text >= 40 * instances)
    running = own_text + arrays.sums(above, text * is_paragraph, size)
    is_prose = (running >= PROSE * instances) & (running >= 0.35 * text)
    is_sentence = (own_text >= SENTENCE * instances) | (own_text > 0.5 * text)
    is_cell = arrays.bools((isinstance(heading, str) for heading in excerpt.heading[example].tolist()), size)

    opens_line, closes_line, amid_words = _places_in_line(excerpt, routes, fresh > 2, instances)
    inline = ~tags.BLOCK[tag] & ~is_text
    emphasis = (tags.EMPHASIS[tag] & ~has_class) | (hints & int(Hint.HIGHLIGHT) != 0)
    in_phrase = tree.under(_ONE_PHRASE[tree.tag])[example]
    is_caption = ratio(routes.total(recurs[np.minimum(np.arange(len(tree)) + 1, len(tree) - 1)]), instances) > 0.7
    stands_apart = is_steady & (most == 1) & (opens_line | closes_line)
    is_badge = has_class & (most == 1) & (opens_line | closes_line) & ~_PROSE_PART[tag]

    dissolves = (
        emphasis & has_own_text[above] & (in_phrase | ~(stands_apart | (is_caption & opens_line & (presence > 0.5))))
    )
    dissolves |= inline & ~has_class & has_own_text[above] & _ONE_PHRASE[tag[above]] & ~_OWN_MEANING[tag]
    dissolves |= inline & ~has_class & amid_words & (is_prose[above] | ~is_steady)
    dissolves |= (
        inline
        & (is_sentence | is_cell)[above]
        & ~is_steady
        & ~is_badge
        & ~(is_caption & opens_line)
        & (has_own_text[above] | is_cell[above])
    )
    is_field = np.where(
        _PROSE_PART[tag], is_steady & (most <= 2) & (instances > 4), is_steady | (is_badge & (presence > 0.3))
    )
    in_prose = is_prose[above] & ~is_field & ~(is_caption & inline & opens_line & (presence > 0.5))
    dissolves = (
        (dissolves | in_prose)
        & ~is_root
        & ~is_text
        & ~tree.hides[example]
        & ~(tags.CELL[tag] & is_root[above])
        & ~is_cell
    )

    breaks = where((tag == tags.CODE["br"]) & ~is_root)
    splits_lines = np.ones(size, dtype=np.bool_)
    splits_lines[above[breaks]] = is_steady[breaks] | ((most[breaks] <= MOST_LINES) & (presence[breaks] >= 0.9))
    splits_lines[above[is_paragraph & dissolves]] = False
    splits_lines &= ~in_phrase & (tree.inherited_hints[example] & int(Hint.ADDRESS) == 0)
    splits_lines[
        is_prose
        & (np.bincount(above, is_steady & (most == 1) & ~dissolves & ~is_text & (text > 0) & ~is_root, size) == 0)
        & (np.bincount(above[breaks], ~is_steady[breaks], size) > 0)
    ] = False
    return Flow(
        dissolves, (is_prose | is_sentence) & ~is_cell, splits_lines & (np.bincount(above[breaks], minlength=size) > 0)
    )


def _places_in_line(excerpt: Excerpt, routes: Routes, is_words: Bools, instances: arrays.Ints) -> tuple[Bools, ...]:
    """For each route, whether it mostly opens a line, mostly closes one, and often has words on both sides."""
    tree = excerpt.tree
    after = np.minimum(tree.end, len(tree) - 1)
    opens = (tree.gap >= Gap.CELL) | (tree.parent == np.arange(len(tree)) - 1)
    closes = (tree.gap[after] >= Gap.CELL) | (tree.end == tree.end[tree.parent])
    follows_words = arrays.preceding(is_words, False) & (arrays.preceding(tree.parent, -1) == tree.parent)
    amid = ~opens & ~closes & follows_words & is_words[after]
    return (
        routes.total(opens) > 0.8 * instances,
        routes.total(closes) > 0.8 * instances,
        routes.total(amid) > 0.5 * instances,
    )
