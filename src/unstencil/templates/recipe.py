"""Where a template puts its content: selectors to keep and to drop, from the classifier's verdicts on a few pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from unstencil import arrays
from unstencil.arrays import Floats, where
from unstencil.blocks import Leaves
from unstencil.classifier import Verdicts, classify
from unstencil.page import Page, tags
from unstencil.page.pruning import split_off
from unstencil.templates.steps import Steps

RULE_COST = 0.004  # of a page's content: a rule must mend more than this
REPEATED = 0.6  # of the samples
SURE = 0.75  # repeated text stays content from this chance on, as "Parameters" does in a manual
HOPE = 0.65  # text that differs from page to page is likelier content than one page can show
MOST_HIDDEN = 0.1
DEEPEST = 40


@dataclass(frozen=True)
class Recipe:
    keep: str
    drop: str
    most_outside: int  # characters that a sample has outside its content


class _Zone(IntEnum):
    OUTSIDE = 0
    KEPT = 1
    DROPPED = 2


@dataclass
class _Place:
    """One path in the samples' merged tree. Weights are in shares of a page's content."""

    pages: set[int] = field(default_factory=set)
    gain: float = 0  # from keeping its own leaves
    children: dict[str, "_Place"] = field(default_factory=dict)
    best: list[float] = field(default_factory=list)  # the gain of its subtree, by its parent's zone
    turns: list[bool] = field(default_factory=list)  # whether that takes a rule here


def learn_recipe(pages: Sequence[Page]) -> Recipe | None:
    """None where selectors cannot tell the content, and the classifier must."""
    verdicts = [classify(page) for page in pages]
    holders = Counter(text for each in verdicts for text in set(each.leaves.texts))
    repeated = {text for text, count in holders.items() if count >= max(2, REPEATED * len(pages))}
    root, steps, hidden_share = _Place(), Steps(pages), 0.0
    for number, each in enumerate(verdicts):
        leaves, chance = each.leaves, _chances(each, repeated)
        size = leaves.length / max(leaves.length @ chance, 100) / len(pages)
        is_hidden = leaves.tree.hidden[leaves.first]
        hidden_share += (size * each.kept * chance)[is_hidden].sum()
        _add(root, number, leaves, (2 * chance - 1) * size * ~is_hidden, steps)
    _solve(root, least_pages=max(2, len(pages) // 3))
    rules = list(_rules(root, "body", _Zone.OUTSIDE))
    keep, drop = (
        ", ".join(selector for zone, selector in rules if zone == wanted) for wanted in (_Zone.KEPT, _Zone.DROPPED)
    )
    if not keep or hidden_share > MOST_HIDDEN:
        return None
    return Recipe(keep, drop, max(split_off(page, keep, drop)[1] for page in pages))


def _chances(verdicts: Verdicts, repeated: set[str]) -> Floats:
    is_repeated = arrays.bools(map(repeated.__contains__, verdicts.leaves.texts))
    chance = np.maximum(verdicts.chance, 0.6 * verdicts.kept)
    return np.where(is_repeated, chance * (chance >= SURE), chance**HOPE)


def _add(root: _Place, page: int, leaves: Leaves, gain: Floats, steps: Steps) -> None:
    tree = leaves.tree
    shown = (leaves.before[tree.end] > leaves.before[:-1]) & ~tree.is_text & ~tree.hidden & (tree.depth <= DEEPEST)
    shown &= (tree.count_within(leaves.is_block) > 0) & ~arrays.below(
        tags.PREFORMATTED[tree.tag] | leaves.data_tables, tree.end
    )
    shown[0] = True
    own_gain = arrays.sums(arrays.nearest(shown, tree.parent)[leaves.owner], gain, len(tree))
    elements = where(shown)[1:]
    places = {0: root}
    root.pages.add(page)
    root.gain += own_gain[0]
    described = (
        elements.tolist(),
        tree.parent[elements].tolist(),
        steps.of(tree, elements),
        own_gain[elements].tolist(),
    )
    for element, parent, step, own in zip(*described, strict=True):
        siblings = places[parent].children
        place = places[element] = siblings.get(step) or siblings.setdefault(step, _Place())
        place.pages.add(page)
        place.gain += own


def _solve(place: _Place, least_pages: int) -> None:
    """Bottom up: the rules that gain most, less their cost. A rule moves its subtree on to the next zone."""
    staying = [0.0, place.gain, 0.0]
    for child in place.children.values():
        _solve(child, least_pages)
        staying = [total + gain for total, gain in zip(staying, child.best, strict=True)]
    turning = [staying[1] - RULE_COST, staying[2] - RULE_COST, 0.0]
    place.turns = [len(place.pages) >= least_pages and turn > stay for turn, stay in zip(turning, staying, strict=True)]
    place.best = [turn if turns else stay for turn, stay, turns in zip(turning, staying, place.turns, strict=True)]


def _rules(place: _Place, selector: str, zone: _Zone) -> Iterator[tuple[_Zone, str]]:
    if place.turns[zone]:
        zone = _Zone(zone + 1)
        yield zone, selector
    for step, child in place.children.items() if zone != _Zone.DROPPED else ():
        yield from _rules(child, f"{selector} > {step}", zone)
