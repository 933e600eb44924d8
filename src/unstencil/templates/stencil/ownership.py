"""Which slots are about the page's own item, and not about its menus, its neighbours or other items."""

import re
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints
from unstencil.columns.captions import is_caption
from unstencil.columns.names import as_name
from unstencil.items.keys import text_key
from unstencil.language.words.pagers import BACK, NEXT
from unstencil.page import Hint, Role, tags
from unstencil.templates.stencil.places import Branch, Fixed, Loop, Place, Slot
from unstencil.templates.stencil.siblings import members
from unstencil.templates.stencil.spans import Shown, Span, is_in_article

LONGEST_TITLE = 200
LITTLE_ELSE = 25  # characters
JUDGED = 4  # instances
USUAL = 0.35  # of the pages
MANY_TWINS = 3
MAIN_LIST = 0.5  # of what varies on the page
SHORT_MEMBER = 40  # characters of a tag or a name
MOST_NAMES = 12

_ASIDE = Role.ASIDE & ~int(Hint.SIDEBAR)
_LABELS = frozenset("b strong td h2 h3 h4 h5 h6".split())
_PAGER = re.compile(rf"(?:{NEXT}|{BACK})(?: \w+)?")
_COLONS = (":", "：")


@dataclass(eq=False)
class OwnSlot:
    """A slot that may become a column."""

    slot: Slot
    caption: str = ""
    beside: str = ""  # fixed words on its line
    heading: str = ""  # the fixed heading just over it
    is_title: bool = False
    others: tuple[Slot, ...] = ()  # where other pages have the same fact
    within: Loop | None = None  # the plain list of which it is the members

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (self.slot, *self.others)


def own_slots(root: Place, *, in_loop: bool = False) -> list[OwnSlot]:
    """In reading order, each with the fixed words that may name it."""
    slots = _with_captions(root)
    if in_loop:
        return slots
    title = max(filter(_may_be_title, slots), key=_title_evidence, default=None)
    if title and _title_evidence(title) > 1:
        title.is_title = True
        for other in (each for each in slots if _may_be_title(each) and _is_first_heading(each.slot.instances[0])):
            if _values(other).keys().isdisjoint(_values(title)):
                title.others += (other.slot,)
    titles = title.slots if title and title.is_title else ()
    judge = _Judge(slots, titles)
    if len(root.instances) > JUDGED:  # what one page of many has, with no caption, is no field of the template
        slots = [each for each in slots if each.caption or len(each.slot.instances) > 1]
    return _joined([each for each in slots if each.is_title or (each.slot not in titles and judge.is_own(each))])


def _values(own: OwnSlot) -> dict[Shown, str | None]:
    return {span.shown: slot.value(span) for slot in own.slots[::-1] for span in slot.instances}


def _joined(slots: list[OwnSlot]) -> list[OwnSlot]:
    """One caption is one column. Where a page has it again with another value, that is about something else."""
    hosts: dict[str, OwnSlot] = {}
    for own in sorted(slots, key=lambda each: -len(each.slot.instances)):
        if (host := hosts.setdefault(as_name(own.caption), own)) is own or not own.caption:
            continue
        known = _values(host)
        if type(own.slot) is type(host.slot) and all(
            known.get(page, text) == text for page, text in _values(own).items()
        ):
            host.others += (own.slot,)
    return [own for own in slots if not own.caption or hosts[as_name(own.caption)] is own]


def _is_first_heading(span: Span) -> bool:
    return any(span.shown.tree.name[each] == "h1" for each in (*own_elements(span), span.shown.parent[span.start]))


def _with_captions(root: Place) -> list[OwnSlot]:
    slots, before = [], None
    for place in root.walk():
        if isinstance(place, Fixed) and any(map(str.isalnum, place.text)):
            before = place
        elif isinstance(place, Slot) and place.kind not in {"link", "frame"}:
            slots.append(own := OwnSlot(place, place.prefix.strip(":： ")))
            if place.kind != "image" and any(map(str.isalnum, place.instances[0].text)):
                if before and not own.caption:
                    _take_caption(own, before, USUAL * len(root.instances))
                before = None
    return slots


def _take_caption(own: OwnSlot, before: Fixed, least_pages: float) -> None:
    """The fixed words just before a slot are its caption if a colon or their markup says so."""
    shown, start, _ = own.slot.instances[0]
    span = next((each for each in reversed(before.instances) if each.shown is shown and each.stop <= start), None)
    words = before.text.rpartition("\n")[2].rpartition("\t")[2]
    if span is None or any(map(str.isalnum, shown.text(span.stop, start))) or not is_caption(words):
        return
    last = shown.parent[shown.texts(span.start, span.stop, span.stop)[-1]]
    around = [each for each in (last, shown.parent[last]) if each >= span.start]
    is_term = any(shown.tree.hints[each] & Hint.CAPTION for each in around)
    # Bold words or a cell may be the same on a few pages by chance.
    is_usual = len(before.instances) >= least_pages and len(words) > 1
    is_marked = is_term or (is_usual and any(shown.tree.name[each] in _LABELS for each in around))
    if any(shown.tree.name[each] == "a" for each in around) and not words.endswith(_COLONS):
        return
    if words.endswith(_COLONS):
        own.caption = words.strip(":： ")
    elif any(tags.HEADING[shown.tag[each]] for each in around):
        own.heading = words
    elif is_marked and words == before.text:
        own.caption = words
    elif "\n" not in shown.whole[shown.offset[span.stop] - 2 : shown.offset[start]]:
        own.beside = words


