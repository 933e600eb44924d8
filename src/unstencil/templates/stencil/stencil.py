"""The fixed parts and slots of one template."""

from collections.abc import Sequence

from unstencil.columns.table import Row
from unstencil.language import Type
from unstencil.page import Page
from unstencil.templates.stencil.merging import merge
from unstencil.templates.stencil.places import Slot, Values
from unstencil.templates.stencil.sheet import Sheet, Span
from unstencil.templates.stencil.slots import OTHER, name_slots


class Stencil:
    def __init__(self, samples: Sequence[Page]) -> None:
        self.root = merge([_whole(page) for page in samples])
        self.types = name_slots(self.root) | {OTHER: Type.TEXT}

    def slots_of_first(self) -> dict[int, str]:
        """The nodes of the first sample's tree that are slots, and their names."""
        sheet = self.root.instances[0].sheet
        slots = (place for place in self.root.walk() if isinstance(place, Slot) and place.name)
        spans = ((span, slot.name) for slot in slots for span in slot.instances if span.sheet is sheet)
        return {node: name for span, name in spans for node in sheet.siblings(span.start, span.stop)}

    def forget_samples(self) -> "Stencil":
        """Free the parsed pages. It can then read pages, but no longer be written as a skeleton."""
        for place in self.root.walk():
            place.forget_instances()
        return self

    def read(self, page: Page) -> Row:
        """A value for each column. Text that has no slot is in `other`, so none is lost."""
        values: Values = {}
        strays: list[str] = []
        self.root.read(_whole(page), values, strays)
        values[OTHER] = "\n".join(filter(None, strays)) or None
        return {name: values.get(name) for name in self.types}


def _whole(page: Page) -> Span:
    return Span(Sheet(page), 0, len(page.tree))
