"""The fixed parts and slots of one template."""

import re
from collections import Counter
from collections.abc import Sequence

from unstencil.columns.table import Row
from unstencil.page import Page
from unstencil.templates.stencil.columns import learn_columns, read_row
from unstencil.templates.stencil.merging import deepen, merge
from unstencil.templates.stencil.ownership import own_slots
from unstencil.templates.stencil.places import Filling, Loop, Slot
from unstencil.templates.stencil.spans import Shown, Span
from unstencil.templates.stencil.variables import Names, described, name_variables

OTHER = "other"  # for text that the samples had no slot for
EXAMPLE_LENGTH = 60

_FACT = re.compile(r"^([^:：\t\n]+)[:：\t][ \t]*(\S.*)$", re.MULTILINE)


class Stencil:
    """`columns` are the item's own fields. `variables` are those, and all else that the skeleton needs."""

    def __init__(self, samples: Sequence[Page]) -> None:
        self.root = merge([_whole(Shown(page)) for page in samples])
        self.own_slots, names = own_slots(self.root), Names(OTHER)
        self.columns = learn_columns(self.root, self.own_slots, names)
        self._names, self._is_deep = names, False
        sources = [source.slot for column in self.columns for source in column.sources]
        for slot in sources:
            slot.name = slot.name or names.new(described(slot))
        self._sources = frozenset(sources)
        slots = [each for each in self.root.walk() if isinstance(each, Slot) and not each.is_address]
        self._others = [slot for slot in slots if slot not in self._sources]
        self._unstudied = [slot for slot in self._others if len(slot.instances) == 1 < len(samples)]
        captions = {slot: own.caption for own in self.own_slots for slot in own.slots if not isinstance(slot, Loop)}
        self._captioned = {captions.get(each.sources[0].slot, ""): each.name for each in self.columns}
        self.variables = [*(column.name for column in self.columns), OTHER]

    def deepened(self) -> "Stencil":
        """With all that a skeleton needs, and a table does not: the inside of menus, every link, every condition."""
        if self._is_deep:
            return self
        self.root, self._is_deep = deepen(self.root), True
        self.variables = list(dict.fromkeys([*self.variables[:-1], *name_variables(self.root, self._names), OTHER]))
        return self

    @property
    def first_page(self) -> Page:
        return self.root.instances[0].shown.page

    def forget_samples(self) -> "Stencil":
        """Free the parsed pages. It can then read pages, but no longer be written as a skeleton."""
        for place in self.root.walk():
            place.forget_instances()
        return self

    def read(self, page: Page) -> Row:
        """A value for each column, and `other` if the page has text for which there is no slot."""
        return self.read_with_aside(page)[0]

    def read_with_aside(self, page: Page) -> tuple[Row, list[str]]:
        """Also how each text begins that varies and is in no column."""
        filling = self.fill(Shown(page))
        row = read_row(self.columns, filling.values)
        row |= {name: text for name, text in self._displaced(filling).items() if not row[name]}
        texts = (span.text[:EXAMPLE_LENGTH] for slot in self._others for span in filling.spans.get(slot, ()))
        return row | _other(filling), list(filter(None, texts))

    def _displaced(self, filling: Filling) -> dict[str, str]:
        """A page that is laid out as at most one sample was still has its facts under the same captions."""
        unstudied = (span.text for slot in self._unstudied for span in filling.spans.get(slot, ()))
        facts = _FACT.findall("\n".join((*filling.strays, *unstudied)))
        uses = Counter(caption for caption, _ in facts)
        return {self._captioned[name]: text for name, text in facts if uses[name] == 1 and name in self._captioned}

    def read_all(self, page: Page, *, for_skeleton: bool = False) -> Row:
        """A value for each variable."""
        filling = self.fill(Shown(page), for_skeleton=for_skeleton)
        # A column that is a slot keeps the slot's markup.
        row = read_row(self.columns, filling.values) | filling.values | _other(filling)
        return {name: row.get(name) for name in self.variables}

    def fill(self, page: Shown, *, for_skeleton: bool = False) -> Filling:
        self.root.read(_whole(page), filling := Filling(for_skeleton))
        return filling

    def slots_on(self, page: Page) -> dict[int, str]:
        """The nodes of the page's tree that hold its columns' values, and the columns' names."""
        names: dict[Slot, str] = {
            source.slot: column.name for column in self.columns[::-1] for source in column.sources
        }
        spans = (
            (span, names[slot]) for slot, own in self.fill(Shown(page)).spans.items() if slot in names for span in own
        )
        return {node: name for span, name in spans for node in span.shown.siblings(span.start, span.stop)}


def _other(filling: Filling) -> Row:
    text = "\n".join(filter(None, filling.strays))
    return {OTHER: text} if text else {}


def _whole(page: Shown) -> Span:
    return Span(page, 0, len(page.tree))
