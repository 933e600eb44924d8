"""Where a template puts its content: selectors to keep and to drop, from the classifier's verdicts on a few pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import compress, islice, tee

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Floats, where
from unstencil.content.blocks import Leaves
from unstencil.content.classifier import Verdicts
from unstencil.language.pieces import has_price
from unstencil.page import Hint, Page, Role, tags
from unstencil.page.notation import in_plain_notation
from unstencil.page.pruning import chosen_nodes, letters_outside
from unstencil.templates.judging import judge
from unstencil.templates.repeats import notices_in, without_versions
from unstencil.templates.steps import Steps

RULE_COST = 0.004  # of a page's content: a rule must mend more than this
REPEATED = 0.6  # of the samples
SURE = 0.75  # repeated text stays content from this chance on, as "Parameters" does in a manual
HOPE = 0.55  # text that differs from page to page is likelier content than one page can show
MOST_HIDDEN = 0.1
FEWEST_FOR_NOTICES = 3  # pages
DEEPEST = 40
AMID = 0.55  # the least chance of a page's own text amid its content
STRUCTURE = 0.7  # and of a heading or a cell there, even one that pages repeat
KEEP_COST = 0.03  # one wide rule suits unseen pages better than many narrow ones
PROSE_RULE_COST = 0.05  # authors use these tags as they like, so a few pages say little about the next

_STRUCTURE = tags.HEADING | tags.any_of("dt dd th td pre")
_PLAIN_PROSE = re.compile(r"(?:p|ul|ol|li|dl|dt|dd|pre|blockquote|h[2-6])(?::not|#)")
_FURNITURE = Role.ASIDE | Role.BYLINE | int(Hint.COMMENT | Hint.CAROUSEL)


@dataclass(frozen=True)
class Recipe:
    keep: str
    drop: str
    most_outside: int  # letters that a sample has outside its content
    opens_tabs: bool  # whether hidden blocks are content too
    has_prices: bool  # which may come in pieces, so that spans matter
    notices: Sequence[str] = ()  # texts to leave out that no selector tells from the content


class _Zone(IntEnum):
    OUTSIDE = 0
    KEPT = 1
    DROPPED = 2


@dataclass
class _Place:
    """One path in the samples' merged tree. Weights are in shares of a page's content."""

    pages: set[int] = field(default_factory=set)
    gain: float = 0  # from keeping its own leaves
    children: defaultdict[str, "_Place"] = field(default_factory=lambda: defaultdict(_Place))
    best: list[float] = field(default_factory=list)  # the gain of its subtree, by its parent's zone
    turns: list[bool] = field(default_factory=list)  # whether that takes a rule here


def learn_recipe(samples: Sequence[Page], enough: int) -> Recipe | None:
    """From `enough` samples with content. None where selectors cannot tell the content, and the classifier must."""
    unjudged, judged = tee(map(in_plain_notation, samples))
    verdicts = judge(unjudged, enough)
    pages = list(islice(judged, len(verdicts)))
    distinct = without_versions(verdicts)
    holders = Counter(text for each in distinct for text in set(each.leaves.texts))
    repeated = {text for text, count in holders.items() if count >= max(2, REPEATED * len(distinct))}
    on_all = {text for text in repeated if holders[text] == len(distinct) >= FEWEST_FOR_NOTICES}
    notices = set.intersection(*(notices_in(each, on_all, repeated) for each in distinct))
    shares = [each.leaves.length * each.kept * each.chance for each in verdicts]
    hidden = [
        arrays.ratio(share[_is_hidden(each)].sum(), share.sum()) for share, each in zip(shares, verdicts, strict=True)
    ]
    root, steps, opens_tabs = _Place(), Steps(pages), bool(np.median(hidden) > MOST_HIDDEN)
    for number, each in enumerate(verdicts):
        leaves, chance = each.leaves, _chances(each, repeated, notices)
        size = leaves.length / max(float(leaves.length @ chance), 100) / len(pages)
        _add(root, number, leaves, (2 * chance - 1) * size * (opens_tabs | ~_is_hidden(each)), steps)
    _solve(root, least_pages=max(2, len(pages) // 3))
    rules = list(_rules(root, "body", _Zone.OUTSIDE))
    keep, drop = (
        ", ".join(selector for zone, selector in rules if zone == wanted) for wanted in (_Zone.KEPT, _Zone.DROPPED)
    )
    if not keep:
        return None
    kept = ((each.leaves.tree, each.leaves.nodes[each.kept[each.leaves.of_node]]) for each in verdicts)
    has_prices = any(has_price(tree, nodes) for tree, nodes in kept)
    chosen = [chosen_nodes(page, keep, drop) for page in pages]
    most_outside = max(map(letters_outside, (page.tree for page in pages), chosen))
    leaves = verdicts[0].leaves
    still_inside = notices.intersection(compress(leaves.texts, chosen[0][leaves.first]))
    return Recipe(keep, drop, most_outside, opens_tabs, has_prices, sorted(still_inside))


def _is_hidden(verdicts: Verdicts) -> Bools:
    return verdicts.leaves.tree.hidden[verdicts.leaves.first]


def _chances(verdicts: Verdicts, repeated: set[str], notices: set[str]) -> Floats:
    """Other pages tell more than one can: what they repeat is template, unless it gives the content its structure."""
    leaves, tree = verdicts.leaves, verdicts.leaves.tree
    is_repeated = arrays.bools(map(repeated.__contains__, leaves.texts))
    # Every page of a listing has its "In stock" and its brands.
    is_repeated &= ~(verdicts.kept & _varies_within_a_list(leaves))
    chance = np.maximum(verdicts.chance, 0.6 * verdicts.kept)
    chance = np.where(is_repeated, chance * (chance >= SURE), chance**HOPE)
    is_amid = _amid_content(leaves, verdicts.kept & ~is_repeated, ~is_repeated)
    least = np.where(_STRUCTURE[tree.tag[leaves.owner]], STRUCTURE, AMID * ~is_repeated)
    return np.asarray(np.maximum(chance, is_amid * least) * ~arrays.bools(map(notices.__contains__, leaves.texts)))


def _varies_within_a_list(leaves: Leaves) -> Bools:
    """The leaves of a field that has several texts, some of which it has several times."""
    field, firsts = leaves.field, arrays.classes_of(arrays.mix(leaves.field, arrays.number(leaves.texts)[1]))[1]
    distinct = np.bincount(field[firsts])
    return np.asarray(((distinct > 1) & (np.bincount(field) > distinct))[field])


def _amid_content(leaves: Leaves, kept: Bools, is_own: Bools) -> Bools:
    """The leaves in `<main>`, or from the title to the end of the content, less those marked as something else."""
    tree = leaves.tree
    has_begun = np.logical_or.accumulate(kept | (tree.is_tag("h1")[leaves.owner] & is_own))
    is_inside = has_begun & np.logical_or.accumulate(kept[::-1])[::-1] | tree.under(tree.is_tag("main"))[leaves.first]
    hints = tree.inherit(tree.hints * (3 * tree.text_within < tree.text_within[0]))[leaves.first]
    return np.asarray(is_inside & (hints & _FURNITURE == 0) & ~leaves.is_control)


def _add(root: _Place, page: int, leaves: Leaves, gain: Floats, steps: Steps) -> None:
    tree = leaves.tree
    shown = (leaves.before[tree.end] > leaves.before[:-1]) & ~tree.is_text & (tree.depth <= DEEPEST)
    shown &= (tree.count_within(leaves.is_block) > 0) & ~arrays.below(
        tags.PREFORMATTED[tree.tag] | leaves.data_tables, tree.end
    )
    shown[0] = True
    own_gain = arrays.sums(arrays.nearest(shown, tree.parent)[leaves.owner], gain, len(tree))
    elements, step = where(shown), np.zeros(len(tree), dtype=np.uint64)
    written, step[elements] = arrays.number(steps.of(tree, elements))
    # The items of a list share a path, so only the first of them is visited.
    path = np.zeros(len(tree), dtype=np.int64)
    path[elements], firsts = arrays.classes_of(tree.paths(step)[elements])
    visited = np.sort(elements[firsts])[1:]
    places = {int(path[0]): root}
    for own, parent, number in np.stack(
        [path[visited], path[tree.parent[visited]], step[visited].view(np.int64)]
    ).T.tolist():
        places[own] = places[parent].children[written[number]]
    gains = np.bincount(path[elements], own_gain[elements]).tolist()
    for own, place in places.items():
        place.pages.add(page)
        place.gain += gains[own]


def _solve(place: _Place, least_pages: int, step: str = "body") -> None:
    """Bottom up: the rules that gain most, less their cost. A rule moves its subtree on to the next zone."""
    cost, is_title = PROSE_RULE_COST if _PLAIN_PROSE.match(step) else RULE_COST, step.startswith("h1")
    staying = [0.0, place.gain, 0.0]
    for child_step, child in place.children.items():
        _solve(child, least_pages, child_step)
        staying = [total + gain for total, gain in zip(staying, child.best, strict=True)]
    turning = [staying[1] - max(cost, KEEP_COST * (not is_title)), staying[2] - cost, 0.0]
    place.turns = [len(place.pages) >= least_pages and turn > stay for turn, stay in zip(turning, staying, strict=True)]
    place.best = [turn if turns else stay for turn, stay, turns in zip(turning, staying, place.turns, strict=True)]


def _rules(place: _Place, selector: str, zone: _Zone) -> Iterator[tuple[_Zone, str]]:
    if place.turns[zone]:
        zone = _Zone(zone + 1)
        yield zone, selector
    for step, child in place.children.items() if zone != _Zone.DROPPED else ():
        yield from _rules(child, f"{selector} > {step}", zone)