def own_elements(span: Span) -> list[int]:
    """The slot's element, and its ancestors that hold little else."""
    shown, node, most = span.shown, span.start, len(span.text) + LITTLE_ELSE
    found = [node] if span.is_element else []
    while len(found) < JUDGED and (node := shown.parent[node]) > 0 and len(shown.text(node, shown.end[node])) <= most:
        found.append(node)
    return found


def _may_be_title(own: OwnSlot) -> bool:
    slot = own.slot
    return not (slot.is_address or isinstance(slot, Loop)) and 0 < len(slot.instances[0].text) < LONGEST_TITLE


def _title_evidence(own: OwnSlot) -> float:
    """A heading that differs from page to page, and that the page's own `<title>` repeats."""
    instances = own.slot.instances
    shown, text = instances[0].shown, instances[0].text
    elements = own_elements(instances[0])
    in_first_heading = _is_first_heading(instances[0])
    is_marked = any(shown.tree.hints[each] & Hint.TITLE for each in elements)
    is_link = any(shown.tree.name[each] == "a" for each in elements)
    key, stated = text_key(own.slot.value(instances[0]) or ""), text_key(shown.page.meta.get("<title>", ""))
    is_stated = len(key) > 1 and key in stated
    marks = in_first_heading + is_marked + is_stated + (is_stated and stated.startswith(key)) / 2 - is_link / 2
    return marks * len({span.text for span in instances}) - bool(own.caption) + min(len(text), 50) / 100


class _Judge:
    def __init__(self, slots: list[OwnSlot], titles: tuple[Slot, ...]) -> None:
        starts = {span.shown: span.start for title in titles for span in title.instances}
        # A cached method would make a cycle, and keep the parsed samples alive until a full collection.
        self._hints, self._twins = cache(partial(_hints_of, starts)), cache(_twins_of)
        self._varying = sum(_size(each.slot) for each in slots)

    def is_own(self, own: OwnSlot) -> bool:
        slot = own.slot
        shown, node, _ = slot.instances[0]
        hints = int(self._hints(shown)[node])
        if isinstance(slot, Loop) and not hints & Hint.RELATED and _size(slot) > MAIN_LIST * self._varying:
            return not hints & Role.FURNITURE or _size(slot) > (1 + MAIN_LIST) / 2 * self._varying
        if hints & _ASIDE and not (own.caption and hints & _ASIDE == Hint.MENU):
            # An article's own footer has its tags and its date.
            return bool(hints & _ASIDE == Hint.FOOTER and is_in_article(shown, node))
        if _is_pager(own):
            return False
        if own.caption:
            return not (isinstance(slot, Loop) and _lists_other_items(slot))
        if hints & Hint.SIDEBAR:
            return False
        if isinstance(slot, Loop):
            return not _lists_other_items(slot)
        return not self._is_in_teaser(slot.instances[0])

    def _is_in_teaser(self, span: Span) -> bool:
        """Whether it lies in one of several alike blocks, each small, that lead to other pages."""
        shown, node, _ = span
        while node > 0 and len((block := Span(shown, node, shown.end[node])).text) <= 2 * LONGEST_TITLE:
            if _leads_away(block) and (block.text != span.text or shown.tag[node] != tags.CODE["a"]):
                return bool(self._twins(shown)[node] >= MANY_TWINS)
            node = shown.parent[node]
        return False


def _hints_of(titles: dict[Shown, int], shown: Shown) -> Ints:
    """What is around the title, or most of the page, says nothing against a slot."""
    tree = shown.tree
    is_layout = 2 * tree.text_within > tree.text_within[0]
    node = titles.get(shown, -1)
    while node >= 0:
        is_layout[node], node = True, shown.parent[node]
    # Page builders call every box a widget.
    is_box = (tree.text_within < LONGEST_TITLE) & ~tree.is_tag("aside")
    return tree.inherit(tree.hints * ~is_layout & ~(is_box * int(Hint.SIDEBAR)))


def _twins_of(shown: Shown) -> Ints:
    """For each node, how many share its path and hold as many links."""
    tree = shown.tree
    paths = tree.paths(arrays.mix(tree.token, tree.tag))
    alike, _ = arrays.classes_of(arrays.mix(paths, tree.count_within(tree.is_tag("a"))))
    return np.bincount(alike)[alike]


def _size(slot: Slot) -> int:
    return sum(len(span.text) for span in slot.instances)


def _leads_away(span: Span) -> bool:
    return any(not target.startswith("#") for target in span.targets)


def _is_pager(own: OwnSlot) -> bool:
    """As in `Next: Commands`."""
    if not _PAGER.fullmatch((own.caption or own.heading).lower()):
        return False
    span = own.slot.instances[0]
    return _leads_away(span) or span.shown.tree.name[span.shown.parent[span.start]] == "a"


def _lists_other_items(loop: Loop) -> bool:
    """Its members lead elsewhere, and are more than a few tags or names."""
    listed = max((members(span) for span in loop.instances[:JUDGED]), key=len)
    if 2 * sum(map(_leads_away, listed)) <= len(listed) or not any(each.text for each in listed):
        return False
    if loop.instances[0].hints & Hint.COMMENT:
        return False
    has_parts = isinstance(loop.body, Branch) and any(
        "\n" in each.text or each.shown.pictures(*each[1:]) for each in listed
    )
    return has_parts or len(listed) > MOST_NAMES or sum(len(each.text) for each in listed) > SHORT_MEMBER * len(listed)
