"""A listing keeps its items. The classifier, which has seen mostly prose, may take them for links to other pages."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Floats
from unstencil.content.blocks import Leaves
from unstencil.page import Hint, Page, Role
from unstencil.records.find.regions import Search, main_region

SURE = 3.5  # the record finder's margin
FEWEST_ITEMS = 5
LONGEST_INTRODUCTION = 2000  # characters
SHORTEST_ITEM = 12
COMPLETE = 0.9  # of the records; where more have something kept, the classifier has seen the list
POSSIBLE = 0.15  # the least mean chance of its text
DROPPED = 0.2  # of the kept text

_ELSEWHERE = Role.FURNITURE | Role.BROWSING | int(Hint.RELATED)


def with_records(page: Page, leaves: Leaves, kept: Bools, chance: Floats) -> Bools:
    """Add the page's main list, if it surely has one."""
    if not _may_have_lost_items(page, leaves, kept) or not len(region := main_region(Search(page), SURE)):
        return kept
    inside, record = arrays.spans(leaves.before[region.start], leaves.before[region.stop])
    is_possible = chance[inside] @ leaves.length[inside] > POSSIBLE * leaves.length[inside].sum()
    if is_possible and np.count_nonzero(np.bincount(record, kept[inside])) <= COMPLETE * len(region):
        kept[inside] |= ~(leaves.hidden | leaves.is_control)[inside]
    return kept


def _may_have_lost_items(page: Page, leaves: Leaves, kept: Bools) -> bool:
    """Finding records would add half to the time of a page, so few pages are searched."""
    kept_length = leaves.length[kept].sum()
    if kept_length > LONGEST_INTRODUCTION or page.meta.get("og:type") in {"article", "product"}:
        return False
    is_elsewhere = (page.tree.inherited_hints[leaves.first] & _ELSEWHERE != 0) | leaves.hidden
    is_lost = (
        ~kept
        & ~is_elsewhere
        & (leaves.length > SHORTEST_ITEM)
        & (np.bincount(leaves.field)[leaves.field] >= FEWEST_ITEMS)
    )
    return bool(leaves.length[is_lost].sum() > DROPPED * kept_length)
