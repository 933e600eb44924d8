"""Tell the markup that sets fields apart from the markup that only dresses one value.

A link that every record has, once, is a field. A link in the middle of some posts is part of the post.
Every array here has one entry for each path.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Ints, maxima, mix, where
from unstencil.columns.excerpt import Excerpt
from unstencil.language import Type, type_of
from unstencil.page import Gap, Hint, Tree, tags
from unstencil.records.align.paths import FEW_RECORDS, Paths

# Mean lengths, in characters, of an element's running text.
SENTENCE = 25
PARAGRAPH = 40
PROSE = 60
LONG_PROSE = 400

# Shares of the records, or of a path's elements.
RECURRING = 0.4
MOSTLY = 0.8
NEARLY_ALL = 0.9
PROSE_SHARE = 0.35  # of an element's text, which makes it prose

LONGEST_LEAF = 24  # characters
MOST_LINES = 4  # lines that are fields; more are one text

_PARAGRAPH = tags.any_of("p blockquote pre")
_PROSE_PART = tags.any_of("p blockquote pre code ul ol br table figure")
_ROW = tags.any_of("tr")
_OWN_MEANING = tags.any_of("a time img")


@dataclass(frozen=True)
class Markup:
    dissolves: Bools  # its text belongs to the value around it
    is_running: Bools  # it holds running text, in which links and images are not fields
    splits_lines: Bools  # each line of it is a value
    stands_out: Bools  # it is a field even inside running text, as `Read more` is


def read_markup(excerpt: Excerpt, paths: Paths) -> Markup:
    path = _Habits(excerpt, paths)
    is_paragraph = _paragraphs(excerpt, paths, path)
    own_text = path.sum_of_children(path.text * path.is_text)
    running = own_text + path.sum_of_children(path.text * is_paragraph)
    figures = path.sum_of_children(path.text * (path.tag == tags.CODE["figure"]))  # as code often is
    is_prose = (running >= PROSE * path.instances) & (running >= PROSE_SHARE * (path.text - figures))
    is_long_prose = is_prose & (running >= LONG_PROSE * path.instances)
    is_sentence = (own_text >= SENTENCE * path.instances) | (own_text > 0.5 * path.text)

    dissolves = _dresses_a_line(path, is_sentence, is_prose) | _is_part_of_prose(path, is_prose, is_long_prose)
    dissolves &= ~(path.is_glued_badge | path.is_label)
    dissolves |= (is_leaf := _calendar_leaves(excerpt, paths, path))[path.above]
    dissolves &= ~(path.is_root | path.is_text | path.hides | path.is_record_cell)

    is_break = path.tag == tags.CODE["br"]
    has_steady_lines = path.sum_of_children(is_break & path.is_steady) > 0
    has_few_lines = path.sum_of_children(is_break & (path.most <= MOST_LINES) & (path.presence >= NEARLY_ALL)) > 0
    has_fields = path.sum_of_children(path.is_once & ~dissolves & ~path.is_text & (path.text > 0)) > 0
    has_paragraphs = path.sum_of_children(is_paragraph & dissolves) > 0
    splits_lines = has_steady_lines | (has_few_lines & (has_fields | ~is_prose))
    splits_lines &= ~(is_leaf | has_paragraphs | is_long_prose | path.in_phrase | path.in_address)
    return Markup(dissolves, (is_prose | is_sentence) & ~path.has_header, splits_lines, path.is_button)


class _Habits:
    """How each path behaves across the records."""

    def __init__(self, excerpt: Excerpt, paths: Paths) -> None:
        tree, example, uses = excerpt.tree, paths.example, _uses(excerpt.tree)
        recurs = uses >= max(2, RECURRING * excerpt.count)  # so often that the template must have written the text
        self.tag, self.hints, self.hides = tree.tag[example], tree.hints[example], tree.hides[example]
        self.has_class = tree.token[example] != 0
        self.is_root = tree.parent[example] < 0
        self.is_text = self.tag == tags.TEXT
        self.is_inline = ~tags.BLOCK[self.tag] & ~self.is_text
        self.above = paths.of[tree.parent[example]]  # of no meaning for a root
        headings = excerpt.heading[example].tolist()
        self.is_record_cell = arrays.bools((heading is not None for heading in headings), len(paths))
        self.has_header = arrays.bools((isinstance(heading, str) for heading in headings), len(paths))
        self.in_heading = excerpt.in_heading[example]
        self.in_phrase = excerpt.in_phrase[example]
        self.in_address = tree.under(tree.hinted(Hint.ADDRESS))[example]

        self.instances = np.bincount(paths.of)
        group, eldest = arrays.classes_of(mix(tree.parent - excerpt.record * (tree.parent < 0), paths.of))
        holders = np.bincount(paths.of[eldest])
        self.most = maxima(paths.of[eldest], np.bincount(group), len(paths))  # under one parent
        self.presence = holders / np.where(self.is_root, excerpt.count, self.instances[self.above])
        self.is_steady = (self.presence >= NEARLY_ALL) & (self.instances >= 0.95 * self.most * holders)
        self.is_once = self.is_steady & (self.most == 1)

        fresh = tree.length * ~(recurs | tree.hidden)
        fresh_before = arrays.totals_before(fresh)
        self.text = paths.total(fresh_before[tree.end] - fresh_before[:-1])  # that the template did not write

        after = np.minimum(tree.end, len(tree) - 1)
        opens = (tree.gap >= Gap.CELL) | (tree.parent == np.arange(len(tree)) - 1)
        closes = (tree.gap[after] >= Gap.CELL) | (tree.end == tree.end[tree.parent])
        follows_words = arrays.preceding(fresh > 2, False) & (arrays.preceding(tree.parent, -1) == tree.parent)
        opens_line = paths.total(opens) > MOSTLY * self.instances
        self.ends_a_line = opens_line | (paths.total(closes) > MOSTLY * self.instances)
        self.amid_words = paths.total(~opens & ~closes & follows_words & (fresh[after] > 2)) > 0.5 * self.instances
        starts_fixed = paths.total(arrays.following(recurs, False)) > 0.7 * self.instances
        touches_a_word = (tree.gap[after] == Gap.NONE) & (tree.length[after] > 2) & (tree.text_within > 5)
        is_glued = paths.total(touches_a_word) > NEARLY_ALL * self.instances
        self.is_glued_badge = self.has_class & self.is_inline & opens_line & is_glued & ~self.is_steady
        # A few short texts that recur at the end of a title are a fact of their own, such as `Full time`.
        is_stock = paths.total(arrays.following(uses > 1, False) & (tree.end == np.arange(len(tree)) + 2))
        is_highlight = self.hints & int(Hint.HIGHLIGHT) != 0
        self.is_label = self.has_class & self.ends_a_line & self.in_phrase & ~is_highlight & (self.most == 1)
        self.is_label &= (is_stock > MOSTLY * self.instances) & (paths.total(tree.text_within) > 2 * self.instances)
        is_usual = (self.presence > 0.5) | (self.instances >= MOSTLY * max(excerpt.count, FEW_RECORDS + 1))
        self.is_caption = self.is_inline & starts_fixed & opens_line & is_usual
        self.is_button = (self.tag == tags.CODE["a"]) & starts_fixed & (paths.total(closes) == self.instances)
        self.is_button &= (self.instances >= MOSTLY * excerpt.count) & (self.instances <= excerpt.count)
        self.opens_its_parent = paths.total(tree.opens_parent) == self.instances
        self.is_badge = self.has_class & (self.most == 1) & self.ends_a_line & ~_PROSE_PART[self.tag]

    def sum_of_children(self, values: Array) -> Floats:
        return arrays.sums(self.above, values * ~self.is_root, len(self.above))


def _uses(tree: Tree) -> Ints:
    """For each text node, how many have the same text."""
    texts, uses = where(tree.is_text), np.zeros(len(tree), dtype=np.int64)
    numbers = arrays.number(tree.text[texts].tolist())[1]
    uses[texts] = np.bincount(numbers)[numbers]
    return uses


def _paragraphs(excerpt: Excerpt, paths: Paths, path: _Habits) -> Bools:
    """Paragraphs of one text, unlike those that each start with a caption."""
    found: Bools = _PARAGRAPH[path.tag] & ((path.most > 1) | ~path.has_class)
    found &= path.text >= PARAGRAPH * path.instances
    for each in where(found & (path.most > 1) & (path.most <= 2 * MOST_LINES)).tolist():
        openings = excerpt.tree.text.take(where(paths.of == each)[:40] + 1, mode="clip").tolist()
        captions = Counter(text.partition(":")[0] for text in openings if ":" in text[:30])
        found[each] = sum(count for count in captions.values() if count > 1) < RECURRING * len(openings)
    return found


def _calendar_leaves(excerpt: Excerpt, paths: Paths, path: _Habits) -> Bools:
    """A date that is drawn with its month in one box and its day in another."""
    tree, example, shown = excerpt.tree, paths.example, excerpt.shown
    parts = path.sum_of_children(tree.text_within[example] > 0)
    found = (parts > 1) & (tree.text_within[example] <= LONGEST_LEAF) & ~path.is_root & ~_ROW[path.tag]
    for each in where(found).tolist():
        first_and_last = where(paths.of == each)[[0, -1]].tolist()
        texts = (" ".join(shown.between(node, tree.end[node]).split()) for node in first_and_last)
        inner = tree.text[example[each] : tree.end[example[each]]].tolist()
        found[each] = any(map(str.isdigit, inner)) and all(type_of(text) == Type.DATE for text in texts)
    return np.asarray(found)


def _dresses_a_line(path: _Habits, is_sentence: Bools, is_prose: Bools) -> Bools:
    beside_text = (path.sum_of_children(path.is_text) > 0)[path.above]
    is_emphasis = (tags.EMPHASIS[path.tag] & ~path.has_class) | (path.hints & int(Hint.HIGHLIGHT) != 0)
    stands_apart = (path.is_once & path.ends_a_line) | path.is_caption
    stresses = is_emphasis & beside_text & (path.in_phrase | ~stands_apart)
    continues_title = path.in_phrase[path.above] & beside_text & ~_OWN_MEANING[path.tag]
    continues_title &= ~path.has_class | (path.in_heading & path.is_steady & ~path.is_caption)
    interrupts = path.amid_words & ~path.has_class & (is_prose[path.above] | ~path.is_steady)
    comes_and_goes = ~(path.is_steady | path.is_badge | path.is_caption)
    in_sentence = (is_sentence[path.above] & beside_text) | path.has_header[path.above]
    dresses = stresses | continues_title | interrupts | (comes_and_goes & in_sentence)
    return np.asarray(path.is_inline & dresses)


def _is_part_of_prose(path: _Habits, is_prose: Bools, is_long_prose: Bools) -> Bools:
    is_fixed_paragraph = path.is_steady & (path.most <= 2) & (path.instances > 4)
    is_regular = path.is_steady | (path.is_badge & (path.presence > 0.3))
    is_field = np.where(_PROSE_PART[path.tag], is_fixed_paragraph, is_regular)
    is_marked = path.has_class | tags.HEADING[path.tag] | (path.ends_a_line & (path.tag == tags.CODE["a"]))
    is_field &= is_marked | ~is_long_prose[path.above]
    is_field |= tags.HEADING[path.tag] & path.opens_its_parent & ~is_long_prose[path.above]
    is_picture = (path.text == 0) & (path.most == 1) & (path.presence > 0.5) & ~_PROSE_PART[path.tag]
    is_field |= is_picture & ~is_long_prose[path.above]
    return np.asarray(is_prose[path.above] & ~is_field & ~path.is_caption)
