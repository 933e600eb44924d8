"""Join a value that its markup has cut in two, once the meanings show that it is one: a town and its country."""

from itertools import pairwise
from operator import attrgetter

from unstencil.columns.field import Field
from unstencil.columns.meaning.naming import Chances, chance_of
from unstencil.columns.values import Kind, Value

LIKELY = 0.5

_DATES = ("date", "last_date", "author_joined")


def with_fragments_joined(chances: Chances) -> Chances:
    """Two neighbours join where they are all the text of one element. An event's time keeps a column of its own."""
    is_thread = any(chance_of(own, "text") >= LIKELY for own in chances.values())
    wholes = [(("location",), ("location",)), (("shipping",), ("shipping", "date")), *[(_DATES, ("time",))] * is_thread]
    shown = sorted(
        (each for each in chances if each.kind == Kind.TEXT and not each.is_list), key=attrgetter("position")
    )
    joined = dict(chances)
    for first, second in pairwise(shown):
        is_one = any(
            min(chance_of(chances[first], *one), chance_of(chances[second], *other)) >= LIKELY for one, other in wholes
        )
        if is_one and first in joined and (values := _joined(first, second)):
            joined[Field(first.excerpt, values, first.rows)] = joined.pop(first)
            del joined[second]
    return joined


def _joined(first: Field, second: Field) -> list[Value] | None:
    """A row may have only one of the two."""
    excerpt, end = first.excerpt, first.excerpt.tree.end
    by_row = {value.row: value for value in first.values}
    for value in second.values:
        before = by_row.setdefault(value.row, value)
        holder = value.owner
        while holder >= 0 and not holder <= before.node < end[holder]:
            holder = int(excerpt.tree.parent[holder])
        if before is not value:
            whole = excerpt.whole(holder) if holder >= 0 else None
            if (
                not whole
                or (whole.start, whole.stop) != (before.start, value.stop)
                or value.start - before.stop > len(" , ")
            ):
                return None
            whole.row, by_row[value.row] = value.row, whole
    return [by_row[row] for row in sorted(by_row)]
