"""Tell the markup that sets fields apart from the markup that only dresses one value.

A link that every record has, once, is a field. A link in the middle of some posts is part of the post.
Every array here has one entry for each route.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, maxima, mix, where
from unstencil.page import Gap, Hint, tags
from unstencil.records.align.excerpt import Excerpt
from unstencil.records.align.routes import Routes

# Mean lengths, in characters, of an element's running text.
SENTENCE = 25
PARAGRAPH = 40
PROSE = 60
LONG_PROSE = 400

MOST_LINES = 4  # lines that are fields; more are one text

_PARAGRAPH = tags.any_of("p blockquote pre")
_PROSE_PART = tags.any_of("p blockquote pre code ul ol br table figure")
_OWN_MEANING = tags.any_of("a time img")
_PHRASE = tags.HEADING | tags.any_of("a")


@dataclass(frozen=True)
class Flow:
    dissolves: Bools  # its text belongs to the value around it
    is_running: Bools  # it holds running text, in which links and images are not fields
    splits_lines: Bools  # each line of it is a value


def find_flow(excerpt: Excerpt, routes: Routes, recurs: Bools) -> Flow:
    """`recurs` marks the text nodes that many records share, such as captions."""
    route = _Habits(excerpt, routes, recurs)
    is_paragraph = _paragraphs(excerpt, routes, route)
    own_text = route.sum_of_children(route.text * route.is_text)
    running = own_text + route.sum_of_children(route.text * is_paragraph)
    figures = route.sum_of_children(route.text * (route.tag == tags.CODE["figure"]))  # as code often is
    is_prose = (running >= PROSE * route.instances) & (running >= 0.35 * (route.text - figures))
    is_long_prose = is_prose & (running >= LONG_PROSE * route.instances)
    is_sentence = (own_text >= SENTENCE * route.instances) | (own_text > 0.5 * route.text)

    dissolves = _dresses_a_line(route, is_sentence, is_prose) | _is_part_of_prose(route, is_prose, is_long_prose)
    dissolves &= ~(route.is_root | route.is_text | route.hides | route.is_record_cell | route.is_glued_badge)

    is_break = route.tag == tags.CODE["br"]
    has_steady_lines = route.sum_of_children(is_break & route.is_steady) > 0
    has_few_lines = route.sum_of_children(is_break & (route.most <= MOST_LINES) & (route.presence >= 0.9)) > 0
    has_fields = route.sum_of_children(route.is_once & ~dissolves & ~route.is_text & (route.text > 0)) > 0
    has_paragraphs = route.sum_of_children(is_paragraph & dissolves) > 0
    splits_lines = has_steady_lines | (has_few_lines & (has_fields | ~is_prose))
    splits_lines &= ~(has_paragraphs | is_long_prose | route.in_phrase | route.in_address)
    return Flow(dissolves, (is_prose | is_sentence) & ~route.has_header, splits_lines)


class _Habits:
    """How each route behaves across the records."""

    def __init__(self, excerpt: Excerpt, routes: Routes, recurs: Bools) -> None:
        tree, example = excerpt.tree, routes.example
        self.tag, self.hints, self.hides = tree.tag[example], tree.hints[example], tree.hides[example]
        self.has_class = tree.token[example] != 0
        self.is_root = tree.parent[example] < 0
        self.is_text = self.tag == tags.TEXT
        self.is_inline = ~tags.BLOCK[self.tag] & ~self.is_text
        self.above = routes.of[tree.parent[example]]  # of no meaning for a root
        headings = excerpt.heading[example].tolist()
        self.is_record_cell = arrays.bools((heading is not None for heading in headings), len(routes))
        self.has_header = arrays.bools((isinstance(heading, str) for heading in headings), len(routes))
        self.in_heading = tree.under(tags.HEADING[tree.tag])[example]
        self.in_phrase = tree.under(_PHRASE[tree.tag])[example]
        self.in_address = tree.under(tree.hinted(Hint.ADDRESS))[example]

        self.instances = np.bincount(routes.of)
        family, eldest = arrays.classes_of(mix(tree.parent - excerpt.record * (tree.parent < 0), routes.of))
        holders = np.bincount(routes.of[eldest])
        self.most = maxima(routes.of[eldest], np.bincount(family), len(routes))  # under one parent
        self.presence = holders / np.where(self.is_root, excerpt.count, self.instances[self.above])
        self.is_steady = (self.presence >= 0.9) & (self.instances >= 0.95 * self.most * holders)
        self.is_once = self.is_steady & (self.most == 1)

        fresh = tree.length * ~(recurs | tree.hidden)
        fresh_before = arrays.totals_before(fresh)
        self.text = routes.total(fresh_before[tree.end] - fresh_before[:-1])  # that the template did not write

        after = np.minimum(tree.end, len(tree) - 1)
        opens = (tree.gap >= Gap.CELL) | (tree.parent == np.arange(len(tree)) - 1)
        closes = (tree.gap[after] >= Gap.CELL) | (tree.end == tree.end[tree.parent])
        follows_words = arrays.preceding(fresh > 2, False) & (arrays.preceding(tree.parent, -1) == tree.parent)
        opens_line = routes.total(opens) > 0.8 * self.instances
        self.ends_a_line = opens_line | (routes.total(closes) > 0.8 * self.instances)
        self.amid_words = routes.total(~opens & ~closes & follows_words & (fresh[after] > 2)) > 0.5 * self.instances
        starts_fixed = routes.total(arrays.following(recurs, False)) > 0.7 * self.instances
        touches_a_word = (tree.gap[after] == Gap.NONE) & (tree.length[after] > 2) & (tree.text_within > 5)
        is_glued = routes.total(touches_a_word) > 0.9 * self.instances
        self.is_glued_badge = self.has_class & self.is_inline & opens_line & is_glued & ~self.is_steady
        self.is_caption = self.is_inline & starts_fixed & opens_line & (self.presence > 0.5)
        self.is_badge = self.has_class & (self.most == 1) & self.ends_a_line & ~_PROSE_PART[self.tag]

    def sum_of_children(self, values: Array) -> Floats:
        return arrays.sums(self.above, values * ~self.is_root, len(self.above))


def _paragraphs(excerpt: Excerpt, routes: Routes, route: _Habits) -> Bools:
    """Paragraphs of one text, unlike those that each start with a caption."""
    found: Bools = _PARAGRAPH[route.tag] & ((route.most > 1) | ~route.has_class)
    found &= route.text >= PARAGRAPH * route.instances
    for each in where(found & (route.most > 1) & (route.most <= 2 * MOST_LINES)).tolist():
        openings = excerpt.tree.text.take(where(routes.of == each)[:40] + 1, mode="clip").tolist()
        captions = Counter(text.partition(":")[0] for text in openings if ":" in text[:30])
        found[each] = sum(count for count in captions.values() if count > 1) < 0.4 * len(openings)
    return found


def _dresses_a_line(route: _Habits, is_sentence: Bools, is_prose: Bools) -> Bools:
    beside_text = (route.sum_of_children(route.is_text) > 0)[route.above]
    is_emphasis = (tags.EMPHASIS[route.tag] & ~route.has_class) | (route.hints & int(Hint.HIGHLIGHT) != 0)
    stands_apart = (route.is_once & route.ends_a_line) | route.is_caption
    stresses = is_emphasis & beside_text & (route.in_phrase | ~stands_apart)
    continues_title = route.in_phrase[route.above] & beside_text & ~_OWN_MEANING[route.tag]
    continues_title &= ~route.has_class | (route.in_heading & route.is_steady & ~route.is_caption)
    interrupts = route.amid_words & ~route.has_class & (is_prose[route.above] | ~route.is_steady)
    comes_and_goes = ~(route.is_steady | route.is_badge | route.is_caption)
    in_sentence = (is_sentence[route.above] & beside_text) | route.has_header[route.above]
    dresses = stresses | continues_title | interrupts | (comes_and_goes & in_sentence)
    return np.asarray(route.is_inline & dresses)


def _is_part_of_prose(route: _Habits, is_prose: Bools, is_long_prose: Bools) -> Bools:
    is_fixed_paragraph = route.is_steady & (route.most <= 2) & (route.instances > 4)
    is_regular = route.is_steady | (route.is_badge & (route.presence > 0.3))
    is_field = np.where(_PROSE_PART[route.tag], is_fixed_paragraph, is_regular)
    is_marked = route.has_class | tags.HEADING[route.tag] | (route.ends_a_line & (route.tag == tags.CODE["a"]))
    is_field &= is_marked | ~is_long_prose[route.above]
    is_picture = (route.text == 0) & (route.most == 1) & (route.presence > 0.5) & ~_PROSE_PART[route.tag]
    is_field |= is_picture & ~is_long_prose[route.above]
    return np.asarray(is_prose[route.above] & ~is_field & ~route.is_caption)
