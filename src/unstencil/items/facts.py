"""An item's captioned facts: `Weight: 2 kg`, a term and its definition, a row of a table of two columns."""

from collections.abc import Iterator

import numpy as np

from unstencil.arrays import Bools, ints, where
from unstencil.columns.captions import attach_captions
from unstencil.columns.excerpt import Excerpt, lift
from unstencil.columns.names import as_name
from unstencil.columns.values import PUNCTUATION, Kind, Value, trimmed
from unstencil.items.candidates import Evidence
from unstencil.page import Gap, Hint, Role, tags

MOST_FACTS = 60
LONGEST_FACT = 200
MOST_CAPTION_WORDS = 5
BEFORE_TITLE = 8  # texts

_ELSEWHERE = (Role.ASIDE & ~int(Hint.SIDEBAR)) | Role.CONTROL | int(Hint.COMMENT | Hint.FILTER | Hint.CAROUSEL)
_NO_FACT = tags.any_of("button label thead")
_FORM = int(Hint.FORM)  # a shop's form may hold the whole item


def facts_of(evidence: Evidence) -> dict[str, str]:
    """By the caption as a name. A caption that the page uses twice belongs to a list of other things."""
    view, tree = evidence.view, evidence.view.tree
    first = view.nodes[max(evidence.around.place - BEFORE_TITLE, 0)]
    is_own = (evidence.around.hints & (_ELSEWHERE & ~_FORM) == 0) & ~tree.under(_NO_FACT[tree.tag])
    is_own &= ~evidence.around.of_others
    is_own[:first] = False
    excerpt = lift(view.page, ints([0]), tree.end[:1])
    values = list(_lines(excerpt, is_own))
    for value, caption in _in_rows(excerpt, values):
        value.caption, caption.text = caption.text.rstrip(":： "), ""
    places: dict[str, list[list[Value]]] = {}
    previous = None
    for value in attach_captions(excerpt, [each for each in values if each.text]):
        if name := as_name(value.caption) if len(value.caption.split()) <= MOST_CAPTION_WORDS else "":
            if previous and previous.caption == value.caption:
                places[name][-1].append(value)
            else:
                places.setdefault(name, []).append([value])
        previous = value
    texts = {name: {", ".join(each.text for each in place) for place in found} for name, found in places.items()}
    facts = ((name, min(found)) for name, found in texts.items() if len(found) == 1)
    return dict([(name, text) for name, text in facts if len(text) <= LONGEST_FACT][:MOST_FACTS])


def _lines(excerpt: Excerpt, is_own: Bools) -> Iterator[Value]:
    """A value for each line or cell. Each has a path of its own, since one page has nothing to compare it with."""
    tree, text = excerpt.tree, excerpt.shown
    nodes = text.nodes[is_own[text.nodes]]
    if not len(nodes):
        return
    is_term = tree.hints[tree.parent[nodes]] & int(Hint.CAPTION) != 0
    starts = np.concatenate([[True], (tree.gaps_between(nodes) >= Gap.CELL) | (is_term[1:] != is_term[:-1])])
    starts[1:] |= np.diff(text.nodes.searchsorted(nodes)) > 1
    ends = nodes[np.append(where(starts)[1:], len(nodes)) - 1] + 1
    for path, (node, end) in enumerate(zip(nodes[starts].tolist(), ends.tolist(), strict=True)):
        value = Value(
            0, Kind.TEXT, text.between(node, end), int(text.offset[node]), node, end, int(tree.parent[node]), path
        )
        value.cut_to(*trimmed(value.text))
        if value.text not in PUNCTUATION:
            yield value


def _in_rows(excerpt: Excerpt, values: list[Value]) -> Iterator[tuple[Value, Value]]:
    """The value and the caption of each row of a table that has just these two."""
    tree = excerpt.tree
    starts = ints(value.node for value in values)
    rows = where(tree.is_tag("tr") & (tree.count_within(tags.CELL[tree.tag]) == 2))
    for first, stop in zip(
        starts.searchsorted(rows).tolist(), starts.searchsorted(tree.end[rows]).tolist(), strict=True
    ):
        if stop - first == 2 and not any(map(str.isdigit, values[first].text[:1])):
            yield values[first + 1], values[first]
